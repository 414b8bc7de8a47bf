//! Values that a tool or a reader is meant to fill in, such as `${NAME}` or `<name>`.

use serde_json::Value;

/// No policy reads these, and they hold `$(NAME)` also when they are finished.
const PASSED_OVER: [&str; 4] = ["args", "command", "env", "image"];

pub fn is_one(text: &str) -> bool {
    let is_bracketed = text.split_once('<').is_some_and(|(_, rest)| rest.contains('>'));
    // With spaces it is rather a shell command in the wrong place.
    let is_variable = text.contains('$') && !text.contains(' ');
    is_bracketed || is_variable || text.contains("{{")
}

pub fn is_within(value: &Value) -> bool {
    match value {
        Value::String(text) => is_one(text),
        Value::Array(items) => items.iter().any(is_within),
        Value::Object(members) => {
            let mut read = members.iter().filter(|(key, _)| !PASSED_OVER.contains(&key.as_str()));
            read.any(|(key, member)| is_one(key) || is_within(member))
        }
        _ => false,
    }
}
