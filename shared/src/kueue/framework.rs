//! What describes a kind that Kueue manages. Each file of [`super::kinds`] gives one such description.

use super::keys::{QUEUE_NAME, is_elastic};
use super::pod_set::PodSet;
use crate::json::{Draft, FromJson, Json, Malformed};
use crate::kube::field::FieldErrors;
use crate::kube::revision::Revision;
use crate::{Denial, ObjectMeta};

/// The fixed facts about a kind.
pub struct Framework {
    /// Its name in the `integrations.frameworks` of Kueue's configuration.
    pub name: &'static str,
    /// The one version that Kueue manages.
    pub api_version: &'static str,
    /// Such as `Job`.
    pub kind: &'static str,
    /// The plural, such as `jobs`.
    pub resource: &'static str,
    /// The field by which Kueue holds a job back.
    pub suspend: &'static [&'static str],
    /// The field that names the job's controller, and the name of the kind's own.
    pub managed_by: (&'static [&'static str], &'static str),
    /// Whether a job may change size while it runs.
    pub may_be_elastic: bool,
}

/// The `spec` of a kind, and what Kueue does with that kind alone.
pub trait JobSpec<'a>: FromJson<'a> {
    /// The fixed facts.
    const FRAMEWORK: &'static Framework;

    /// What must get quota at once for the job to start.
    fn pod_sets(&self, job: &JobObject<'a>) -> Result<Vec<PodSet<'a>>, Denial>;

    /// Whether Kueue counts the job as held back.
    fn is_suspended(job: &JobObject<'a>) -> Result<bool, Malformed> {
        job.json.at(Self::FRAMEWORK.suspend)?.read()
    }

    /// What Kueue's mutator does to this kind, beside queueing and suspending it.
    fn set_defaults(&self, _job: &JobObject<'a>, _draft: &mut Draft<'a>) -> Result<(), Malformed> {
        Ok(())
    }

    /// All that Kueue's validator asks of this kind.
    fn validate(
        spec: Revision<&Self>,
        review: &Review<'_, 'a>,
        errors: &mut FieldErrors,
    ) -> Result<(), Denial>;
}

/// What jobs of all kinds have in common.
pub struct JobObject<'a> {
    /// Its kind.
    pub framework: &'static Framework,
    /// The whole object.
    pub json: Json<'a>,
    /// Its metadata.
    pub metadata: ObjectMeta<'a>,
    /// As [`JobSpec::is_suspended`] says.
    pub is_suspended: bool,
}

/// A job under validation.
pub struct Review<'r, 'a> {
    /// The job and, on UPDATE, what it was.
    pub job: Revision<&'r JobObject<'a>>,
}

impl Framework {
    /// The API group and the version.
    pub fn group_version(&self) -> (&'static str, &'static str) {
        self.api_version.split_once('/').unwrap_or(("", self.api_version))
    }
}

impl JobObject<'_> {
    /// An absent label reads as empty.
    pub fn label(&self, key: &str) -> &str {
        self.metadata.labels.get(key).unwrap_or_default()
    }

    /// One of the job's own annotations.
    pub fn annotation(&self, key: &str) -> Option<&str> {
        self.metadata.annotations.get(key)
    }

    /// Whether it names a queue.
    pub fn is_queued(&self) -> bool {
        !self.label(QUEUE_NAME).is_empty()
    }

    /// Whether it asks to change size while it runs.
    pub fn is_elastic(&self) -> bool {
        is_elastic(&self.metadata.annotations)
    }
}
