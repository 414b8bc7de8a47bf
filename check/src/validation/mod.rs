//! The rules that an API server has in its code, and not in a schema: those of metadata, workloads and Pod templates.
//!
//! Every release that we support has each rule, but for those that [`is_recent`] names.

mod apps;
mod companions;
mod container;
mod immutable;
mod job;
mod metadata;
mod node;
mod pod;
mod resources;
mod schedule;
mod scheduling;
mod volumes;

use harness::review::GroupVersionKind;
use serde_json::Value;
use shared::kube::field::Path;

use crate::fault::Fault;
use crate::kinds::workload::WorkloadKind;
pub use immutable::forbidden_edits;
use node::{Faults, Node};
pub use resources::quantity;

/// Of an object that could be read. `is_custom` is for a kind that a CRD defines.
pub fn faults(object: &Value, kind: &GroupVersionKind, is_custom: bool) -> Vec<Fault> {
    let faults = Faults::default();
    let root = Node::root(object, &faults);
    metadata::check_object(&root.get("metadata"), kind, is_custom);
    let spec = root.get("spec");
    match (WorkloadKind::of(kind), &*kind.group, &*kind.kind) {
        (Some(WorkloadKind::Job), ..) => job::check_job(&root),
        (Some(WorkloadKind::CronJob), ..) => job::check_cron_job(&root),
        (Some(workload), ..) => apps::check(workload, &spec),
        (None, "", "Pod") => pod::check_spec(&spec, pod::ANY_RESTART_POLICY),
        (None, "", "PodTemplate") => {
            pod::check_template(&root.get("template"), pod::ANY_RESTART_POLICY)
        }
        (None, "", "PersistentVolumeClaim") => companions::check_claim(&spec),
        (None, "", "Service") => companions::check_service(&spec),
        _ => {}
    }
    faults.take()
}

/// Earlier releases take a StatefulSet whatever its Pods are like.
pub fn is_recent(field: &Path, kind: &GroupVersionKind) -> bool {
    let field = field.to_string();
    let always_checked = [".restartPolicy", ".activeDeadlineSeconds"];
    let of_pod = field
        .strip_prefix("spec.template.spec")
        .is_some_and(|rest| !always_checked.contains(&rest));
    WorkloadKind::of(kind) == Some(WorkloadKind::StatefulSet)
        && (of_pod || field == "spec.serviceName")
}
