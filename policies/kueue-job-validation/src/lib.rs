//! Kueue's rules for the labels and annotations of a Job or MPIJob.

use schemars::JsonSchema;
use serde::Deserialize;
use shared::kube::field::FieldErrors;
use shared::kueue::rules::check_queue_kept;
use shared::kueue::settings::JobSettings;
use shared::policy::settings::SettingsError;
use shared::{Change, Denial, Policy, Request, Verdict};

#[derive(Deserialize, JsonSchema)]
#[serde(transparent)]
struct JobValidation(JobSettings);

shared::export!(JobValidation);

impl Policy for JobValidation {
    fn check_settings(&self) -> Result<(), SettingsError> {
        self.0.check()
    }

    fn admit<'a>(&self, request: &Request<'a>) -> Result<Verdict<'a>, Denial> {
        let Some(kind) = self.0.kind_to_judge(request) else { return Ok(Verdict::accept()) };
        let (new, old) = match request.change()? {
            Change::Create(new) => (kind.read(new)?, None),
            Change::Update { old, new } => (kind.read(new)?, Some(kind.read(old)?)),
            Change::Other => return Ok(Verdict::accept()),
        };

        let mut errors = FieldErrors::default();
        new.validate(old.as_ref(), &mut errors)?;
        // Last, since its lookup is wasted on a job that is refused anyway.
        if let Some(old) = old
            && errors.count() == 0
        {
            check_queue_kept(&new.object, &old.object, &request.namespace, &mut errors)?;
        }
        Ok(errors.into_verdict())
    }
}

#[test]
fn metadata_is_current() {
    shared::kueue::declare::keep_current(env!("CARGO_MANIFEST_DIR"), &["CREATE", "UPDATE"])
        .unwrap();
}
