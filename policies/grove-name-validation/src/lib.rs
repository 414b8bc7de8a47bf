//! Tells when a name that Grove generates from a PodCliqueSet is too long for its use.

mod findings;
mod generated;
mod message;
mod name;
mod part;
mod pod_clique_set;

use schemars::JsonSchema;
use serde::Deserialize;
use shared::json::Malformed;
use shared::policy::advice::{self, Action};
use shared::{Change, Denial, Finding, Policy, Request, Verdict};

use pod_clique_set::PodCliqueSet;

shared::export!(GroveNames);

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
struct GroveNames {
    /// `warn` admits a set with a name that is too long, and warns. `deny` refuses it.
    action: Action,
}

impl Policy for GroveNames {
    fn admit<'a>(&self, request: &Request<'a>) -> Result<Verdict<'a>, Denial> {
        if !request.is_for("grove.io", "PodCliqueSet") {
            return Ok(Verdict::accept());
        }
        match review(request) {
            Ok(findings) => Ok(self.action.verdict(request, findings)),
            Err(fault) if self.action == Action::Warn => Ok(advice::failed(request, fault.into())),
            Err(fault) => Err(fault.into()),
        }
    }
}

fn review(request: &Request<'_>) -> Result<Vec<Finding>, Malformed> {
    // Before the spec is read, so that nothing in it can hold up a finalizer's removal.
    if is_being_deleted(request)? {
        return Ok(Vec::new());
    }
    Ok(match request.change::<PodCliqueSet<'_>>()? {
        Change::Create(new) => findings::of(None, &new),
        Change::Update { old, new } => findings::of(Some(&old), &new),
        Change::Other => Vec::new(),
    })
}

fn is_being_deleted(request: &Request<'_>) -> Result<bool, Malformed> {
    Ok(request.operation == "UPDATE"
        && !request.old_object.at(&["metadata", "deletionTimestamp"])?.is_null())
}
