//! The commonest edits that a stored workload does not take.

use harness::review::GroupVersionKind;
use serde_json::Value;
use shared::kube::field::Path;

use crate::fault::Fault;
use crate::kinds::workload::WorkloadKind;

/// Of a Job's containers. Their resources, and where they may run, can change while it is suspended.
const CONTAINER_FIELDS: [&str; 6] = ["args", "command", "env", "envFrom", "image", "name"];

const ADVICE: &str = "field is immutable; delete the object first, or give it another name";

pub fn forbidden_edits(object: &Value, stored: &Value, kind: &GroupVersionKind) -> Vec<Fault> {
    let mut fixed = Vec::new();
    match WorkloadKind::of(kind) {
        None | Some(WorkloadKind::CronJob | WorkloadKind::ReplicationController) => {}
        Some(WorkloadKind::Job) => {
            let pod = ("/spec/template/spec", Path::new("spec.template.spec"));
            let count = |job: &Value| {
                job.pointer("/spec/template/spec/containers")?.as_array().map(Vec::len)
            };
            for index in 0..count(object).max(count(stored)).unwrap_or(0) {
                fixed.extend(CONTAINER_FIELDS.map(|field| {
                    let path = pod.1.field("containers").index(index).field(field);
                    (format!("{}/containers/{index}/{field}", pod.0), path)
                }));
            }
        }
        Some(_) => fixed.push(("/spec/selector".to_owned(), Path::new("spec.selector"))),
    }
    let edited =
        fixed.iter().filter(|(pointer, _)| object.pointer(pointer) != stored.pointer(pointer));
    edited.map(|(_, path)| Fault::invalid(path, &Value::Null, ADVICE)).collect()
}
