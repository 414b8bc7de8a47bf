//! The fields that only one kind has.

use batchwarden_e2e::jobs::JobKind;
use batchwarden_e2e::objects::with;
use json_patch::merge;
use serde_json::{Value, json};

use super::generator::{Generator, keys};

impl Generator<'_> {
    pub(super) fn add_particulars(&self, kind: &JobKind, job: &mut Value, faults: u32) {
        let dice = self.dice;
        let annotations = |entries: Value| json!({"metadata": {"annotations": entries}});
        let patch = match kind.kind {
            "Job" => with(
                &annotations(keys([
                    ("job-min-parallelism", dice.maybe(20, ["1", "1", "2", "0"])),
                    ("job-completions-equal-parallelism", dice.maybe(15, ["true", "false", "yes"])),
                ])),
                json!({"spec": {"completionMode": dice.maybe(70, ["Indexed"])}}),
            ),
            "MPIJob" => json!({"spec": {"runLauncherAsWorker": dice.percent(40)}}),
            "TFJob" => {
                json!({"spec": {"tfReplicaSpecs": {"Unknown": {"template": self.pods(50).template}}}})
            }
            "RayCluster" => return self.vary_ray_cluster(&mut job["spec"], faults),
            "RayService" => {
                return self.vary_ray_cluster(&mut job["spec"]["rayClusterConfig"], faults);
            }
            "RayJob" => {
                self.vary_ray_cluster(&mut job["spec"]["rayClusterSpec"], faults);
                let mut spec = json!({
                    "shutdownAfterJobFinishes": !dice.percent(faults),
                    "submissionMode": dice.pick(["K8sJobMode", "K8sJobMode", "HTTPMode", "SidecarMode"]),
                    "submitterPodTemplate": dice.percent(40).then(|| self.pods(40).template),
                    "clusterSelector": dice.maybe(12, [json!({"ray.io/cluster": "shared"})]),
                });
                if dice.percent(if spec["clusterSelector"].is_null() { 4 } else { 70 }) {
                    spec["rayClusterSpec"] = Value::Null;
                }
                json!({"spec": spec})
            }
            "TrainJob" => {
                let template = json!({"spec": {"template": {"metadata": {"annotations": self.topology(faults * 2)}}}});
                let jobs = json!([{"name": dice.pick(["node", "dataset-initializer", "other"]), "template": template}]);
                let patch = json!({"manager": "a.io/team", "trainingRuntimeSpec": {"template": {"spec": {"replicatedJobs": jobs}}}});
                json!({"spec": {"runtimePatches": dice.maybe(50, [[patch]]), "trainer": {"numNodes": dice.maybe(70, [1, 2, 4])}}})
            }
            "Pod" => self.pod_group(faults),
            "StatefulSet" => {
                let parent =
                    dice.maybe(12, ["statefulset", "leaderworkerset.x-k8s.io/leaderworkerset"]);
                json!({"spec": {"replicas": dice.between(0, 2), "template": annotations(keys([("pod-suspending-parent", parent)]))}})
            }
            "LeaderWorkerSet" => {
                json!({"spec": {"replicas": dice.maybe(faults, [-1, 1_000_001]).unwrap_or(2)}})
            }
            _ => return,
        };
        merge(job, &patch);
    }

    fn vary_ray_cluster(&self, cluster: &mut Value, faults: u32) {
        let dice = self.dice;
        let fault_tolerance = dice.maybe(10, [json!({"redisAddress": "redis"})]);
        merge(
            cluster,
            &json!({"enableInTreeAutoscaling": dice.maybe(faults + 8, [true]), "gcsFaultToleranceOptions": fault_tolerance}),
        );
        if dice.percent(faults / 2) {
            let group = |index| json!({"groupName": format!("group-{index}"), "replicas": 1, "template": self.pods(0).template});
            cluster["workerGroupSpecs"] = (0..dice.between(17, 18)).map(group).collect();
        } else if dice.percent(faults / 2) {
            cluster["workerGroupSpecs"] = json!([{"groupName": "head", "replicas": 1, "template": {"spec": self.pod_spec()}}]);
        }
    }

    fn pod_group(&self, faults: u32) -> Value {
        let dice = self.dice;
        let is_in_group = dice.percent(40);
        let chance = if is_in_group { 100 - faults } else { faults / 2 };
        let labels = keys([
            ("pod-group-name", dice.maybe(chance, ["ring", "ring", "ring", "Ring"])),
            ("managed", dice.maybe(15, ["true", "true", "false"])),
        ]);
        let annotations = keys([
            ("pod-group-total-count", dice.maybe(chance, ["2", "2", "2", "0", "two"])),
            ("pod-group-name", dice.maybe(chance / 6, ["star", "", "Star"])),
            ("retriable-in-group", dice.maybe(30, ["false"])),
            ("pod-suspending-parent", dice.maybe(15, ["deployment", ""])),
            ("role-hash", dice.maybe(10, ["worker"])),
            ("pod-group-pod-index-label", dice.maybe(15, ["rank", "absent"])),
        ]);
        json!({"metadata": {"labels": with(&labels, json!({"rank": "3"})), "annotations": annotations}})
    }
}
