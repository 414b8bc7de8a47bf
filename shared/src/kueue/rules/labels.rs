//! The labels that say how a job is queued: its queue, prebuilt Workload, time limit and priority.

use super::paths::{annotation_path, label_path};
use crate::Denial;
use crate::kube::field::{FieldErrors, Path};
use crate::kube::labels::check_name;
use crate::kube::names::DNS_SUBDOMAIN;
use crate::kube::revision::Revision;
use crate::kube::text::Quoted;
use crate::kueue::cluster::{DEFAULT_QUEUE, open_queue};
use crate::kueue::framework::JobObject;
use crate::kueue::keys::{PREBUILT_WORKLOAD, PRIORITY_CLASS, QUEUE_NAME};

const MAX_EXEC_TIME: &str = "kueue.x-k8s.io/max-exec-time-seconds";

const ONLY_WHILE_SUSPENDED: &str = "may change only while the job is suspended";

pub fn check_values(job: &JobObject<'_>, errors: &mut FieldErrors) {
    let labels = &job.metadata.labels;
    if let Some(queue) = labels.get(QUEUE_NAME) {
        check_name(DNS_SUBDOMAIN, queue, &label_path(QUEUE_NAME), errors);
    }
    if let Some(workload) = prebuilt_workload(job) {
        check_name(DNS_SUBDOMAIN, workload, &prebuilt_path(job), errors);
    }
    if let Some(seconds) = labels.get(MAX_EXEC_TIME)
        && !seconds.parse::<i64>().is_ok_and(|seconds| seconds > 0)
    {
        errors.invalid(
            &label_path(MAX_EXEC_TIME),
            Quoted(seconds),
            "must be a 64-bit integer above 0",
        );
    }
}

pub fn check_changes(job: Revision<&JobObject<'_>>, errors: &mut FieldErrors) {
    let Revision { new, old: Some(old) } = job else { return };
    let is_running = !new.is_suspended;
    let [workload, old_workload] = [new, old].map(|job| prebuilt_workload(job).unwrap_or_default());
    if is_running && !old.is_elastic() && workload != old_workload {
        errors.invalid(&prebuilt_path(new), Quoted(workload), ONLY_WHILE_SUSPENDED);
    }

    let changed = |key| new.label(key) != old.label(key);
    let mut refuse = |key, detail| errors.invalid(&label_path(key), Quoted(new.label(key)), detail);
    if changed(QUEUE_NAME) && is_running {
        refuse(QUEUE_NAME, ONLY_WHILE_SUSPENDED);
    }
    if changed(MAX_EXEC_TIME) && (is_running || !old.is_suspended) {
        refuse(MAX_EXEC_TIME, "may change only while the job is and stays suspended");
    }
    match (old.label(PRIORITY_CLASS).is_empty(), new.label(PRIORITY_CLASS).is_empty()) {
        (true, false) if is_running => {
            refuse(PRIORITY_CLASS, "may be added only while the job is suspended")
        }
        (false, true) => refuse(PRIORITY_CLASS, "may be replaced, but not removed"),
        _ => {}
    }
}

/// Dropping the label would otherwise be a way round the default queue, which is set only at creation.
pub fn check_queue_kept(
    new: &JobObject<'_>,
    old: &JobObject<'_>,
    namespace: &str,
    errors: &mut FieldErrors,
) -> Result<(), Denial> {
    if old.is_queued() && !new.is_queued() && open_queue(namespace, DEFAULT_QUEUE)?.is_some() {
        let detail = "may not be removed while the namespace has a default LocalQueue";
        errors.invalid(&label_path(QUEUE_NAME), Quoted(""), detail);
    }
    Ok(())
}

fn prebuilt_workload<'a>(job: &'a JobObject<'_>) -> Option<&'a str> {
    prebuilt_annotation(job).or_else(|| job.metadata.labels.get(PREBUILT_WORKLOAD))
}

fn prebuilt_path(job: &JobObject<'_>) -> Path {
    match prebuilt_annotation(job) {
        Some(_) => annotation_path(PREBUILT_WORKLOAD),
        None => label_path(PREBUILT_WORKLOAD),
    }
}

fn prebuilt_annotation<'a>(job: &'a JobObject<'_>) -> Option<&'a str> {
    job.annotation(PREBUILT_WORKLOAD).filter(|name| !name.is_empty())
}
