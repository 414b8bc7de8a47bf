//! Job and MPIJob as two typed views, for a policy that needs no other kind. [`super::kinds`] has them all.

use super::framework::{Framework, JobSpec};
use super::keys::is_elastic;
pub use super::keys::{POD_SET_GROUP, QUEUE_NAME};
pub use super::kinds::batch_job::BatchSpec;
use super::kinds::batch_job::is_stopping;
pub use super::kinds::mpi_job::{MpiRole, MpiRoles, MpiSpec, RunPolicy};
pub use super::pod_set::{PodTemplate, TemplateMeta};
use crate::ObjectMeta;
use crate::json::{Json, Malformed};

/// One of the two kinds.
#[derive(Clone, Copy)]
pub enum JobKind {
    /// A `batch/v1` Job.
    Batch,
    /// A `kubeflow.org/v2beta1` MPIJob.
    Mpi,
}

/// A job of either kind.
pub struct Job<'a> {
    /// Its metadata.
    pub metadata: ObjectMeta<'a>,
    /// Its spec.
    pub spec: Spec<'a>,
}

/// The spec of either kind.
pub enum Spec<'a> {
    /// A Job's.
    Batch(BatchSpec<'a>),
    /// An MPIJob's.
    Mpi(MpiSpec<'a>),
}

impl JobKind {
    pub(super) fn of(framework: &Framework) -> Option<Self> {
        let kinds = [(BatchSpec::FRAMEWORK, Self::Batch), (MpiSpec::FRAMEWORK, Self::Mpi)];
        kinds.iter().find(|(own, _)| own.name == framework.name).map(|(_, kind)| *kind)
    }

    /// Reads an object of this kind.
    pub fn read(self, object: Json<'_>) -> Result<Job<'_>, Malformed> {
        let [metadata, spec] = object.pick(["metadata", "spec"])?;
        Ok(Job {
            metadata: metadata.read()?,
            spec: match self {
                Self::Batch => Spec::Batch(spec.read()?),
                Self::Mpi => Spec::Mpi(spec.read()?),
            },
        })
    }
}

impl Job<'_> {
    /// An absent label reads as empty.
    pub fn label(&self, key: &str) -> &str {
        self.metadata.labels.get(key).unwrap_or_default()
    }

    /// One of the job's own annotations.
    pub fn annotation(&self, key: &str) -> Option<&str> {
        self.metadata.annotations.get(key)
    }

    /// Whether it asks to change size while it runs.
    pub fn is_elastic(&self) -> bool {
        is_elastic(&self.metadata.annotations)
    }

    /// Whether Kueue counts it as held back.
    pub fn is_suspended(&self) -> bool {
        match &self.spec {
            Spec::Batch(spec) => spec.suspend && !is_stopping(&self.metadata),
            Spec::Mpi(spec) => spec.run_policy.suspend,
        }
    }
}
