//! What all parts of a request are made with.

use batchwarden_e2e::dice::Dice;
use batchwarden_e2e::objects::with;
use serde_json::{Value, json};

pub struct Generator<'a> {
    pub(super) dice: &'a Dice,
    pub(super) owners: Vec<Value>,
}

/// Kueue's labels or annotations. A key without a value is left out.
pub(super) fn keys<const N: usize>(entries: [(&str, Option<&str>); N]) -> Value {
    let given = entries
        .into_iter()
        .filter_map(|(key, value)| Some((format!("kueue.x-k8s.io/{key}"), value?)));
    given.collect()
}

/// The merge patch that sets the value at a JSON pointer, which must lead through maps only.
pub(super) fn at(pointer: &str, value: Value) -> Value {
    pointer.rsplit('/').filter(|key| !key.is_empty()).fold(value, |value, key| json!({key: value}))
}

pub(super) fn without_nulls(value: Value) -> Value {
    with(&json!({}), value)
}
