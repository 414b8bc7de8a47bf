//! The labels, annotations and scheduling gates through which Kueue and a job speak.

use crate::json::StringMap;

/// The label that names a job's LocalQueue.
pub const QUEUE_NAME: &str = "kueue.x-k8s.io/queue-name";
/// The label that names a job's WorkloadPriorityClass.
pub const PRIORITY_CLASS: &str = "kueue.x-k8s.io/priority-class";
/// Names a Workload that was made for the job. A label, or an annotation for names that are too long for one.
pub const PREBUILT_WORKLOAD: &str = "kueue.x-k8s.io/prebuilt-workload-name";
/// The annotation that lets a job change size while it runs, and the gate at which its new Pods wait.
pub const ELASTIC_JOB: &str = "kueue.x-k8s.io/elastic-job";
/// The annotation that puts a leader and its workers in one topology domain.
pub const POD_SET_GROUP: &str = "kueue.x-k8s.io/podset-group-name";
/// The annotation that says at which index a pod set's Pods begin.
pub const POD_INDEX_OFFSET: &str = "kueue.x-k8s.io/pod-index-offset";

/// Only the exact value `true` counts, unlike Kueue's other boolean annotations.
pub fn is_elastic(annotations: &StringMap<'_>) -> bool {
    annotations.get(ELASTIC_JOB) == Some("true")
}
