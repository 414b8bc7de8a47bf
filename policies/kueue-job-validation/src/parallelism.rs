//! Partial admission, by which Kueue may start a Job with fewer Pods than it asks for.

use shared::field::{FieldErrors, Path};
use shared::kueue::job::{BatchSpec, Job, Spec};
use shared::text::Quoted;

use crate::{annotation_path, boolean};

const MIN_PARALLELISM: &str = "kueue.x-k8s.io/job-min-parallelism";
const SYNC_COMPLETIONS: &str = "kueue.x-k8s.io/job-completions-equal-parallelism";

pub fn check(new: &Job<'_>, old: Option<&Job<'_>>, errors: &mut FieldErrors) {
    let Spec::Batch(spec) = &new.spec else { return };
    // Kueue may lower parallelism to the minimum itself, so an unchanged minimum is not judged again.
    if let Some(minimum) = new.annotation(MIN_PARALLELISM)
        && old.is_none_or(|old| old.annotation(MIN_PARALLELISM).unwrap_or_default() != minimum)
    {
        check_minimum(minimum, new, spec, errors);
    }
    if let Some(flag) = new.annotation(SYNC_COMPLETIONS) {
        check_sync(flag, spec, errors);
    }
    if let Some(old) = old {
        check_changes(new, spec, old, errors);
    }
}

/// How many of the Job's Pods run at once.
pub fn pod_count(spec: &BatchSpec<'_>) -> i32 {
    parallelism(spec).min(spec.completions.unwrap_or(i32::MAX))
}

fn parallelism(spec: &BatchSpec<'_>) -> i32 {
    spec.parallelism.unwrap_or(1)
}

fn check_minimum(minimum: &str, job: &Job<'_>, spec: &BatchSpec<'_>, errors: &mut FieldErrors) {
    let path = annotation_path(MIN_PARALLELISM);
    let pods = pod_count(spec);
    // Kueue keeps only the low 32 bits, both in this comparison and when it admits the Job.
    if !minimum.parse::<i64>().is_ok_and(|minimum| minimum > 0 && (minimum as i32) < pods) {
        let detail = format_args!("must be an integer above 0 and below the Pod count, {pods}");
        errors.invalid(&path, Quoted(minimum), detail);
    }
    if job.is_elastic() {
        errors.invalid(&path, Quoted(minimum), "may not be set on an elastic Job");
    }
}

fn check_sync(flag: &str, spec: &BatchSpec<'_>, errors: &mut FieldErrors) {
    let path = annotation_path(SYNC_COMPLETIONS);
    match boolean::parse(flag) {
        None => errors.invalid(&path, Quoted(flag), boolean::REQUIREMENT),
        Some(false) => {}
        Some(true) => {
            if spec.completion_mode.as_ref().is_none_or(|mode| mode == "NonIndexed") {
                errors.invalid(&path, Quoted(flag), "needs spec.completionMode to be Indexed");
            }
            let (completions, parallelism) = (spec.completions.unwrap_or(1), parallelism(spec));
            if completions != parallelism {
                errors.invalid(
                    &Path::new("spec.completions"),
                    completions,
                    format_args!("must equal spec.parallelism, {parallelism}, while {SYNC_COMPLETIONS} is true"),
                );
            }
        }
    }
}

fn check_changes(new: &Job<'_>, spec: &BatchSpec<'_>, old: &Job<'_>, errors: &mut FieldErrors) {
    // The bare field, since Kueue restores parallelism while the Job is still marked as stopping.
    if let Spec::Batch(old_spec) = &old.spec
        && old.annotation(MIN_PARALLELISM).is_some()
        && !old_spec.suspend
        && parallelism(old_spec) != parallelism(spec)
    {
        errors.forbidden(
            &Path::new("spec.parallelism"),
            format_args!("suspend the Job first, since it has {MIN_PARALLELISM}"),
        );
    }
    let syncs =
        |job: &Job<'_>| job.annotation(SYNC_COMPLETIONS).and_then(boolean::parse) == Some(true);
    if !old.is_suspended() && !new.is_suspended() && syncs(old) != syncs(new) {
        errors.forbidden(&annotation_path(SYNC_COMPLETIONS), "may not change while the Job runs");
    }
}
