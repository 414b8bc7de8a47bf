//! Kubeflow's TFJob.

use super::kubeflow::{self, TrainingKind, TrainingSpec};
use crate::kueue::framework::{Framework, Keys};

/// Training with TensorFlow.
pub struct Tf;

/// Its spec.
pub type TfSpec<'a> = TrainingSpec<'a, Tf>;

impl TrainingKind for Tf {
    const FRAMEWORK: &'static Framework = &Framework {
        name: "kubeflow.org/tfjob",
        kind: "TFJob",
        resource: "tfjobs",

        ..kubeflow::USUAL
    };
    const REPLICA_SPECS: &'static str = "tfReplicaSpecs";
    const REPLICA_TYPES: Keys = &["Chief", "Master", "PS", "Worker", "Evaluator"];
}
