//! A CRD's CEL rules.

use kube_cel::{CompiledSchema, ErrorKind, compile_schema, validate_compiled};
use serde_json::Value;
use shared::kube::field::Path;
use shared::kube::text::Escaped;

use super::cost::Costs;
use crate::fault::{Fault, Validation};

pub struct Rules {
    /// `None` for a schema that has none.
    compiled: Option<CompiledSchema>,
    costs: Costs,
}

impl Rules {
    /// Fails on a rule that is too large.
    pub fn of(schema: &Value) -> Result<Self, String> {
        let costs = Costs::of(schema)?;
        Ok(Self { compiled: (!costs.is_empty()).then(|| compile_schema(schema)), costs })
    }

    pub fn evaluate(&self, object: &Value, old: Option<&Value>, validation: &mut Validation) {
        if ![object].into_iter().chain(old).all(|it| self.costs.are_bearable_for(it)) {
            validation.is_incomplete = true;
            return;
        }
        let outcome = self.compiled.as_ref().map(|rules| validate_compiled(rules, object, old));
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
