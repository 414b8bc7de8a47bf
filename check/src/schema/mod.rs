//! One kind's schema, and what an API server does with it.

mod builtin;
mod catalog;
mod conform;
mod cost;
mod crd;
mod rules;
mod shape;
mod spelling;
mod validator;

use std::sync::LazyLock;

use serde_json::Value;

use crate::fault::{Fault, Severity, Validation};
use builtin::BuiltinSchema;
pub use catalog::{Catalog, Served};
use rules::Rules;
use shape::Shapes;
use validator::Validator;

/// A custom kind's schema says next to nothing of `metadata`, which the API server reads by itself.
static METADATA: LazyLock<Option<Schema>> =
    LazyLock::new(|| builtin::metadata_only().map(Schema::from));

pub struct Schema {
    shapes: Shapes,
    validator: Validator,
    /// `None` for a built-in kind.
    custom: Option<Custom>,
}

struct Custom {
    rules: Rules,
    has_status_subresource: bool,
}

impl From<BuiltinSchema> for Schema {
    fn from(BuiltinSchema { shapes, validator }: BuiltinSchema) -> Self {
        Self { shapes, validator, custom: None }
    }
}

impl Schema {
    /// For a custom kind whose CRD is not at hand.
    pub fn of_metadata() -> Option<&'static Self> {
        METADATA.as_ref()
    }

    pub fn is_custom(&self) -> bool {
        self.custom.is_some()
    }

    /// Drops unknown fields, and fills in a CRD's defaults.
    pub fn conform(&self, object: &mut Value) {
        self.shapes.conform(object);
    }

    /// Reads an object as the API server does. The result has no unknown field, and has a CRD's defaults.
    pub fn decode(&self, written: &Value) -> (Value, Vec<Fault>) {
        let mut object = written.clone();
        let mut faults = Vec::new();
        if let (Some(custom), Some(metadata)) = (&self.custom, Self::of_metadata()) {
            (object, faults) = metadata.decode(written);
            faults.extend(self.shapes.conform(&mut object));
            if let (true, Some(members)) = (custom.has_status_subresource, object.as_object_mut()) {
                members.shift_remove("status");
            }
        } else {
            faults.extend(self.shapes.conform(&mut object));
        }
        faults.extend(self.validator.faults(&object));
        (object, faults)
    }

    /// What the schema has against an object that could be read. `old` is the object before an UPDATE.
    pub fn validate(&self, object: &Value, old: Option<&Value>) -> Validation {
        let (object, mut faults) = self.decode(object);
        let is_of_status =
            |fault: &Fault| fault.path.to_string().split('.').next() == Some("status");
        faults.retain(|fault| fault.severity == Severity::Invalid && !is_of_status(fault));
        let Some(Custom { rules, .. }) = &self.custom else {
            return Validation { faults, is_incomplete: false };
        };
        let old = old.map(|old| self.decode(old).0);
        let mut validation = Validation { faults, is_incomplete: self.validator.lacks_patterns };
        // Rules take the schema for granted, so the API server runs them only on an object that keeps to it.
        if validation.faults.is_empty() {
            rules.evaluate(&object, old.as_ref(), &mut validation);
        }
        // What was wrong before may stay wrong.
        if let (Some(old), false) = (old, validation.faults.is_empty()) {
            let tolerated = self.validate(&old, None).faults;
            validation.faults.retain(|fault| !tolerated.contains(fault));
        }
        validation
    }
}
