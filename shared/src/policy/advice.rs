//! What an advisory policy does with its findings.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::verdict::{Denial, Verdict};

/// Whether a finding is a warning or a refusal. A refusal takes effect only in protect mode.
#[expect(missing_docs, reason = "with doc lines, the schema would be no plain list of names")]
#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[schemars(extend("x-batchwarden-role" = "action"))]
pub enum Action {
    #[default]
    Warn,
    Deny,
}

impl Action {
    /// The verdict on a request about which `findings` are to be said.
    pub fn verdict<'a>(self, findings: Vec<String>) -> Verdict<'a> {
        if self == Self::Deny && !findings.is_empty() {
            return Verdict::deny(Denial::invalid(findings.join("; ")));
        }
        Verdict::accept().with_warnings(findings)
    }
}
