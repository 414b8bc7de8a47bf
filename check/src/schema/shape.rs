//! The part of a schema that says which fields an object has.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Shape {
    #[serde(rename = "$ref")]
    reference: Option<String>,
    #[serde(rename = "type")]
    pub type_name: String,
    pub properties: BTreeMap<String, Shape>,
    pub items: Option<Box<Shape>>,
    pub additional_properties: Option<Additional>,
    pub default: Option<Value>,
    pub nullable: bool,
    #[serde(rename = "x-kubernetes-preserve-unknown-fields")]
    pub keeps_unknown_fields: bool,
    #[serde(rename = "x-kubernetes-embedded-resource")]
    pub is_object: bool,
    #[serde(rename = "x-kubernetes-list-type")]
    pub list_type: String,
    #[serde(rename = "x-kubernetes-list-map-keys")]
    pub list_keys: Vec<String>,
}

#[derive(Deserialize)]
#[serde(untagged)]
pub enum Additional {
    Any(bool),
    Each(Box<Shape>),
}

pub struct Shapes {
    pub root: Shape,
    /// What `$ref` names. Only a built-in kind has any.
    pub definitions: BTreeMap<String, Shape>,
}

impl Shapes {
    pub fn resolve<'s>(&'s self, shape: &'s Shape) -> &'s Shape {
        let name = shape.reference.as_deref().and_then(|reference| reference.rsplit('/').next());
        name.and_then(|name| self.definitions.get(name)).unwrap_or(shape)
    }
}
