//! What a report never quotes, since it may be a password and the report may go to a CI log.

use json_patch::{Patch, PatchOperation};
use serde_json::Value;
use shared::kube::field::Path;

/// A container's fields, wherever a kind has them, and kubectl's copy of the whole manifest.
const FIELDS: [&str; 4] =
    ["args", "command", "env", "kubectl.kubernetes.io/last-applied-configuration"];

/// Maps whose keys are the user's own, such as a label named `env`.
const LABELS: [&str; 3] = ["labels", "matchLabels", "nodeSelector"];

fn is_secret(kind: &str, keys: &[&str]) -> bool {
    let is_data = matches!(kind, "ConfigMap" | "Secret")
        && matches!(keys.first(), Some(&("binaryData" | "data" | "stringData")));
    let mut fields = keys.iter().take_while(|key| !LABELS.contains(key));
    is_data || fields.any(|key| FIELDS.contains(key))
}

pub fn is_at(kind: &str, path: &Path) -> bool {
    is_secret(kind, &path.to_string().split(['.', '[']).collect::<Vec<_>>())
}

/// Such as `number`.
pub fn type_of(value: &Value) -> &'static str {
    match value {
        Value::Null => "null",
        Value::Bool(_) => "boolean",
        Value::Number(_) => "number",
        Value::String(_) => "string",
        Value::Array(_) => "list",
        Value::Object(_) => "map",
    }
}

/// Each secret of an object becomes a word such as `(string)`.
pub fn hide_in_object(kind: &str, object: &mut Value) {
    hide(kind, &mut Vec::new(), object, "");
}

/// Each secret that a patch writes becomes words such as `(new string)`.
pub fn hide_in_patch(kind: &str, patch: &mut Patch) {
    for operation in &mut patch.0 {
        let (path, value) = match operation {
            PatchOperation::Add(add) => (&add.path, &mut add.value),
            PatchOperation::Replace(replace) => (&replace.path, &mut replace.value),
            _ => continue,
        };
        let keys: Vec<_> = path.tokens().map(|token| token.decoded().into_owned()).collect();
        hide(kind, &mut keys.iter().map(String::as_str).collect(), value, "new ");
    }
}

fn hide<'a>(kind: &str, keys: &mut Vec<&'a str>, value: &'a mut Value, adjective: &str) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(|item| hide(kind, keys, item, adjective)),
        Value::Object(members) => {
            for (key, member) in members {
                keys.push(key);
                hide(kind, keys, member, adjective);
                keys.pop();
            }
        }
        scalar if is_secret(kind, keys) => {
            *scalar = format!("({adjective}{})", type_of(scalar)).into()
        }
        _ => {}
    }
}
