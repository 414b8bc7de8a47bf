//! A list's selectors, for a cluster that holds its objects itself. `kube` matches selectors, but reads none.

use std::collections::BTreeMap;

use kube::core::{Expression, Selector, SelectorExt};
use serde_json::Value;

use super::cluster::{ListQuery, LookupError};

/// The namespace and the selectors of a [`ListQuery`].
pub struct ListFilter<'a> {
    namespace: Option<&'a str>,
    labels: Selector,
    fields: Vec<FieldRequirement<'a>>,
}

struct FieldRequirement<'a> {
    path: &'a str,
    value: &'a str,
    must_equal: bool,
}

impl<'a> ListFilter<'a> {
    /// Fails on a selector that cannot be read.
    pub fn new(query: &'a ListQuery) -> Result<Self, LookupError> {
        let unreadable =
            |what, term| LookupError::Failed(format!("bad {what} selector at {term:?}"));
        let labels = terms(query.label_selector.as_deref())
            .map(|term| label_requirement(term).ok_or_else(|| unreadable("label", term)));
        let fields = terms(query.field_selector.as_deref())
            .map(|term| comparison(term).ok_or_else(|| unreadable("field", term)));
        Ok(Self {
            namespace: query.namespace.as_deref(),
            labels: labels.collect::<Result<_, _>>()?,
            fields: fields.collect::<Result<_, _>>()?,
        })
    }

    /// Whether the list holds this object, given that it is of the right kind.
    pub fn selects(&self, object: &Value) -> bool {
        let is_in_namespace =
            self.namespace.is_none_or(|wanted| field(object, "metadata.namespace") == wanted);
        let meets = |requirement: &FieldRequirement<'_>| {
            (field(object, requirement.path) == requirement.value) == requirement.must_equal
        };
        is_in_namespace
            && self.fields.iter().all(meets)
            && (self.labels.selects_all() || self.labels.matches(&labels_of(object)))
    }
}

/// An object's labels, as `kube`'s selectors take them.
pub fn labels_of(object: &Value) -> BTreeMap<String, String> {
    let labels = object.pointer("/metadata/labels").and_then(Value::as_object);
    let labels = labels.into_iter().flatten();
    labels.filter_map(|(key, value)| Some((key.clone(), value.as_str()?.to_owned()))).collect()
}

/// An absent field reads as empty.
fn field(object: &Value, path: &str) -> String {
    match path.split('.').try_fold(object, |value, key| value.get(key)) {
        None | Some(Value::Null) => String::new(),
        Some(Value::String(text)) => text.clone(),
        Some(other) => other.to_string(),
    }
}

/// Splits at the commas outside parentheses.
fn terms(selector: Option<&str>) -> impl Iterator<Item = &str> {
    let mut is_in_set = false;
    let ends_term = move |letter| {
        is_in_set = letter == '(' || (is_in_set && letter != ')');
        letter == ',' && !is_in_set
    };
    let selector = selector.filter(|text| !text.trim().is_empty());
    selector.map(|text| text.split(ends_term)).into_iter().flatten().map(str::trim)
}

fn comparison(term: &str) -> Option<FieldRequirement<'_>> {
    let (left, right) = term.split_once('=')?;
    let (path, value, must_equal) = match left.strip_suffix('!') {
        Some(path) => (path, right, false),
        None => (left, right.strip_prefix('=').unwrap_or(right), true),
    };
    Some(FieldRequirement { path: word(path)?, value: value.trim(), must_equal })
}

fn label_requirement(term: &str) -> Option<Expression> {
    if let Some(FieldRequirement { path, value, must_equal }) = comparison(term) {
        let compare = if must_equal { Expression::Equal } else { Expression::NotEqual };
        return Some(compare(path.to_owned(), value.to_owned()));
    }
    if let Some((before, set)) = term.split_once('(') {
        let (key, operator) = before.trim().split_once(' ')?;
        let values = set.strip_suffix(')')?.split(',').map(|value| value.trim().to_owned());
        return match operator.trim() {
            "in" => Some(Expression::In(word(key)?.to_owned(), values.collect())),
            "notin" => Some(Expression::NotIn(word(key)?.to_owned(), values.collect())),
            _ => None,
        };
    }
    match term.strip_prefix('!') {
        Some(key) => Some(Expression::DoesNotExist(word(key)?.to_owned())),
        None => Some(Expression::Exists(word(term)?.to_owned())),
    }
}

/// A label's key or a field's path.
fn word(text: &str) -> Option<&str> {
    let is_part = |letter: char| letter.is_ascii_alphanumeric() || "-_./".contains(letter);
    Some(text.trim()).filter(|word| !word.is_empty() && word.chars().all(is_part))
}
