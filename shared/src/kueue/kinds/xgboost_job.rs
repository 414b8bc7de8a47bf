//! Kubeflow's XGBoostJob.

use super::kubeflow::{self, TrainingKind, TrainingSpec};
use crate::kueue::framework::{Framework, Keys};

/// Training with XGBoost.
pub struct XgBoost;

/// Its spec.
pub type XgBoostSpec<'a> = TrainingSpec<'a, XgBoost>;

impl TrainingKind for XgBoost {
    const FRAMEWORK: &'static Framework = &Framework {
        name: "kubeflow.org/xgboostjob",
        kind: "XGBoostJob",
        resource: "xgboostjobs",

        ..kubeflow::USUAL
    };
    const REPLICA_SPECS: &'static str = "xgbReplicaSpecs";
    const REPLICA_TYPES: Keys = &["Master", "Worker"];
}
