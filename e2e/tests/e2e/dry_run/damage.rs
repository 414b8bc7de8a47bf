//! Each way to damage each field of an object, whether or not an API server minds.

use serde_json::{Value, json};

pub struct Damaged {
    pub cause: &'static str,
    pub pointer: String,
    pub object: Value,
}

/// These say where the request goes.
const SPARED: [&str; 3] = ["/apiVersion", "/kind", "/metadata/namespace"];

pub fn all_of(sound: &Value) -> Vec<Damaged> {
    let mut damaged = Vec::new();
    for pointer in pointers(sound, "").into_iter().filter(|it| !SPARED.contains(&&**it)) {
        let mut add =
            |cause, object| damaged.push(Damaged { cause, pointer: pointer.clone(), object });
        for (cause, value) in replacements(sound.pointer(&pointer).unwrap_or(&Value::Null)) {
            let mut object = sound.clone();
            object.pointer_mut(&pointer).into_iter().for_each(|place| place.clone_from(&value));
            add(cause, object);
        }
        if let Some((removed, misspelt)) = without_key(sound, &pointer) {
            add("a missing field", removed);
            add("a misspelt field", misspelt);
        }
    }
    let api_version = sound["apiVersion"].as_str().unwrap_or_default();
    let group = api_version.rsplit_once('/').map(|(group, _)| format!("{group}/"));
    let mut object = sound.clone();
    object["apiVersion"] = format!("{}v1alpha1", group.unwrap_or_default()).into();
    damaged.push(Damaged { cause: "a version that is not served", pointer: String::new(), object });
    damaged
}

fn pointers(value: &Value, own: &str) -> Vec<String> {
    let parts: Vec<_> = match value {
        Value::Object(members) => {
            members.iter().map(|(key, it)| (key.replace('/', "~1"), it)).collect()
        }
        Value::Array(items) => {
            items.iter().enumerate().map(|(index, it)| (index.to_string(), it)).collect()
        }
        _ => Vec::new(),
    };
    let with_inner = |(step, part): (String, &Value)| {
        let pointer = format!("{own}/{step}");
        let inner = pointers(part, &pointer);
        [pointer].into_iter().chain(inner)
    };
    parts.into_iter().flat_map(with_inner).collect()
}

fn replacements(value: &Value) -> Vec<(&'static str, Value)> {
    let mut all = vec![("a null", Value::Null)];
    match value {
        Value::String(_) => all.extend([
            ("a wrong type", json!(7)),
            ("a wrong text", json!("Not valid!")),
            ("a wrong text", json!("")),
            ("a long text", json!("a".repeat(70))),
        ]),
        Value::Number(_) => all.extend([
            ("a wrong type", json!("many")),
            ("a wrong type", json!(1.5)),
            ("a wrong number", json!(-1)),
            ("a wrong number", json!(0)),
            ("a wrong number", json!(70_000)),
        ]),
        Value::Array(items) => all.extend([
            ("a wrong type", json!({"a": "b"})),
            ("an empty list", json!([])),
            ("a repeated item", items.iter().chain(items.first()).cloned().collect()),
        ]),
        _ => all.push(("a wrong type", json!("yes"))),
    }
    all
}

/// The object without that member, and with it under another key.
fn without_key(sound: &Value, pointer: &str) -> Option<(Value, Value)> {
    let (holder, key) = pointer.rsplit_once('/')?;
    let key = key.replace("~1", "/");
    let mut removed = sound.clone();
    let value = removed.pointer_mut(holder)?.as_object_mut()?.shift_remove(&key)?;
    let mut misspelt = removed.clone();
    misspelt.pointer_mut(holder)?[format!("{key}s")] = value;
    Some((removed, misspelt))
}
