//! Which jobs may be elastic.

use shared::field::FieldErrors;
use shared::kueue::ELASTIC_JOB;
use shared::kueue::job::{Job, Spec};
use shared::text::Quoted;

use crate::annotation_path;

pub fn check(new: &Job<'_>, old: Option<&Job<'_>>, errors: &mut FieldErrors) {
    if new.is_elastic() && matches!(new.spec, Spec::Mpi(_)) {
        errors.forbidden(&annotation_path(ELASTIC_JOB), "an MPIJob cannot be elastic");
    }
    if old.is_some_and(|old| old.is_elastic() != new.is_elastic()) {
        errors.invalid(
            &annotation_path(ELASTIC_JOB),
            Quoted(new.annotation(ELASTIC_JOB).unwrap_or_default()),
            "whether a job is elastic is fixed at creation",
        );
    }
}
