//! The queue that a Workload waits in, and how long it may run.

use shared::kube::field::{FieldErrors, Path};
use shared::kube::names::DNS_SUBDOMAIN;
use shared::kube::revision::Revision;

use crate::workload::{WHILE_RESERVED, Workload};

pub fn check(workload: Revision<&Workload<'_>>, errors: &mut FieldErrors) {
    let queue = workload.map(|workload| &workload.spec.queue_name);
    queue.check_name(DNS_SUBDOMAIN, &Path::new("spec.queueName"), errors);
    let max_seconds = workload.map(|workload| workload.spec.max_seconds);
    if let Some(Some(seconds @ ..1)) = max_seconds.changed() {
        errors.invalid(
            &Path::new("spec.maximumExecutionTimeSeconds"),
            seconds,
            "must be at least 1",
        );
    }

    let Revision { new, old: Some(old) } = workload else { return };
    if old.is_reserved() && new.is_reserved() && queue.changed().is_some() {
        errors.invalid_object(
            &Path::root(),
            format_args!("spec.queueName cannot change {WHILE_RESERVED}"),
        );
    }
    let max_seconds = max_seconds.map(Option::unwrap_or_default);
    if old.is_admitted() && new.is_admitted() && max_seconds.changed().is_some() {
        let detail =
            "spec.maximumExecutionTimeSeconds cannot change while the Workload is admitted";
        errors.invalid_object(&Path::root(), detail);
    }
}
