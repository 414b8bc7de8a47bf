//! One Kubernetes object of the input, and what kubectl and the API server demand before any policy sees it.

use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use harness::review::GroupVersionKind;
use harness::yaml::Lines;
use serde_json::Value;
use shared::kube::field::Path;

use super::kustomize::{Kustomized, Role};
use super::place::Place;
use crate::kinds::known::check_spelling;
use crate::kinds::workload::string_maps;

pub struct Manifest {
    pub place: Place,
    pub kind: GroupVersionKind,
    /// `None` with a `generateName`.
    pub name: Option<String>,
    pub namespace: Option<String>,
    /// Whether it was read from a cluster, and so holds the server's defaults.
    pub is_dump: bool,
    /// Text takes a tenth of a parsed object's memory.
    pub json: Arc<str>,
    pub lines: Lines,
    pub provenance: Provenance,
}

/// Where a manifest comes from.
#[derive(Clone, Copy)]
pub enum Provenance {
    /// A file or a stream on the command line.
    Named,
    /// A folder that was searched, so that it may be no finished manifest.
    Found(Kustomized),
    /// The output of Kustomize.
    Rendered,
}

impl Provenance {
    pub fn is_found(self) -> bool {
        matches!(self, Self::Found(_))
    }

    pub fn kustomized(self) -> Kustomized {
        match self {
            Self::Found(kustomized) => kustomized,
            Self::Named | Self::Rendered => Kustomized::default(),
        }
    }
}

impl Manifest {
    pub fn new(place: Place, object: &Value, lines: Lines, provenance: Provenance) -> Result<Self> {
        ensure!(
            !object.is_array(),
            "not a Kubernetes object but a list; separate objects with ---, or put them in a List"
        );
        let required = |key| text(object, &[key])?.with_context(|| missing(object, key));
        let kind = GroupVersionKind::new(required("apiVersion")?, required("kind")?);
        check_spelling(&kind)?;
        let name = text(object, &["metadata", "name"])?;
        ensure!(
            name.or(text(object, &["metadata", "generateName"])?).is_some(),
            "this {} has no metadata.name",
            kind.kind
        );
        for pointer in string_maps(&kind) {
            check_string_map(object, &pointer)?;
        }
        let metadata = |key| object.get("metadata")?.get(key);
        Ok(Self {
            place,
            name: name.map(Into::into),
            namespace: text(object, &["metadata", "namespace"])?.map(Into::into),
            is_dump: ["uid", "resourceVersion", "creationTimestamp"]
                .into_iter()
                .any(|key| metadata(key).is_some_and(|value| !value.is_null() && value != "")),
            kind,
            json: object.to_string().into(),
            lines,
            provenance,
        })
    }

    pub fn object(&self) -> Result<Value> {
        Ok(serde_json::from_str(&self.json)?)
    }

    pub fn is_patch(&self) -> bool {
        self.provenance.kustomized().role == Role::Patch
    }

    /// Whether a kustomization may write this field.
    pub fn is_completed_by_kustomize(&self, field: &Path) -> bool {
        let Kustomized { gets_selector, gets_other_namespace, .. } = self.provenance.kustomized();
        match &*field.to_string() {
            "spec.selector" | "spec.template.metadata.labels" => gets_selector,
            "metadata.namespace" => gets_other_namespace,
            _ => false,
        }
    }

    pub fn same_as(&self, other: &Self) -> bool {
        self.json == other.json
    }
}

/// Points out a key that differs in case or by a character that is hard to see.
fn missing(object: &Value, key: &str) -> String {
    let mut keys = object.as_object().into_iter().flat_map(|members| members.keys());
    let similar = keys.find(|other| *other != key && other.trim().eq_ignore_ascii_case(key));
    let hint = similar.map(|other| format!(", only {other:?}")).unwrap_or_default();
    format!("not a Kubernetes object: it has no {key}{hint}")
}

/// An empty string counts as absent.
fn text<'a>(object: &'a Value, path: &[&str]) -> Result<Option<&'a str>> {
    match path.iter().try_fold(object, |value, key| value.get(key)) {
        None | Some(Value::Null) => Ok(None),
        Some(Value::String(text)) => Ok(Some(&**text).filter(|text| !text.is_empty())),
        Some(other) => bail!("{} {}", path.join("."), is_no_string(other)),
    }
}

fn check_string_map(object: &Value, pointer: &str) -> Result<()> {
    let path = || pointer.trim_start_matches('/').replace('/', ".");
    match object.pointer(pointer) {
        None | Some(Value::Null) => Ok(()),
        Some(Value::Object(members)) => {
            match members.iter().find(|(_, value)| !value.is_string() && !value.is_null()) {
                Some((key, value)) => bail!("{}[{key}] {}", path(), is_no_string(value)),
                None => Ok(()),
            }
        }
        Some(_) => bail!("{} must be a map of strings", path()),
    }
}

fn is_no_string(value: &Value) -> String {
    match value {
        Value::Bool(_) => {
            format!("must be a string, but kubectl reads the boolean {value}; quote it")
        }
        Value::Number(_) => {
            format!("must be a string, but kubectl reads the number {value}; quote it")
        }
        _ => "must be a string".to_owned(),
    }
}
