//! What an advisory policy does with its findings.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::request::Request;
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
    pub fn verdict<'a>(self, request: &Request<'_>, findings: Vec<String>) -> Verdict<'a> {
        let denies = self == Self::Deny || is_background_audit(request);
        if denies && !findings.is_empty() {
            return Verdict::deny(Denial::invalid(findings.join("; ")));
        }
        Verdict::accept().with_warnings(findings)
    }
}

/// The verdict on a request that could not be judged. Advice must never stop one, but an audit must not call it a pass.
pub fn unjudged<'a>(request: &Request<'_>, cause: &Denial) -> Verdict<'a> {
    match is_background_audit(request) {
        true => Verdict::deny(Denial::undecided(cause.message().to_owned())),
        false => Verdict::accept(),
    }
}

/// Kubewarden's audit refuses nothing. It drops warnings, and records a denial as a failure or, with code 500, as an error.
fn is_background_audit(request: &Request<'_>) -> bool {
    request.is_audit() && !request.by_command
}
