//! Kubeflow's JAXJob.

use super::kubeflow::{self, TrainingKind, TrainingSpec};
use crate::kueue::framework::{Framework, Keys};

/// Training with JAX.
pub struct Jax;

/// Its spec.
pub type JaxSpec<'a> = TrainingSpec<'a, Jax>;

impl TrainingKind for Jax {
    const FRAMEWORK: &'static Framework = &Framework {
        name: "kubeflow.org/jaxjob",
        kind: "JAXJob",
        resource: "jaxjobs",
        may_be_prebuilt: false,
        ..kubeflow::USUAL
    };
    const REPLICA_SPECS: &'static str = "jaxReplicaSpecs";
    const REPLICA_TYPES: Keys = &["Worker"];
}
