//! What an API server does with a schema beside validating: it drops unknown fields and nulls, fills in defaults, and keys lists.

use std::collections::HashSet;

use serde_json::{Map, Value, json};
use shared::kube::field::Path;

use super::shape::{Additional, Shape, Shapes};
use super::spelling::{self, Holder};
use crate::fault::Fault;

/// Every object has these, whatever its schema says.
const OBJECT_KEYS: [&str; 3] = ["apiVersion", "kind", "metadata"];

struct Walk<'s> {
    shapes: &'s Shapes,
    /// The maps around the current value, the outermost first.
    holders: Vec<Holder<'s>>,
    faults: Vec<Fault>,
}

impl Shapes {
    /// Makes the object what the server would go on with. Returns its unknown fields and repeated list items.
    pub fn conform(&self, object: &mut Value) -> Vec<Fault> {
        let mut walk = Walk { shapes: self, holders: Vec::new(), faults: Vec::new() };
        walk.value(&self.root, object, Path::root);
        walk.faults
    }
}

impl<'s> Walk<'s> {
    fn value(&mut self, shape: &'s Shape, value: &mut Value, path: impl FnOnce() -> Path) {
        let shape = self.shapes.resolve(shape);
        match value {
            Value::Object(members) if shape.type_name == "object" => {
                self.members(shape, members, &path());
            }
            Value::Array(items) => {
                if let Some(each) = &shape.items {
                    let path = path();
                    self.items(each, items, &path);
                    self.repeated_items(shape, items, &path);
                }
            }
            _ => {}
        }
    }

    fn members(&mut self, shape: &'s Shape, members: &mut Map<String, Value>, path: &Path) {
        self.holders.push(Holder { shape, path: path.clone() });
        members.retain(|key, member| {
            if shape.is_object && OBJECT_KEYS.contains(&key.as_str()) {
                return true;
            }
            let (inner, is_field) = match (shape.properties.get(key), &shape.additional_properties)
            {
                (Some(inner), _) => (inner, true),
                (None, Some(Additional::Each(inner))) => (&**inner, false),
                (None, Some(Additional::Any(true))) => return true,
                (None, _) if shape.keeps_unknown_fields => return true,
                (None, _) => {
                    self.unknown_field(key, path);
                    return false;
                }
            };
            self.value(inner, member, || if is_field { path.field(key) } else { path.key(key) });
            !member.is_null() || inner.nullable
        });
        for (key, inner) in &shape.properties {
            if let Some(default) = inner.default.as_ref().filter(|_| !members.contains_key(key)) {
                let member = members.entry(key).or_insert_with(|| default.clone());
                self.value(inner, member, || path.field(key));
            }
        }
        self.holders.pop();
    }

    fn unknown_field(&mut self, key: &str, path: &Path) {
        // A search for each of very many would take long, and nobody would read them all.
        let meant = match self.faults.len() < spelling::MAX_SEARCHES {
            true => spelling::meant(key, &self.holders, self.shapes),
            false => None,
        };
        let shown = shared::kube::text::Escaped(key).to_string();
        self.faults.push(Fault::unknown(&path.field(&shown), meant));
    }

    fn items(&mut self, each: &'s Shape, items: &mut [Value], path: &Path) {
        for (index, item) in items.iter_mut().enumerate() {
            if item.is_null() && !each.nullable {
                *item = each.default.clone().unwrap_or_else(|| self.zero_value(each));
            }
            self.value(each, item, || path.index(index));
        }
    }

    /// Go reads a null in a built-in kind's list as the zero of its type.
    fn zero_value(&self, shape: &Shape) -> Value {
        match &*self.shapes.resolve(shape).type_name {
            _ if self.shapes.definitions.is_empty() => Value::Null,
            "object" => json!({}),
            "integer" => json!(0),
            _ => json!(""),
        }
    }

    fn repeated_items(&mut self, list: &Shape, items: &[Value], path: &Path) {
        if !matches!(&*list.list_type, "map" | "set") {
            return;
        }
        let mut seen = HashSet::new();
        for (index, item) in items.iter().enumerate() {
            let mut key: Vec<_> = list.list_keys.iter().map(|key| item.get(key)).collect();
            if key.is_empty() {
                key.push(Some(item));
            }
            let shown = key.first().copied().flatten().unwrap_or(&Value::Null);
            if !seen.insert(key) {
                let detail = match list.list_keys.join(" and ") {
                    keys if keys.is_empty() => keys,
                    keys => format!("an earlier item has the same {keys}"),
                };
                self.faults.push(Fault::duplicate(&path.index(index), shown, detail));
            }
        }
    }
}
