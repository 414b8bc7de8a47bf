//! Which parts of a managed object's spec someone other than a trusted writer may change.

use shared::fleet::WorkloadKind;
use shared::json::{Json, Step, differences};
use shared::kube::field::Path;
use shared::kube::text::Offenders;

/// These annotations choose a container's AppArmor profile.
const APPARMOR_PREFIX: &str = "container.apparmor.security.beta.kubernetes.io/";

#[derive(Clone, Copy)]
pub enum Allowance {
    Nothing,
    Scaling,
    /// Scaling, and where and when the Pods run.
    Scheduling,
    /// What a rollback rewrites.
    Template,
}

impl Allowance {
    /// The changed leaves that this allowance does not cover.
    pub fn refused_changes<'a>(
        self,
        kind: WorkloadKind,
        old_spec: Json<'a>,
        new_spec: Json<'a>,
    ) -> Offenders {
        let mut refused = Offenders::default();
        differences(old_spec, new_spec, &mut |steps| {
            let keys: Vec<&str> = steps.iter().map_while(Step::as_key).collect();
            if !self.covers(kind, &keys) {
                refused.add(|| Path::new("spec").follow(steps).to_string());
            }
        });
        refused
    }

    /// `keys` lead from `spec` to a change, as far as the first list.
    fn covers(self, kind: WorkloadKind, keys: &[&str]) -> bool {
        let is_scaling = matches!(keys, ["replicas" | "suspend" | "parallelism"]);
        match self {
            Self::Nothing => false,
            Self::Scaling => is_scaling,
            Self::Scheduling => is_scaling || is_scheduling(kind, keys),
            Self::Template => matches!(keys, ["template", ..]),
        }
    }

    pub fn remedy(self) -> &'static str {
        match self {
            Self::Nothing | Self::Template => "only a trusted writer may change its spec",
            Self::Scaling => {
                "only a trusted writer may; others may change replicas, suspend and parallelism"
            }
            Self::Scheduling => {
                "only a trusted writer may; a scheduling delegate may scale, and change the Pods' nodeSelector, \
                 tolerations, affinity, schedulingGates, labels and annotations other than AppArmor's"
            }
        }
    }
}

fn is_scheduling(kind: WorkloadKind, keys: &[&str]) -> bool {
    let in_template = match (kind, keys) {
        (WorkloadKind::Pod, in_pod_spec) => return is_placement(in_pod_spec),
        (WorkloadKind::Job, ["completions"]) => return true,
        (WorkloadKind::CronJob, ["jobTemplate", "spec", "template", rest @ ..])
        | (_, ["template", rest @ ..]) => rest,
        _ => return false,
    };
    match in_template {
        ["spec", in_pod_spec @ ..] => is_placement(in_pod_spec),
        ["metadata", "annotations", key, ..] => !key.starts_with(APPARMOR_PREFIX),
        // The managed label itself was compared before.
        ["metadata", "labels" | "annotations", ..] => true,
        _ => false,
    }
}

fn is_placement(in_pod_spec: &[&str]) -> bool {
    matches!(in_pod_spec, ["nodeSelector" | "tolerations" | "affinity" | "schedulingGates", ..])
}
