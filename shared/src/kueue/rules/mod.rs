//! The rules that Kueue's validators have for more than one kind.

pub(crate) mod boolean;
pub(crate) mod elastic;
pub(crate) mod labels;
pub mod paths;
pub(crate) mod topology;

use super::framework::JobObject;
use super::gates;
use crate::kube::field::FieldErrors;
use crate::kube::revision::Revision;
pub use labels::check_queue_kept;

/// What is asked of the labels and annotations of any job that Kueue suspends.
pub(crate) fn check_job(job: Revision<&JobObject<'_>>, errors: &mut FieldErrors) {
    labels::check_values(job.new, errors);
    labels::check_changes(job, errors);
    elastic::check_supported(job.new, errors);
    elastic::check_unchanged(job, errors);
    let annotations = job.map(|job| &job.metadata.annotations);
    gates::check(annotations.new, annotations.old, errors);
}
