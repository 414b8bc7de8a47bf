//! What an API server itself writes into an object.

use harness::lookup::NAMESPACE_NAME_LABEL;
use harness::review::GroupVersionKind;
use json_patch::merge;
use serde_json::{Map, Value, json};

use crate::kinds::workload::{WorkloadKind, string_maps};

/// These stand for what a server draws at random, so that a check always prints the same.
const UID: &str = "00000000-0000-4000-8000-000000000000";
pub const NAME_SUFFIX: &str = "xxxxx";

const MAX_NAME_PREFIX: usize = 63 - NAME_SUFFIX.len();

/// The keys of `metadata` that only an API server writes.
const SERVER_FIELDS: [&str; 6] = [
    "uid",
    "resourceVersion",
    "creationTimestamp",
    "deletionTimestamp",
    "generation",
    "managedFields",
];

/// A CREATE ignores what a dump from a cluster holds of these.
pub fn drop_server_fields(object: &mut Value) {
    if let Some(Value::Object(metadata)) = object.get_mut("metadata") {
        metadata.retain(|key, _| !SERVER_FIELDS.contains(&&**key));
    }
}

/// The defaults that decide which labels a mutator meets.
pub fn apply_defaults(object: &mut Value, kind: &GroupVersionKind) {
    for pointer in string_maps(kind) {
        let members = object.pointer_mut(&pointer).and_then(Value::as_object_mut);
        for value in members.into_iter().flat_map(Map::values_mut).filter(|value| value.is_null()) {
            *value = "".into();
        }
    }
    let labels_at = |pointer| object.pointer(pointer)?.as_object().filter(|map| !map.is_empty());
    let labels = match WorkloadKind::of(kind) {
        Some(WorkloadKind::Job | WorkloadKind::ReplicationController)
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
pub fn complete(object: &mut Value) -> String {
    let text = |pointer| object.pointer(pointer).and_then(Value::as_str);
    let name = text("/metadata/name").map(str::to_owned).unwrap_or_else(|| {
        let prefix = text("/metadata/generateName").unwrap_or_default();
        prefix.chars().take(MAX_NAME_PREFIX).chain(NAME_SUFFIX.chars()).collect()
    });
    merge(object, &json!({"metadata": {"name": name, "uid": UID}, "status": null}));
    name
}

pub fn generate_job_selector(job: &mut Value, name: &str) {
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
