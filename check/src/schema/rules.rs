//! A CRD's CEL rules.

use kube_cel::{CompiledSchema, ErrorKind, compile_schema, validate_compiled};
use serde_json::Value;
use shared::kube::field::Path;
use shared::kube::text::Escaped;

use crate::fault::{Fault, Validation};

/// `None` for a schema that has none.
pub struct Rules(Option<CompiledSchema>);

impl Rules {
    pub fn of(schema: &Value) -> Self {
        Self(has_rules(schema).then(|| compile_schema(schema)))
    }

    pub fn evaluate(&self, object: &Value, old: Option<&Value>, validation: &mut Validation) {
        let outcome = self.0.as_ref().map(|rules| validate_compiled(rules, object, old));
        for error in outcome.and_then(Result::err).into_iter().flatten() {
            // The crate pairs old and new items by their index, and the API server by their keys.
            let is_doubtful = error.rule.contains("oldSelf") && error.field_path.contains('[');
            if error.kind == ErrorKind::ValidationFailure && !is_doubtful {
                let path = Path::new(&Escaped(&error.field_path).to_string());
                validation.faults.push(Fault::invalid(&path, &Value::Null, error.message));
            } else {
                validation.is_incomplete = true;
            }
        }
    }
}

fn has_rules(schema: &Value) -> bool {
    let mut members = schema.as_object().into_iter().flatten();
    members.any(|(key, inner)| key == "x-kubernetes-validations" || has_rules(inner))
}
