//! Kubernetes' rules for labels, annotations and label selectors, reported as field errors.

use crate::json::{StringMap, Text};
use crate::kube::field::{FieldErrors, Path};
use crate::kube::names::{LABEL_KEY, LABEL_VALUE, NameRule};
use crate::kube::text::Quoted;
use crate::view;

const MAX_ANNOTATION_BYTES: usize = 256 * 1024;

view! {
    /// At `Deployment.spec.selector`.
    pub struct LabelSelector<'a> {
        match_labels: StringMap<'a> = "matchLabels",
        match_expressions: Vec<Requirement<'a>> = "matchExpressions",
    }

    /// One condition on a label.
    pub struct Requirement<'a> {
        key: Text<'a> = "key",
        operator: Text<'a> = "operator",
        values: Vec<Text<'a>> = "values",
    }
}

/// Reports `name` unless `rule` allows it.
pub fn check_name(rule: NameRule, name: &str, path: &Path, errors: &mut FieldErrors) {
    if let Err(requirement) = rule.check(name) {
        errors.invalid(path, Quoted(name), requirement);
    }
}

/// Also for node selectors. As in Kubernetes, errors stand at the map's own path.
pub fn check_labels(labels: &StringMap<'_>, path: &Path, errors: &mut FieldErrors) {
    for (key, value) in labels.iter() {
        check_name(LABEL_KEY, key, path, errors);
        check_name(LABEL_VALUE, value, path, errors);
    }
}

/// Checks the keys of annotations, and their total size.
pub fn check_annotations(annotations: &StringMap<'_>, path: &Path, errors: &mut FieldErrors) {
    let mut bytes = 0;
    for (key, value) in annotations.iter() {
        // Unlike a label's, an annotation's prefix may have capitals.
        if let Err(requirement) = LABEL_KEY.check(&key.to_ascii_lowercase()) {
            errors.invalid(path, Quoted(key), requirement);
        }
        bytes += key.len() + value.len();
    }
    if bytes > MAX_ANNOTATION_BYTES {
        errors.too_long(path, MAX_ANNOTATION_BYTES);
    }
}

impl LabelSelector<'_> {
    /// Reports each key, operator and value that Kubernetes would refuse.
    pub fn check(&self, path: &Path, errors: &mut FieldErrors) {
        check_labels(&self.match_labels, &path.field("matchLabels"), errors);
        for (index, requirement) in self.match_expressions.iter().enumerate() {
            requirement.check(&path.field("matchExpressions").index(index), errors);
        }
    }
}

impl Requirement<'_> {
    fn check(&self, path: &Path, errors: &mut FieldErrors) {
        check_name(LABEL_KEY, &self.key, &path.field("key"), errors);
        let values = path.field("values");
        match (&*self.operator, self.values.is_empty()) {
            ("In" | "NotIn", false) | ("Exists" | "DoesNotExist", true) => {}
            ("In" | "NotIn", true) => errors.required(&values, "In and NotIn need a value"),
            ("Exists" | "DoesNotExist", false) => {
                errors.forbidden(&values, "Exists and DoesNotExist take no values");
            }
            (unknown, _) => errors.invalid(
                &path.field("operator"),
                Quoted(unknown),
                "must be In, NotIn, Exists or DoesNotExist",
            ),
        }
        for (index, value) in self.values.iter().enumerate() {
            check_name(LABEL_VALUE, value, &values.index(index), errors);
        }
    }
}
