//! Job and MPIJob, as far as Kueue's rules read them.

use crate::json::{Json, Malformed, StringMap, Text};
use crate::{ObjectMeta, Request, view};

pub const QUEUE_NAME: &str = "kueue.x-k8s.io/queue-name";
/// Puts an MPIJob's launcher and workers in one topology domain.
pub const POD_SET_GROUP: &str = "kueue.x-k8s.io/podset-group-name";
/// Kueue sets this on a Job that it has begun to stop, but whose template it has yet to restore.
const STOPPING: &str = "kueue.x-k8s.io/stopping";

#[derive(Clone, Copy)]
pub enum JobKind {
    Batch,
    Mpi,
}

pub struct Job<'a> {
    pub metadata: ObjectMeta<'a>,
    pub spec: Spec<'a>,
}

pub enum Spec<'a> {
    Batch(BatchSpec<'a>),
    Mpi(MpiSpec<'a>),
}

view! {
    pub struct BatchSpec<'a> {
        suspend: bool = "suspend",
        managed_by: Option<Text<'a>> = "managedBy",
        parallelism: Option<i32> = "parallelism",
        completions: Option<i32> = "completions",
        completion_mode: Option<Text<'a>> = "completionMode",
        template: PodTemplate<'a> = "template",
    }

    pub struct MpiSpec<'a> {
        run_policy: RunPolicy<'a> = "runPolicy",
        run_launcher_as_worker: bool = "runLauncherAsWorker",
        roles: MpiRoles<'a> = "mpiReplicaSpecs",
    }

    pub struct RunPolicy<'a> {
        suspend: bool = "suspend",
        managed_by: Option<Text<'a>> = "managedBy",
    }

    pub struct MpiRoles<'a> {
        launcher: Option<MpiRole<'a>> = "Launcher",
        worker: Option<MpiRole<'a>> = "Worker",
    }

    pub struct MpiRole<'a> {
        replicas: Option<i32> = "replicas",
        template: PodTemplate<'a> = "template",
    }

    pub struct PodTemplate<'a> {
        metadata: TemplateMeta<'a> = "metadata",
        spec: Json<'a> = "spec",
    }

    pub struct TemplateMeta<'a> {
        annotations: StringMap<'a> = "annotations",
    }
}

impl JobKind {
    /// The version counts: `kubeflow.org/v1` has another operator's MPIJob, which Kueue ignores.
    pub(super) fn of(request: &Request<'_>) -> Option<Self> {
        match &*request.kind.version {
            "v1" if request.is_for("batch", "Job") => Some(Self::Batch),
            "v2beta1" if request.is_for("kubeflow.org", "MPIJob") => Some(Self::Mpi),
            _ => None,
        }
    }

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

    pub fn annotation(&self, key: &str) -> Option<&str> {
        self.metadata.annotations.get(key)
    }

    pub fn is_elastic(&self) -> bool {
        super::is_elastic(&self.metadata.annotations)
    }

    pub fn is_suspended(&self) -> bool {
        match &self.spec {
            Spec::Batch(spec) => spec.suspend && self.annotation(STOPPING) != Some("true"),
            Spec::Mpi(spec) => spec.run_policy.suspend,
        }
    }
}
