//! The settings with which a policy agrees with the Kueue that is deployed.

use harness::declared::{Declared, Role};
use serde_json::{Map, Value, json};

use crate::kueue::DeployedKueue;

impl DeployedKueue {
    /// A setting has the key of its counterpart in Kueue's configuration, or a role that says what it is.
    /// What the configuration leaves out is left out here too.
    pub fn settings_for(&self, declared: &Declared, schema: &Value) -> Map<String, Value> {
        let mut settings = match declared.settings.contains_key(&Role::KueueNamespace) {
            true => fitted(&self.configuration, schema).unwrap_or_else(|| json!({})),
            false => json!({}),
        };
        let by_role = [
            (Role::KueueNamespace, json!(self.namespace)),
            (Role::KueueAccounts, json!([self.account])),
        ];
        for (role, value) in by_role {
            if let Some(keys) = declared.settings.get(&role) {
                let nested = keys.iter().rev().fold(value, |inner, key| json!({key: inner}));
                json_patch::merge(&mut settings, &nested);
            }
        }
        settings.as_object().cloned().unwrap_or_default()
    }
}

/// The part of `value` that `schema` has a place for. A later Kueue has keys and kinds that we do not know.
fn fitted(value: &Value, schema: &Value) -> Option<Value> {
    let allows = |name: &str| match schema.get("type") {
        Some(Value::Array(names)) => names.iter().any(|it| it == name),
        given => given.is_none_or(|it| it == name),
    };
    let choices = schema.get("enum").and_then(Value::as_array);
    match (value, schema.get("properties"), schema.get("items")) {
        (Value::Object(members), Some(properties), _) => {
            let member = |(key, value): (&String, &Value)| {
                Some((key.clone(), fitted(value, properties.get(key)?)?))
            };
            Some(Value::Object(members.iter().filter_map(member).collect()))
        }
        (Value::Array(items), _, Some(each)) => {
            Some(items.iter().filter_map(|item| fitted(item, each)).collect())
        }
        (Value::Null, ..) => None,
        (Value::Object(_), ..) if !allows("object") => None,
        _ => choices.is_none_or(|choices| choices.contains(value)).then(|| value.clone()),
    }
}
