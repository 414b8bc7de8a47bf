//! Makes some of the requests updates: a stored job, and edits to it.

use batchwarden_e2e::jobs::JobKind;
use json_patch::merge;
use serde_json::{Map, Value, json};

use super::generator::{Generator, at};

impl Generator<'_> {
    /// The object and, for an update, what it was.
    pub fn job(&self, kind: &JobKind) -> (Value, Option<Value>) {
        let dice = self.dice;
        if dice.percent(55) {
            return (self.object(kind, 13), None);
        }
        let mut old = self.object(kind, 3);
        merge(&mut old, &self.state(kind));
        merge(&mut old, &json!({"metadata": {"uid": "00000000-0000-4000-8000-000000000000"}}));
        let mut new = old.clone();
        for _ in 0..dice.between(1, 4) {
            self.edit(kind, &mut new);
        }
        (new, Some(old))
    }

    /// Waiting or running.
    fn state(&self, kind: &JobKind) -> Value {
        let is_waiting = self.dice.percent(50);
        match kind.kind {
            "Pod" => {
                let gates = is_waiting.then(|| json!([{"name": "kueue.x-k8s.io/admission"}]));
                json!({"spec": {"schedulingGates": gates}, "status": {"phase": self.dice.pick(["Pending", "Running", "Running", "Failed"])}})
            }
            _ if kind.suspend.is_empty() => {
                json!({"status": {"readyReplicas": i32::from(!is_waiting), "replicas": self.dice.between(0, 1)}})
            }
            _ => at(kind.suspend, is_waiting.into()),
        }
    }

    fn edit(&self, kind: &JobKind, job: &mut Value) {
        let dice = self.dice;
        let one_key = |map: &str, key: &str, value: Option<&str>| json!({"metadata": {map: {format!("kueue.x-k8s.io/{key}"): value}}});
        let patch = match dice.between(0, 11) {
            0..=2 => one_key("labels", "queue-name", dice.maybe(60, ["gpu", "remote", "GPU"])),
            3 => one_key("labels", "priority-class", dice.maybe(60, ["high", "top"])),
            4 => one_key(
                "labels",
                dice.pick(["max-exec-time-seconds", "prebuilt-workload-name"]),
                dice.maybe(70, ["60", "0", "A"]),
            ),
            5 => one_key(
                "annotations",
                "admission-gated-by",
                dice.maybe(70, ["a.io/x", "c.io/z", "gate"]),
            ),
            6 => one_key("annotations", "elastic-job", dice.maybe(60, ["true"])),
            7 => self.state(kind),
            _ => return self.edit_spec(kind, job),
        };
        merge(job, &patch);
    }

    fn edit_spec(&self, kind: &JobKind, job: &mut Value) {
        let dice = self.dice;
        let reshaped = || {
            let fresh = self.pod_spec();
            let fields: Vec<_> = fresh.as_object().into_iter().flat_map(Map::keys).collect();
            let field = *dice.pick_from(&fields);
            json!({"spec": {field: fresh[field]}})
        };
        let patch = match (kind.kind, dice.percent(50)) {
            ("Pod", true) => {
                json!({"metadata": {"annotations": {"kueue.x-k8s.io/retriable-in-group": null}}})
            }
            ("Job", true) => json!({"spec": {"parallelism": dice.between(1, 4)}}),
            ("Deployment" | "StatefulSet", true) => json!({"spec": {"template": reshaped()}}),
            ("LeaderWorkerSet", true) => {
                let change = dice.pick([
                    json!({"size": 7}),
                    json!({"leaderTemplate": null}),
                    json!({"workerTemplate": reshaped()}),
                ]);
                json!({"spec": {"leaderWorkerTemplate": change}})
            }
            ("Deployment", false) => {
                json!({"metadata": {"labels": {"kueue.x-k8s.io/queue-name": null}}})
            }
            _ => return self.add_particulars(kind, job, 13),
        };
        merge(job, &patch);
    }
}
