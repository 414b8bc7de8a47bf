//! Kueue's defaults for a new Job or MPIJob: its queue, suspension, MultiKueue and Pod templates.

mod multikueue;
mod namespace;
mod owners;

use schemars::JsonSchema;
use serde::Deserialize;
use shared::json::Draft;
use shared::kueue::cluster::{DEFAULT_QUEUE, OpenQueue, open_queue};
use shared::kueue::framework::JobObject;
use shared::kueue::integrations::Support;
use shared::kueue::keys::QUEUE_NAME;
use shared::kueue::settings::JobSettings;
use shared::policy::settings::SettingsError;
use shared::{Change, Denial, Policy, Request, Verdict};

use crate::namespace::Namespace;

#[derive(Deserialize, JsonSchema)]
#[serde(transparent)]
struct JobDefaults(JobSettings);

shared::export!(JobDefaults);

impl Policy for JobDefaults {
    fn check_settings(&self) -> Result<(), SettingsError> {
        self.0.check()
    }

    fn admit<'a>(&self, request: &Request<'a>) -> Result<Verdict<'a>, Denial> {
        let Some(kind) = self.0.kind_to_judge(request) else { return Ok(Verdict::accept()) };
        let Change::Create(object) = request.change()? else { return Ok(Verdict::accept()) };
        let generic = kind.read(object)?;
        let job = &generic.object;
        let mut namespace = Namespace::new(&request.namespace, &self.0);
        let mut draft = Draft::of(object);

        let default_queue = self.default_queue(job, &mut namespace)?;
        if default_queue.is_some() {
            draft.set(&["metadata", "labels", QUEUE_NAME], DEFAULT_QUEUE)?;
        }
        let is_queued = default_queue.is_some() || job.is_queued();
        let suspend = job.framework.suspend;
        if self.must_wait(job, is_queued, &mut namespace)? && !object.at(suspend)?.read::<bool>()? {
            draft.set(suspend, true)?;
        }
        multikueue::hand_over(job, namespace.name, default_queue, &mut draft)?;
        generic.set_defaults(&mut draft)?;
        Ok(Verdict::mutate(draft))
    }
}

impl JobDefaults {
    /// The namespace's default queue, if the job is to join it.
    fn default_queue(
        &self,
        job: &JobObject<'_>,
        namespace: &mut Namespace<'_>,
    ) -> Result<Option<OpenQueue>, Denial> {
        let owner_takes_the_queue = job.metadata.controller().is_some_and(|owner| {
            self.0.integrations.support(&owner.api_version, &owner.kind) == Support::Enabled
        });
        if job.is_queued() || owner_takes_the_queue || namespace.is_known_unmanaged() {
            return Ok(None);
        }
        match open_queue(namespace.name, DEFAULT_QUEUE)? {
            Some(queue) if namespace.is_managed()? => Ok(Some(queue)),
            _ => Ok(None),
        }
    }

    /// Whether the job must wait for Kueue to admit it. Its owners are read even if it has no
    /// queue, because Kueue refuses any job whose owners it cannot follow.
    fn must_wait(
        &self,
        job: &JobObject<'_>,
        is_queued: bool,
        namespace: &mut Namespace<'_>,
    ) -> Result<bool, Denial> {
        if job.metadata.deletion_timestamp.is_some()
            || owners::any_is_managed(&job.metadata, namespace.name, &self.0)?
        {
            return Ok(false);
        }
        Ok(is_queued || (self.0.manage_jobs_without_queue_name && namespace.is_managed()?))
    }
}

#[test]
fn metadata_is_current() {
    shared::kueue::declare::keep_current(env!("CARGO_MANIFEST_DIR"), &["CREATE"]).unwrap();
}
