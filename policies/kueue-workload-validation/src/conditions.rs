//! `status.conditions`, by Kubernetes' rules for any object's conditions.

use std::collections::BTreeSet;

use shared::kube::field::{FieldErrors, Path};
use shared::kube::labels::check_name;
use shared::kube::names::LABEL_KEY;
use shared::kube::text::Quoted;

use crate::workload::status::Condition;

const STATUSES: [&str; 3] = ["True", "False", "Unknown"];
const MAX_REASON_BYTES: usize = 1024;
const MAX_MESSAGE_BYTES: usize = 32 * 1024;

/// Go cannot tell this time from an absent one.
const ZERO_TIME: &str = "0001-01-01T00:00:00Z";

pub fn check(conditions: &[Condition<'_>], errors: &mut FieldErrors) {
    let list = Path::new("status.conditions");
    let mut seen = BTreeSet::new();
    for (index, condition) in conditions.iter().enumerate() {
        let path = list.index(index);
        if !seen.insert(&*condition.name) {
            errors.duplicate(&path.field("type"), Quoted(&condition.name));
        }
        check_name(LABEL_KEY, &condition.name, &path.field("type"), errors);
        if !STATUSES.contains(&&*condition.status) {
            errors.not_supported(&path.field("status"), &condition.status, STATUSES);
        }
        if let generation @ ..0 = condition.observed_generation {
            errors.invalid(&path.field("observedGeneration"), generation, "must not be negative");
        }
        if matches!(&*condition.since, "" | ZERO_TIME) {
            errors.required(&path.field("lastTransitionTime"), "a condition must have a time");
        }
        check_reason(&condition.reason, &path.field("reason"), errors);
        if condition.message.len() > MAX_MESSAGE_BYTES {
            errors.too_long(&path.field("message"), MAX_MESSAGE_BYTES);
        }
    }
}

fn check_reason(reason: &str, path: &Path, errors: &mut FieldErrors) {
    let is_well_formed = reason.starts_with(|first: char| first.is_ascii_alphabetic())
        && !reason.ends_with([',', ':'])
        && reason.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_,:".contains(&byte));
    if reason.is_empty() {
        errors.required(path, "a condition must have a reason");
    } else if !is_well_formed {
        let detail = "must be letters, digits, '_', ',' or ':', begin with a letter, and not end with ',' or ':'";
        errors.invalid(path, Quoted(reason), detail);
    }
    if reason.len() > MAX_REASON_BYTES {
        errors.too_long(path, MAX_REASON_BYTES);
    }
}
