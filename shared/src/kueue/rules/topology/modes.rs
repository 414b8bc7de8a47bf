//! Whether the Pods must, should or need not share a domain.

use super::annotations::{PREFERRED, REQUIRED, UNCONSTRAINED};
use crate::kube::field::FieldErrors;
use crate::kueue::pod_set::PodSet;
use crate::kueue::rules::boolean;

pub fn check(pods: &PodSet<'_>, errors: &mut FieldErrors) {
    if [REQUIRED, PREFERRED, UNCONSTRAINED].iter().filter(|mode| pods.has(mode)).count() > 1 {
        errors.invalid_object(
            &pods.annotations_path(),
            format_args!("may have only one of {REQUIRED}, {PREFERRED} and {UNCONSTRAINED}"),
        );
    }
    pods.check_level(REQUIRED, errors);
    pods.check_level(PREFERRED, errors);
    check_unconstrained(pods, errors);
}

pub fn check_unconstrained(pods: &PodSet<'_>, errors: &mut FieldErrors) {
    if pods.get(UNCONSTRAINED).is_some_and(|flag| boolean::parse(flag).is_none()) {
        pods.refuse_value(UNCONSTRAINED, boolean::REQUIREMENT, errors);
    }
}

pub fn check_elastic(pods: &PodSet<'_>, errors: &mut FieldErrors) {
    if let Some((mode, _)) = constraint(pods) {
        // Kueue writes this one path with a dot.
        let path = pods.annotations_path().field(mode);
        errors.forbidden(&path, format_args!("an elastic Job may use only {UNCONSTRAINED}"));
    }
}

/// The annotation that ties the Pods to a level, and that level.
pub fn constraint<'p>(pods: &'p PodSet<'_>) -> Option<(&'static str, &'p str)> {
    [REQUIRED, PREFERRED].into_iter().find_map(|mode| Some((mode, pods.get(mode)?)))
}
