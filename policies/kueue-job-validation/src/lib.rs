//! Kueue's rules for the labels and annotations of a Job or MPIJob.

mod boolean;
mod elastic;
mod labels;
mod parallelism;
mod topology;

use schemars::JsonSchema;
use serde::Deserialize;
use shared::field::{FieldErrors, Path};
use shared::kueue::gates;
use shared::kueue::settings::JobSettings;
use shared::settings::SettingsError;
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
        let Some(kind) = self.0.job_kind(request) else { return Ok(Verdict::accept()) };
        let (new, old) = match request.change()? {
            Change::Create(new) => (kind.read(new)?, None),
            Change::Update { old, new } => (kind.read(new)?, Some(kind.read(old)?)),
            Change::Other => return Ok(Verdict::accept()),
        };
        let old = old.as_ref();

        let mut errors = FieldErrors::default();
        labels::check(&new, old, &mut errors);
        elastic::check(&new, old, &mut errors);
        gates::check(
            &new.metadata.annotations,
            old.map(|old| &old.metadata.annotations),
            &mut errors,
        );
        parallelism::check(&new, old, &mut errors);
        topology::check(&new, &mut errors);
        // Last, since its lookup is wasted on a job that is refused anyway.
        if let Some(old) = old
            && errors.count() == 0
        {
            labels::check_queue_kept(&new, old, &request.namespace, &mut errors)?;
        }
        Ok(errors.into_verdict())
    }
}

fn label_path(key: &str) -> Path {
    Path::new("metadata.labels").key(key)
}

fn annotation_path(key: &str) -> Path {
    Path::new("metadata.annotations").key(key)
}
