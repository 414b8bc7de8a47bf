//! What an API server does to an object before, between and after the two rounds of admission.

use std::sync::Arc;

use anyhow::{Context, Result};
use harness::chain::{Chain, Ruling};
use harness::lookup::Cluster;
use harness::registration::NAMESPACE_NAME_LABEL;
use harness::review::{AdmissionRequest, GroupVersionKind, Operation, UserInfo};
use json_patch::merge;
use serde_json::value::to_raw_value;
use serde_json::{Map, Value, json};

use super::controllers::Workload;
use super::kinds::Kinds;
use super::manifest::{Manifest, SERVER_FIELDS, string_maps};

/// These stand for what a server draws at random, so that a check always prints the same.
const UID: &str = "00000000-0000-4000-8000-000000000000";
pub const NAME_SUFFIX: &str = "xxxxx";

const MAX_NAME_PREFIX: usize = 63 - NAME_SUFFIX.len();

pub struct ApiServer<'a> {
    pub chain: &'a Chain,
    pub kinds: &'a Kinds,
}

/// A request that has been through admission.
pub struct Admission {
    /// As the last policy saw it.
    pub request: AdmissionRequest,
    pub rulings: Vec<Ruling>,
}

impl Admission {
    pub fn is_allowed(&self) -> bool {
        !self.rulings.iter().any(Ruling::refuses)
    }

    pub fn object(&self) -> Result<Value> {
        Ok(serde_json::from_str(self.request.object.as_ref().map_or("null", |raw| raw.get()))?)
    }
}

/// The manifest in the namespace that kubectl would send it to.
pub fn as_sent(manifest: &Manifest, kinds: &Kinds) -> Result<Value> {
    let namespace = kinds.namespace(&manifest.kind, manifest.namespace.as_deref());
    let mut object = manifest.object()?;
    merge(&mut object, &json!({"metadata": {"namespace": namespace, "name": manifest.name}}));
    Ok(object)
}

impl ApiServer<'_> {
    /// A CREATE or, given `old`, an UPDATE.
    pub fn write(
        &self,
        object: Value,
        old: Option<&Value>,
        user: &UserInfo,
        cluster: &Arc<dyn Cluster>,
    ) -> Result<Admission> {
        let mut admission = self.mutate(self.request(object, old, user)?, cluster)?;
        if old.is_none() && admission.is_allowed() {
            let mut object = admission.object()?;
            let name = complete(&mut object);
            if Workload::of(&admission.request.kind) == Some(Workload::Job) {
                generate_job_selector(&mut object, &name);
            }
            admission.request.name = Some(name);
            admission.request.object = Some(to_raw_value(&object)?);
        }
        self.validate(admission, cluster)
    }

    /// A request that an API server has already built.
    pub fn replay(
        &self,
        request: AdmissionRequest,
        cluster: &Arc<dyn Cluster>,
    ) -> Result<Admission> {
        self.validate(self.mutate(request, cluster)?, cluster)
    }

    /// The object that a cluster holds, given that its CREATE was admitted.
    pub fn assume_created(
        &self,
        object: Value,
        user: &UserInfo,
        cluster: &Arc<dyn Cluster>,
    ) -> Result<Value> {
        let mut object = self.mutate(self.request(object, None, user)?, cluster)?.object()?;
        complete(&mut object);
        Ok(object)
    }

    fn request(
        &self,
        mut object: Value,
        old: Option<&Value>,
        user: &UserInfo,
    ) -> Result<AdmissionRequest> {
        let kind = GroupVersionKind::of(&object).context("the object has no kind")?;
        let mut old = old.cloned();
        old.iter_mut().chain([&mut object]).for_each(|object| apply_defaults(object, &kind));
        if old.is_none()
            && let Some(Value::Object(metadata)) = object.get_mut("metadata")
        {
            metadata.retain(|key, _| !SERVER_FIELDS.contains(&&**key));
        }
        let operation = if old.is_some() { Operation::Update } else { Operation::Create };
        let resource = self.kinds.resource(&kind);
        let request =
            AdmissionRequest::new(kind, operation, user.clone(), Some(&object), old.as_ref())?;
        Ok(AdmissionRequest { request_resource: Some(resource.clone()), resource, ..request })
    }

    fn mutate(
        &self,
        mut request: AdmissionRequest,
        cluster: &Arc<dyn Cluster>,
    ) -> Result<Admission> {
        let rulings = self.chain.mutate(&mut request, cluster)?;
        Ok(Admission { request, rulings })
    }

    fn validate(&self, mut admission: Admission, cluster: &Arc<dyn Cluster>) -> Result<Admission> {
        if admission.is_allowed() {
            admission.rulings.extend(self.chain.validate(&admission.request, cluster)?);
        }
        Ok(admission)
    }
}

/// The defaults that decide which labels a mutator meets.
fn apply_defaults(object: &mut Value, kind: &GroupVersionKind) {
    for pointer in string_maps(kind) {
        let members = object.pointer_mut(&pointer).and_then(Value::as_object_mut);
        for value in members.into_iter().flat_map(Map::values_mut).filter(|value| value.is_null()) {
            *value = "".into();
        }
    }
    let labels_at = |pointer| object.pointer(pointer)?.as_object().filter(|map| !map.is_empty());
    let labels = match Workload::of(kind) {
        Some(Workload::Job | Workload::ReplicationController)
            if labels_at("/metadata/labels").is_none() =>
        {
            labels_at("/spec/template/metadata/labels").cloned().map(Value::Object)
        }
        None if kind.group.is_empty() && kind.kind == "Namespace" => {
            object.pointer("/metadata/name").map(|name| json!({NAMESPACE_NAME_LABEL: name}))
        }
        _ => None,
    };
    if let Some(labels) = labels {
        merge(object, &json!({"metadata": {"labels": labels}}));
    }
}

/// Gives a new object its name and its uid, and drops its status. Returns the name.
fn complete(object: &mut Value) -> String {
    let text = |pointer| object.pointer(pointer).and_then(Value::as_str);
    let name = text("/metadata/name").map(str::to_owned).unwrap_or_else(|| {
        let prefix = text("/metadata/generateName").unwrap_or_default();
        prefix.chars().take(MAX_NAME_PREFIX).chain(NAME_SUFFIX.chars()).collect()
    });
    merge(object, &json!({"metadata": {"name": name, "uid": UID}, "status": null}));
    name
}

fn generate_job_selector(job: &mut Value, name: &str) {
    if job.pointer("/spec/template").is_some_and(Value::is_object)
        && job.pointer("/spec/manualSelector") != Some(&Value::Bool(true))
    {
        let labels = json!({"batch.kubernetes.io/controller-uid": UID, "controller-uid": UID,
                            "batch.kubernetes.io/job-name": name, "job-name": name});
        let selector = json!({"matchLabels": {"batch.kubernetes.io/controller-uid": UID}});
        let spec = json!({"selector": selector, "template": {"metadata": {"labels": labels}}});
        merge(job, &json!({"spec": spec}));
    }
}
