//! Where a job's own labels and annotations are.

use crate::kube::field::Path;

/// The path of the label `key`.
pub fn label_path(key: &str) -> Path {
    Path::new("metadata.labels").key(key)
}

/// The path of the annotation `key`.
pub fn annotation_path(key: &str) -> Path {
    Path::new("metadata.annotations").key(key)
}
