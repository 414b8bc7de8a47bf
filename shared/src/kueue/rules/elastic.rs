//! Which jobs may be elastic.

use super::paths::annotation_path;
use crate::kube::field::FieldErrors;
use crate::kube::revision::Revision;
use crate::kube::text::Quoted;
use crate::kueue::framework::JobObject;
use crate::kueue::keys::ELASTIC_JOB;

pub fn check_supported(job: &JobObject<'_>, errors: &mut FieldErrors) {
    if job.is_elastic() && !job.framework.may_be_elastic {
        let kind = job.framework.a_kind();
        let detail = format_args!("{kind} cannot be elastic");
        errors.forbidden(&annotation_path(ELASTIC_JOB), detail);
    }
}

pub fn check_unchanged(job: Revision<&JobObject<'_>>, errors: &mut FieldErrors) {
    if job.old.is_some_and(|old| old.is_elastic() != job.new.is_elastic()) {
        errors.invalid(
            &annotation_path(ELASTIC_JOB),
            Quoted(job.new.annotation(ELASTIC_JOB).unwrap_or_default()),
            "whether a job is elastic is fixed at creation",
        );
    }
}
