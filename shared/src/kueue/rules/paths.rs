//! Where a job's own labels and annotations are.

use crate::kube::field::Path;
use crate::kueue::framework::JobObject;

/// The path of the label `key`.
pub fn label_path(key: &str) -> Path {
    Path::new("metadata.labels").key(key)
}

/// The path of the annotation `key`.
pub fn annotation_path(key: &str) -> Path {
    Path::new("metadata.annotations").key(key)
}

/// Where [`JobObject::long_name`] finds the name under `key`, or would.
pub fn long_name_path(job: &JobObject<'_>, key: &str) -> Path {
    match job.annotation(key) {
        None | Some("") => label_path(key),
        Some(_) => annotation_path(key),
    }
}
