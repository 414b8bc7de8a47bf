//! A new job, with the labels, annotations and owners that any kind may have.

use anyhow::Result;
use batchwarden_e2e::ControlPlane;
use batchwarden_e2e::dice::Dice;
use batchwarden_e2e::jobs::JobKind;
use batchwarden_e2e::objects::{text, with};
use json_patch::merge;
use serde_json::{Value, json};

use super::generator::{Generator, at, keys};

/// The first has no default queue, and Kueue does not manage the last.
pub const NAMESPACES: [&str; 3] = ["plain", "defaulted", "unmanaged"];

const RUNTIMES: i64 = 12;

const MANAGERS: [&str; 7] = [
    "a.io/other",
    "jobset.sigs.k8s.io/jobset-controller",
    "kubeflow.org/training-operator",
    "kubernetes.io/job-controller",
    "ray.io/kuberay-operator",
    "trainer.kubeflow.org/trainjob-controller",
    "workload.codeflare.dev/appwrapper-controller",
];

impl<'a> Generator<'a> {
    /// Stores the runtimes that TrainJobs will name.
    pub fn new(dice: &'a Dice, plane: &ControlPlane, owners: Vec<Value>) -> Result<Self> {
        let generator = Self { dice, owners };
        let train_job = JobKind::named("TrainJob").into_iter();
        for (kind, namespace) in train_job.flat_map(|kind| NAMESPACES.map(|name| (kind, name))) {
            for index in 0..RUNTIMES {
                let name = format!("runtime-{index}");
                let built =
                    kind.build(namespace, &name, &generator.pods(20), &[generator.pods(10)]);
                let policy = dice.pick([json!({"numNodes": 3}), json!({"torch": {}}), Value::Null]);
                let runtime =
                    with(&built.runtime.unwrap_or_default(), json!({"spec": {"mlPolicy": policy}}));
                plane.admin.create(&runtime)?.ok()?;
            }
        }
        Ok(generator)
    }

    /// Each possible fault has a chance of `faults` percent.
    pub(super) fn object(&self, kind: &JobKind, faults: u32) -> Value {
        let dice = self.dice;
        let namespace = dice.pick(NAMESPACES);
        let name = format!("runtime-{}", dice.between(0, RUNTIMES));
        let others: Vec<_> = (0..dice.between(0, 3)).map(|_| self.pods(faults)).collect();
        let mut all = [vec![self.pods(faults)], others].concat();
        if dice.percent(15) {
            for pods in all.iter_mut().take(2) {
                let level = dice.pick(["rack", "rack", "rack", "block"]);
                pods.template["metadata"]["annotations"] = keys([
                    ("podset-group-name", Some("ring")),
                    ("podset-required-topology", Some(level)),
                ]);
            }
        }
        let mut job = kind.build(namespace, &name, &all[0], &all[1..]).job;
        merge(&mut job, &json!({"metadata": self.metadata(faults)}));
        if dice.percent(15) {
            job["metadata"]["ownerReferences"] = json!([self.owner(namespace)]);
        }
        if !kind.suspend.is_empty() {
            merge(&mut job, &at(kind.suspend, json!(dice.maybe(40, [true, false]))));
            let manager =
                kind.suspend.replace("rayClusterConfig/", "").replace("suspend", "managedBy");
            merge(&mut job, &at(&manager, json!(dice.maybe(30, MANAGERS))));
        }
        self.add_particulars(kind, &mut job, faults);
        job
    }

    fn metadata(&self, faults: u32) -> Value {
        let dice = self.dice;
        let queue = dice
            .maybe(faults, ["GPU", "", "a_b"])
            .or(dice.maybe(75, ["gpu", "gpu", "remote", "missing"]));
        let labels = keys([
            ("queue-name", queue),
            ("priority-class", dice.maybe(20, ["high", "low"])),
            (
                "max-exec-time-seconds",
                dice.maybe(faults, ["0", "ten"]).or(dice.maybe(15, ["60", "1"])),
            ),
            (
                "prebuilt-workload-name",
                dice.maybe(faults / 2, ["Made", ""]).or(dice.maybe(8, ["made", "ring"])),
            ),
        ]);
        let annotations = keys([
            ("elastic-job", dice.maybe(faults + 8, ["true", "true", "True", "false"])),
            (
                "admission-gated-by",
                dice.maybe(faults, ["gate", "a.io/x,a.io/x", "a.io/x,"])
                    .or(dice.maybe(15, ["a.io/x", "a.io/x, b.io/y", ""])),
            ),
            ("prebuilt-workload-name", dice.maybe(4, ["made", "Made", ""])),
        ]);
        json!({"labels": labels, "annotations": annotations})
    }

    fn owner(&self, namespace: &str) -> Value {
        let name = self.dice.pick(["free", "queued", "queued", "missing"]);
        let is_it = |owner: &&Value| {
            text(owner, "/metadata/namespace") == namespace && text(owner, "/metadata/name") == name
        };
        let stored = self.owners.iter().find(is_it).filter(|_| self.dice.percent(85));
        let uid = stored.map_or("another", |owner| text(owner, "/metadata/uid"));
        let kind = self.dice.pick(["Job", "Job", "Job", "CronJob"]);
        json!({"apiVersion": "batch/v1", "kind": kind, "name": name, "uid": uid, "controller": self.dice.percent(90)})
    }
}
