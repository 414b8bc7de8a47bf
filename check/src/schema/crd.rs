//! A custom kind's schema, from its CustomResourceDefinition.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::{Map, Value};

use super::rules::Rules;
use super::shape::{Shape, Shapes};
use super::validator::Validator;
use super::{Custom, Schema};

/// The entries of `spec.versions` that are served.
pub fn served_versions(crd: &Value) -> impl Iterator<Item = (&str, &Value)> {
    let versions = crd.pointer("/spec/versions").and_then(Value::as_array).into_iter().flatten();
    let served = versions.filter(|version| version.get("served") == Some(&Value::Bool(true)));
    served.filter_map(|version| Some((version.get("name")?.as_str()?, version)))
}

/// `None` if the version has no schema, or one that is not valid. It fails on a CEL rule that is too large.
pub fn schema_of(version: &Value) -> Result<Option<Schema>, String> {
    let Some(openapi) = version.pointer("/schema/openAPIV3Schema") else { return Ok(None) };
    Ok(with_rules(version, openapi, Rules::of(openapi)?))
}

fn with_rules(version: &Value, openapi: &Value, rules: Rules) -> Option<Schema> {
    let mut root = Shape::deserialize(openapi).ok()?;
    root.is_object = true;
    Some(Schema {
        shapes: Shapes { root, definitions: BTreeMap::new() },
        validator: Validator::new(openapi, &Map::new())?,
        custom: Some(Custom {
            rules,
            has_status_subresource: version
                .pointer("/subresources/status")
                .is_some_and(Value::is_object),
        }),
    })
}
