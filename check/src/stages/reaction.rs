//! What Kubernetes' own controllers create for a workload, and when.

use harness::review::GroupVersionKind;
use json_patch::merge;
use serde_json::{Value, json};

use crate::api_server::defaults::NAME_SUFFIX;
use crate::kinds::workload::WorkloadKind;

const JOB_CONTROLLER: &str = "kubernetes.io/job-controller";

/// What a controller does about a write.
pub enum Reaction {
    Nothing,
    /// A Job's `managedBy`. Kubernetes creates no Pods for such a Job.
    LeftTo(String),
    /// The workload's ReplicaSet exists, and only grows.
    Scales(Value),
    /// One object stands for all that come from the same template.
    Creates {
        object: Value,
        controller: &'static str,
        /// What must happen first.
        once: Option<&'static str>,
    },
}

/// `old` is the object before an UPDATE.
pub fn reaction(parent: &Value, old: Option<&Value>) -> Reaction {
    let workload = GroupVersionKind::of(parent).as_ref().and_then(WorkloadKind::of);
    workload.and_then(|workload| workload.reaction(parent, old)).unwrap_or(Reaction::Nothing)
}

impl WorkloadKind {
    fn controller(self) -> &'static str {
        match self {
            Self::CronJob => "cronjob-controller",
            Self::DaemonSet => "daemon-set-controller",
            Self::Deployment => "deployment-controller",
            Self::Job => "job-controller",
            Self::ReplicaSet => "replicaset-controller",
            Self::ReplicationController => "replication-controller",
            Self::StatefulSet => "statefulset-controller",
        }
    }

    fn template(self, object: &Value) -> Option<&Value> {
        object.pointer(self.templates().first()?).filter(|template| template.is_object())
    }

    /// How many Pods it wants at a time.
    fn size(self, object: &Value) -> i64 {
        let number = |pointer| object.pointer(pointer).and_then(Value::as_i64);
        match self {
            Self::Job => number("/spec/parallelism")
                .unwrap_or(1)
                .min(number("/spec/completions").unwrap_or(i64::MAX)),
            _ => number("/spec/replicas").unwrap_or(1),
        }
    }

    /// What its controller waits for, if it creates nothing for now.
    fn awaits(self, object: &Value) -> Option<&'static str> {
        let is_set = |pointer| object.pointer(pointer) == Some(&Value::Bool(true));
        match self {
            Self::CronJob => is_set("/spec/suspend").then_some("the CronJob is resumed"),
            // Its ReplicaSet is created even for no replicas.
            Self::Deployment => is_set("/spec/paused").then_some("the Deployment is resumed"),
            Self::Job if is_set("/spec/suspend") => Some("the Job is resumed"),
            _ => (self.size(object) == 0).then_some("it is scaled up"),
        }
    }

    /// Whether a new template takes effect without anybody deleting a Pod.
    fn rolls_out(self, object: &Value) -> bool {
        let strategy = object.pointer("/spec/updateStrategy/type");
        !matches!(self, Self::Job | Self::ReplicaSet | Self::ReplicationController)
            && strategy.is_none_or(|strategy| strategy != "OnDelete")
    }

    fn reaction(self, parent: &Value, old: Option<&Value>) -> Option<Reaction> {
        let mut once = self.awaits(parent);
        if let Some(old) = old {
            let is_edited = self.template(old) != self.template(parent);
            let grows = self.size(parent) > self.size(old);
            let starts = once.is_none() && self.awaits(old).is_some();
            match (is_edited, grows, starts) {
                (false, false, false) => return None,
                (false, true, false) if self == Self::Deployment => {
                    return self.child(parent).map(Reaction::Scales);
                }
                (true, false, false) if !self.rolls_out(parent) => {
                    once = once.or(Some("a Pod is replaced"));
                }
                _ => {}
            }
        }
        let manager = parent.pointer("/spec/managedBy").and_then(Value::as_str);
        Some(match manager.filter(|manager| self == Self::Job && *manager != JOB_CONTROLLER) {
            Some(manager) => Reaction::LeftTo(manager.to_owned()),
            None => Reaction::Creates {
                object: self.child(parent)?,
                controller: self.controller(),
                once,
            },
        })
    }

    fn child(self, parent: &Value) -> Option<Value> {
        let template = self.template(parent)?;
        let name = parent.pointer("/metadata/name")?.as_str()?;
        let owner = json!({"apiVersion": parent.get("apiVersion"), "kind": parent.get("kind"), "name": name,
                           "uid": parent.pointer("/metadata/uid"), "controller": true, "blockOwnerDeletion": true});
        let common = json!({"apiVersion": "v1", "kind": "Pod", "spec": template.get("spec"), "metadata": {
            "namespace": parent.pointer("/metadata/namespace"),
            "labels": template.pointer("/metadata/labels"),
            "annotations": template.pointer("/metadata/annotations"),
            "ownerReferences": [owner],
        }});
        let (prefix, hashed) = (format!("{name}-"), format!("{name}-{NAME_SUFFIX}"));
        let revision = json!({"controller-revision-hash": NAME_SUFFIX});
        let particular = match self {
            Self::CronJob => {
                json!({"apiVersion": "batch/v1", "kind": "Job", "metadata": {"name": hashed}})
            }
            Self::Deployment => return replica_set(parent, template, &common, &hashed),
            Self::StatefulSet => {
                json!({"metadata": {"name": format!("{name}-0"), "labels": revision}})
            }
            Self::DaemonSet => json!({"metadata": {"generateName": prefix, "labels": revision}}),
            Self::Job | Self::ReplicaSet | Self::ReplicationController => {
                json!({"metadata": {"generateName": prefix}})
            }
        };
        Some(merged([&common, &particular]))
    }
}

fn replica_set(deployment: &Value, template: &Value, pod: &Value, name: &str) -> Option<Value> {
    let hash = json!({"pod-template-hash": NAME_SUFFIX});
    let copied = json!({
        "metadata": merged([pod.get("metadata")?, &json!({"annotations": null})]),
        "spec": {"replicas": WorkloadKind::Deployment.size(deployment),
                 "selector": deployment.pointer("/spec/selector"), "template": template},
    });
    let own = json!({
        "apiVersion": "apps/v1", "kind": "ReplicaSet",
        "metadata": {"name": name, "labels": hash, "annotations": deployment.pointer("/metadata/annotations")},
        "spec": {"selector": {"matchLabels": hash}, "template": {"metadata": {"labels": hash}}},
    });
    Some(merged([&copied, &own]))
}

/// The layers on top of one another, without their nulls.
fn merged(layers: [&Value; 2]) -> Value {
    let mut all = json!({});
    layers.into_iter().for_each(|layer| merge(&mut all, layer));
    all
}
