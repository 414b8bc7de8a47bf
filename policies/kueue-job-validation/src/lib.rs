//! Kueue's rules for the jobs of the kinds that it suspends.

use schemars::JsonSchema;
use serde::Deserialize;
use shared::kueue::kinds::Kind;
use shared::kueue::scope::Scope;
use shared::kueue::settings::JobSettings;
use shared::kueue::webhook;
use shared::policy::settings::SettingsError;
use shared::{Denial, Policy, Request, Verdict};

#[derive(Deserialize, JsonSchema)]
#[serde(transparent)]
struct JobValidation(JobSettings);

shared::export!(JobValidation);

impl Policy for JobValidation {
    fn check_settings(&self) -> Result<(), SettingsError> {
        self.0.configuration().check()
    }

    fn admit<'a>(&self, request: &Request<'a>) -> Result<Verdict<'a>, Denial> {
        let scope = Scope::new(self.0.configuration(), request);
        match Kind::of(request) {
            Some(kind) if kind.is_suspendable() && scope.covers(kind, request)? => {
                webhook::validate(kind, request, &scope)
            }
            _ => Ok(Verdict::accept()),
        }
    }
}

#[test]
fn metadata_is_current() {
    use shared::kueue::declare::{Registration, keep_current};

    keep_current(env!("CARGO_MANIFEST_DIR"), |framework| {
        framework.suspend().map(|_| Registration::unless_left_out(framework, &["CREATE", "UPDATE"]))
    })
    .unwrap();
}
