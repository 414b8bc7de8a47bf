//! What an advisory policy does with its findings.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::verdict::{Denial, Verdict};

/// Whether a finding is a warning or a refusal.
#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Action {
    /// Admit the request, and warn.
    #[default]
    Warn,
    /// Refuse the request. This takes effect only in protect mode.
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
