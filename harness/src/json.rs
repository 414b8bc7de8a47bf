//! Reads JSON of which nothing is known for sure.

use serde_json::Value;

/// The items of the list at `key`. There are none if it is missing or no list.
pub fn items<'a>(holder: &'a Value, key: &str) -> impl Iterator<Item = &'a Value> + use<'a> {
    holder.get(key).and_then(Value::as_array).into_iter().flatten()
}
