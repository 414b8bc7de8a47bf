//! Kubeflow's PaddleJob.

use super::kubeflow::{self, TrainingKind, TrainingSpec};
use crate::kueue::framework::{Framework, Keys};

/// Training with PaddlePaddle.
pub struct Paddle;

/// Its spec.
pub type PaddleSpec<'a> = TrainingSpec<'a, Paddle>;

impl TrainingKind for Paddle {
    const FRAMEWORK: &'static Framework = &Framework {
        name: "kubeflow.org/paddlejob",
        kind: "PaddleJob",
        resource: "paddlejobs",

        ..kubeflow::USUAL
    };
    const REPLICA_SPECS: &'static str = "paddleReplicaSpecs";
    const REPLICA_TYPES: Keys = &["Master", "Worker"];
}
