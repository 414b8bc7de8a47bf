//! The AdmissionReview, both ways.

use std::collections::BTreeMap;

use anyhow::Result;
use base64::prelude::{BASE64_STANDARD, Engine};
use json_patch::Patch;
use kube::core::ApiResource;
use serde::{Deserialize, Serialize};
use serde_json::value::{RawValue, to_raw_value};
use serde_json::{Value, json};

#[derive(Deserialize)]
pub struct AdmissionReview {
    pub request: AdmissionRequest,
}

/// The fields stand in the API server's order. Objects stay text: only a module needs to read them.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct AdmissionRequest {
    pub uid: String,
    pub kind: GroupVersionKind,
    pub resource: GroupVersionResource,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sub_resource: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub request_kind: Option<GroupVersionKind>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub request_resource: Option<GroupVersionResource>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub request_sub_resource: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub namespace: Option<String>,
    pub operation: Operation,
    pub user_info: UserInfo,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub object: Option<Box<RawValue>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub old_object: Option<Box<RawValue>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub dry_run: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub options: Option<Box<RawValue>>,
}

#[derive(Clone, Debug, Deserialize, Serialize, PartialEq, Eq, Hash)]
pub struct GroupVersionKind {
    #[serde(default)]
    pub group: String,
    pub version: String,
    pub kind: String,
}

#[derive(Clone, Debug, Deserialize, Serialize, PartialEq, Eq)]
pub struct GroupVersionResource {
    #[serde(default)]
    pub group: String,
    pub version: String,
    pub resource: String,
}

#[derive(Clone, Copy, Debug, Deserialize, Serialize, PartialEq, Eq)]
#[serde(rename_all = "UPPERCASE")]
pub enum Operation {
    Create,
    Update,
    Delete,
    Connect,
}

impl Operation {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Create => "CREATE",
            Self::Update => "UPDATE",
            Self::Delete => "DELETE",
            Self::Connect => "CONNECT",
        }
    }
}

#[derive(Clone, Debug, Default, Deserialize, Serialize, PartialEq)]
pub struct UserInfo {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub username: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub uid: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub groups: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub extra: Option<BTreeMap<String, Vec<String>>>,
}

impl UserInfo {
    pub fn new(username: &str, groups: Vec<String>) -> Self {
        Self { username: Some(username.to_owned()), groups: Some(groups), ..Self::default() }
    }
}

impl GroupVersionKind {
    pub fn new(api_version: &str, kind: &str) -> Self {
        let (group, version) = api_version.split_once('/').unwrap_or(("", api_version));
        Self { group: group.to_owned(), version: version.to_owned(), kind: kind.to_owned() }
    }

    /// An object's `apiVersion` and `kind`.
    pub fn of(object: &Value) -> Option<Self> {
        Some(Self::new(object.get("apiVersion")?.as_str()?, object.get("kind")?.as_str()?))
    }

    pub fn api_version(&self) -> String {
        if self.group.is_empty() {
            self.version.clone()
        } else {
            format!("{}/{}", self.group, self.version)
        }
    }

    /// The plural that Kubernetes' naming convention gives. Only a cluster's discovery knows for sure.
    pub fn conventional_resource(&self) -> GroupVersionResource {
        let resource = ApiResource::from_gvk(&self.into()).plural;
        GroupVersionResource { group: self.group.clone(), version: self.version.clone(), resource }
    }
}

impl From<&GroupVersionKind> for kube::core::GroupVersionKind {
    fn from(kind: &GroupVersionKind) -> Self {
        Self::gvk(&kind.group, &kind.version, &kind.kind)
    }
}

impl AdmissionRequest {
    /// A request that carries these objects, with the name and namespace that they give.
    pub fn new(
        kind: GroupVersionKind,
        operation: Operation,
        user_info: UserInfo,
        object: Option<&Value>,
        old_object: Option<&Value>,
    ) -> Result<Self> {
        let text = |pointer| Some(object.or(old_object)?.pointer(pointer)?.as_str()?.to_owned());
        let resource = kind.conventional_resource();
        Ok(Self {
            uid: "00000000-0000-0000-0000-000000000000".to_owned(),
            request_kind: Some(kind.clone()),
            request_resource: Some(resource.clone()),
            kind,
            resource,
            sub_resource: None,
            request_sub_resource: None,
            name: text("/metadata/name"),
            namespace: text("/metadata/namespace"),
            operation,
            user_info,
            object: object.map(to_raw_value).transpose()?,
            old_object: old_object.map(to_raw_value).transpose()?,
            dry_run: Some(false),
            options: None,
        })
    }

    /// The length of its objects' JSON.
    pub fn object_bytes(&self) -> usize {
        self.object.iter().chain(&self.old_object).map(|object| object.get().len()).sum()
    }
}

/// What a policy answers.
#[derive(Clone, Debug, PartialEq)]
pub struct Answer {
    pub decision: Decision,
    pub warnings: Vec<String>,
    pub audit_annotations: BTreeMap<String, String>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Decision {
    Allow,
    /// Allow, with a patch that is not empty.
    Patch(Patch),
    Deny(Denial),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Denial {
    /// The API server reports none as 400.
    pub code: Option<u16>,
    pub message: String,
    /// The module's own message, where the configuration replaced it.
    pub cause: Option<String>,
}

impl Answer {
    pub fn denial(code: Option<u16>, message: String) -> Self {
        let decision = Decision::Deny(Denial { code, message, cause: None });
        Self { decision, warnings: Vec::new(), audit_annotations: BTreeMap::new() }
    }

    /// The AdmissionReview that answers the request `uid`.
    pub fn to_review(&self, uid: &str) -> Result<Value> {
        let mut response = serde_json::Map::new();
        let mut set = |key: &str, value: Value| response.insert(key.to_owned(), value);
        set("uid", uid.into());
        set("allowed", (!matches!(self.decision, Decision::Deny(_))).into());
        match &self.decision {
            Decision::Allow => {}
            Decision::Patch(patch) => {
                set("patchType", "JSONPatch".into());
                set("patch", BASE64_STANDARD.encode(serde_json::to_vec(patch)?).into());
            }
            Decision::Deny(Denial { code, message, cause }) => {
                let code = code.map(|code| ("code", json!(code)));
                let details = cause
                    .as_ref()
                    .map(|cause| ("details", json!({"causes": [{"message": cause}]})));
                set(
                    "status",
                    [("message", json!(message))].into_iter().chain(code).chain(details).collect(),
                );
            }
        }
        if !self.warnings.is_empty() {
            set("warnings", json!(self.warnings));
        }
        if !self.audit_annotations.is_empty() {
            set("auditAnnotations", json!(self.audit_annotations));
        }
        Ok(
            json!({"apiVersion": "admission.k8s.io/v1", "kind": "AdmissionReview", "response": response}),
        )
    }
}
