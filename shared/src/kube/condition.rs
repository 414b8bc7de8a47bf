//! The conditions in an object's status.

use crate::json::{Json, Malformed, Text};
use crate::view;

view! {
    /// At `Job.status.conditions`.
    pub struct Condition<'a> {
        kind: Text<'a> = "type",
        status: Text<'a> = "status",
        reason: Text<'a> = "reason",
    }
}

/// Those of a whole object.
pub fn conditions(object: Json<'_>) -> Result<Vec<Condition<'_>>, Malformed> {
    object.at(&["status", "conditions"])?.read()
}
