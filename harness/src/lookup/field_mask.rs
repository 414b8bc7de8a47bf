//! `field_masks`: the dotted paths of an object that a module asks to be given.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Serialize, Serializer};
use serde_json::Value;

/// Kubewarden holds these apart from the rest of an object, so no mask reaches them.
const NEVER_MASKED: [&str; 3] = ["apiVersion", "kind", "metadata"];

/// The keys to keep. With none, all is kept; so of `a` and `a.b` the longer counts, as in Kubewarden.
#[derive(Default)]
pub struct FieldMask<'a>(BTreeMap<&'a str, Self>);

/// Writes what a mask keeps of a value.
pub struct Masked<'a>(&'a FieldMask<'a>, &'a Value);

impl<'a> FieldMask<'a> {
    pub fn new(paths: Option<&'a BTreeSet<String>>) -> Self {
        let mut root = Self::default();
        for path in paths.into_iter().flatten() {
            path.split('.').fold(&mut root, |mask, key| mask.0.entry(key).or_default());
        }
        if !root.0.is_empty() {
            root.0.extend(NEVER_MASKED.map(|key| (key, Self::default())));
        }
        root
    }

    pub fn apply(&'a self, object: &'a Value) -> Masked<'a> {
        Masked(self, object)
    }
}

impl Serialize for Masked<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(mask, value) = *self;
        match value {
            _ if mask.0.is_empty() => value.serialize(serializer),
            Value::Object(members) => {
                let kept = members.iter().filter_map(|(key, member)| {
                    Some((key, Self(mask.0.get(key.as_str())?, member)))
                });
                serializer.collect_map(kept)
            }
            Value::Array(items) => {
                serializer.collect_seq(items.iter().map(|item| Self(mask, item)))
            }
            _ => value.serialize(serializer),
        }
    }
}
