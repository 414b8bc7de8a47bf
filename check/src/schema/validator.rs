//! Kubernetes' dialect of OpenAPI as JSON Schema, and the validator's errors as the API server's.

use base64::engine::{GeneralPurpose, GeneralPurposeConfig};
use base64::{Engine, alphabet};
use jsonschema::error::{TypeKind, ValidationErrorKind as Kind};
use jsonschema::{Draft, JsonType, PatternOptions, PatternSyntax, ValidationError};
use serde_json::{Map, Value, json};
use shared::kube::field::Path;
use shared::kube::quantity::{Quantity, QuantityError};
use shared::kube::text::Quoted;

use crate::fault::Fault;

/// What means the same in both.
const COPIED: [&str; 12] = [
    "enum",
    "maxItems",
    "maxLength",
    "maxProperties",
    "maximum",
    "minItems",
    "minLength",
    "minProperties",
    "minimum",
    "multipleOf",
    "required",
    "type",
];

/// The formats that mean the same in both, and ours for a built-in kind's quantity.
const FORMATS: [&str; 6] = ["byte", "date", "date-time", "ipv4", "ipv6", QUANTITY];
pub const QUANTITY: &str = "go-quantity";

/// How the pattern that controller-gen gives a quantity ends.
const QUANTITY_SUFFIXES: &str = "[KMGTPE]i";

pub struct Validator {
    compiled: jsonschema::Validator,
    is_builtin: bool,
    /// One of the schema's patterns is beyond our regex engine, so none is checked.
    pub lacks_patterns: bool,
}

#[derive(Clone, Copy)]
struct Translation {
    is_builtin: bool,
    with_patterns: bool,
}

impl Validator {
    /// `None` if it is no valid schema. Only a built-in kind has `definitions`.
    pub fn new(root: &Value, definitions: &Map<String, Value>) -> Option<Self> {
        let is_builtin = !definitions.is_empty();
        [true, false].into_iter().find_map(|with_patterns| {
            let translation = Translation { is_builtin, with_patterns };
            let mut schema = translation.of(root);
            schema.as_object_mut()?.insert("$defs".to_owned(), translation.of_each(definitions));
            let options = jsonschema::options()
                .with_draft(Draft::Draft202012)
                .offline()
                .with_pattern_options(PatternOptions::regex().syntax(PatternSyntax::Engine))
                .should_validate_formats(true)
                .with_format("byte", is_base64)
                .with_format(QUANTITY, is_quantity);
            let compiled = options.build(&schema).ok()?;
            Some(Self { compiled, is_builtin, lacks_patterns: !with_patterns })
        })
    }

    pub fn faults(&self, object: &Value) -> Vec<Fault> {
        if self.compiled.is_valid(object) {
            return Vec::new();
        }
        self.compiled.iter_errors(object).map(|error| self.fault(&error, object)).collect()
    }

    fn fault(&self, error: &ValidationError<'_>, object: &Value) -> Fault {
        let (path, value) = (path_of(error.instance_path().as_str(), object), error.instance());
        let mut fault = match error.kind() {
            Kind::Required { property } => {
                return Fault::required(&path.field(property.as_str().unwrap_or_default()), "");
            }
            Kind::Enum { options } => {
                let options = options.as_array().into_iter().flatten();
                Fault::unsupported(&path, value, options.filter_map(Value::as_str))
            }
            kind => Fault::invalid(&path, value, requirement(kind, value)),
        };
        // Text in place of a map or a list is often a block that is indented wrongly, with all that it holds.
        if let Kind::Type { kind } = error.kind()
            && value.is_string()
            && wanted_types(kind).iter().any(|it| matches!(it, JsonType::Array | JsonType::Object))
        {
            fault.hide_value();
        }
        // Go's decoder knows a built-in kind's types and formats, and nothing else.
        match self.is_builtin || matches!(error.kind(), Kind::Type { .. }) {
            true => fault.malformed(),
            false => fault,
        }
    }
}

impl Translation {
    fn of(self, openapi: &Value) -> Value {
        let mut schema = Map::new();
        let is_set = |key: &str| openapi.get(key) == Some(&Value::Bool(true));
        let is_int_or_string = is_set("x-kubernetes-int-or-string");
        for (key, value) in openapi.as_object().into_iter().flatten() {
            let translated = match (key.as_str(), value) {
                ("type", _) if is_set("nullable") => json!([value, "null"]),
                ("enum", Value::Array(options)) if is_set("nullable") => {
                    options.iter().cloned().chain([Value::Null]).collect()
                }
                ("required", Value::Array(names)) => {
                    let names = names.iter().filter_map(Value::as_str);
                    names.collect::<std::collections::BTreeSet<_>>().into_iter().collect()
                }
                (key, _) if COPIED.contains(&key) => value.clone(),
                ("$ref", _) if self.is_builtin => value.clone(),
                ("pattern", _) if self.with_patterns => value.clone(),
                ("format", Value::String(name)) if FORMATS.contains(&name.as_str()) => {
                    value.clone()
                }
                ("properties", Value::Object(each)) => self.of_each(each),
                ("items" | "additionalProperties" | "not", Value::Object(_)) => self.of(value),
                ("anyOf", _) if is_int_or_string => continue,
                ("allOf" | "anyOf" | "oneOf", Value::Array(each)) => {
                    each.iter().map(|branch| self.of(branch)).collect()
                }
                _ => continue,
            };
            schema.insert(key.clone(), translated);
        }
        for (flag, bound) in [("exclusiveMaximum", "maximum"), ("exclusiveMinimum", "minimum")] {
            if let Some(limit) = openapi.get(bound).filter(|_| is_set(flag)) {
                schema.insert(flag.to_owned(), limit.clone());
            }
        }
        let types = match openapi.get("format").and_then(Value::as_str) {
            Some(QUANTITY) => Some(json!(["number", "string"])),
            _ if is_int_or_string => Some(json!(["integer", "null", "string"])),
            Some("int32") if self.is_builtin => {
                schema.insert("minimum".to_owned(), i32::MIN.into());
                schema.insert("maximum".to_owned(), i32::MAX.into());
                None
            }
            _ => None,
        };
        schema.extend(types.map(|types| ("type".to_owned(), types)));
        Value::Object(schema)
    }

    fn of_each(self, schemas: &Map<String, Value>) -> Value {
        schemas.iter().map(|(name, schema)| (name.clone(), self.of(schema))).collect()
    }
}

/// As Go reads it.
fn is_base64(text: &str) -> bool {
    const LENIENT: GeneralPurpose = GeneralPurpose::new(
        &alphabet::STANDARD,
        GeneralPurposeConfig::new().with_decode_allow_trailing_bits(true),
    );
    LENIENT.decode(text.replace(['\r', '\n'], "")).is_ok()
}

/// Go reads a unit with no number as zero.
fn is_quantity(text: &str) -> bool {
    let is_sound = |text: &str| Quantity::parse(text) != Err(QuantityError::Syntax);
    is_sound(text.trim())
        || (text.starts_with(char::is_alphabetic) && is_sound(&format!("0{text}")))
}

fn path_of(pointer: &str, object: &Value) -> Path {
    let (mut path, mut value) = (Path::root(), Some(object));
    for step in pointer.split('/').skip(1).map(|step| step.replace("~1", "/").replace("~0", "~")) {
        (path, value) = match (value, step.parse()) {
            (Some(Value::Array(items)), Ok(index)) => (path.index(index), items.get(index)),
            _ => (path.member(&step), value.and_then(|map| map.get(&step))),
        };
    }
    path
}

fn requirement(kind: &Kind, value: &Value) -> String {
    match kind {
        Kind::Type { kind } => type_requirement(kind, value),
        Kind::Format { format } => match format.as_str() {
            QUANTITY => QuantityError::Syntax.to_string(),
            "byte" => "must be base64".to_owned(),
            "date-time" => "must be a time, such as 2026-01-31T12:00:00Z".to_owned(),
            other => format!("must be of type {other}"),
        },
        Kind::Pattern { pattern } if pattern.contains(QUANTITY_SUFFIXES) => {
            QuantityError::Syntax.to_string()
        }
        Kind::Pattern { pattern } => format!("must match {}", Quoted(pattern)),
        Kind::Minimum { limit } => format!("must be at least {limit}"),
        Kind::Maximum { limit } => format!("must be at most {limit}"),
        Kind::ExclusiveMinimum { limit } => format!("must be more than {limit}"),
        Kind::ExclusiveMaximum { limit } => format!("must be less than {limit}"),
        Kind::MultipleOf { multiple_of } => format!("must be a multiple of {multiple_of}"),
        Kind::MinLength { limit } => format!("its length must be at least {limit}"),
        Kind::MaxLength { limit } => format!("its length must be at most {limit}"),
        Kind::MinItems { limit } | Kind::MinProperties { limit } => {
            format!("the number of its items must be at least {limit}")
        }
        Kind::MaxItems { limit } | Kind::MaxProperties { limit } => {
            format!("the number of its items must be at most {limit}")
        }
        Kind::OneOfNotValid { .. } | Kind::OneOfMultipleValid { .. } => {
            "must take exactly one of the forms that its schema allows".to_owned()
        }
        _ => "must take a form that its schema allows".to_owned(),
    }
}

fn wanted_types(kind: &TypeKind) -> Vec<JsonType> {
    match kind {
        TypeKind::Single(single) => vec![*single],
        TypeKind::Multiple(several) => several.iter().collect(),
    }
}

fn type_requirement(kind: &TypeKind, value: &Value) -> String {
    let types = wanted_types(kind);
    let names = types.iter().filter_map(|wanted| match wanted {
        JsonType::Array => Some("a list"),
        JsonType::Boolean => Some("true or false"),
        JsonType::Integer => Some("an integer"),
        JsonType::Number => Some("a number"),
        JsonType::Object => Some("a map"),
        JsonType::String => Some("a string"),
        JsonType::Null => None,
    });
    let wants_quotes =
        types.contains(&JsonType::String) && (value.is_number() || value.is_boolean());
    let advice = if wants_quotes { "; quote it" } else { "" };
    format!("must be {}{advice}", names.collect::<Vec<_>>().join(" or "))
}
