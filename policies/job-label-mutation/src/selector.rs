//! A template that does not match its workload's selector is invalid, so the label must not cause that.

use shared::fleet::WorkloadKind;
use shared::json::{Json, Malformed, StringMap, Text};

shared::view! {
    struct Selector<'a> {
        labels: StringMap<'a> = "matchLabels",
        expressions: Vec<Requirement<'a>> = "matchExpressions",
    }

    struct Requirement<'a> {
        key: Text<'a> = "key",
        operator: Text<'a> = "operator",
        values: Vec<Text<'a>> = "values",
    }
}

/// Whether the object's selector lets its Pods have the label `key` with this value.
pub fn admits(
    kind: WorkloadKind,
    object: Json<'_>,
    key: &str,
    value: &str,
) -> Result<bool, Malformed> {
    let path: &[&str] = match kind {
        WorkloadKind::CronJob => &["spec", "jobTemplate", "spec", "selector"],
        _ => &["spec", "selector"],
    };
    let selector: Selector<'_> = object.at(path)?.read()?;
    let is_met = |requirement: &Requirement<'_>| {
        let is_listed = requirement.values.iter().any(|listed| listed == value);
        match &*requirement.operator {
            "In" => is_listed,
            "NotIn" => !is_listed,
            operator => operator == "Exists",
        }
    };
    Ok(selector.labels.get(key).is_none_or(|required| required == value)
        && selector.expressions.iter().filter(|requirement| requirement.key == key).all(is_met))
}
