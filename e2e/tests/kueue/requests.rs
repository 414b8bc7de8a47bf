//! Requests for Kueue's webhooks: sound objects of each kind, with faults and edits thrown in.

use anyhow::Result;
use batchwarden_e2e::ControlPlane;
use batchwarden_e2e::dice::Dice;
use batchwarden_e2e::jobs::{JobKind, Pods};
use batchwarden_e2e::objects::{text, with};
use batchwarden_e2e::queues;
use json_patch::merge;
use serde_json::{Map, Value, json};

/// The first has no default queue, and Kueue does not manage the last.
pub const NAMESPACES: [&str; 3] = ["plain", "defaulted", "unmanaged"];

const RUNTIMES: i64 = 12;

pub struct Generator<'a> {
    dice: &'a Dice,
    owners: Vec<Value>,
}

/// Kueue's labels or annotations. A key without a value is left out.
fn keys<const N: usize>(entries: [(&str, Option<&str>); N]) -> Value {
    let given = entries
        .into_iter()
        .filter_map(|(key, value)| Some((format!("kueue.x-k8s.io/{key}"), value?)));
    given.collect()
}

/// The merge patch that sets the value at a JSON pointer, which must lead through maps only.
fn at(pointer: &str, value: Value) -> Value {
    pointer.rsplit('/').filter(|key| !key.is_empty()).fold(value, |value, key| json!({key: value}))
}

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

    /// Each possible fault has a chance of `faults` percent.
    fn object(&self, kind: &JobKind, faults: u32) -> Value {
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

    fn pods(&self, faults: u32) -> Pods {
        let template =
            json!({"metadata": {"annotations": self.topology(faults)}, "spec": self.pod_spec()});
        Pods { template, count: self.dice.between(1, 4) }
    }

    fn topology(&self, faults: u32) -> Value {
        let dice = self.dice;
        let layers = r#"[{"topology": "block", "size": 2}, {"topology": "rack", "size": 1}]"#;
        if dice.percent(faults) {
            return keys([
                ("podset-required-topology", dice.maybe(40, ["rack", "a rack"])),
                ("podset-preferred-topology", dice.maybe(30, ["rack", ""])),
                ("podset-unconstrained-topology", dice.maybe(30, ["true", "yes"])),
                ("podset-slice-required-topology", dice.maybe(40, ["rack"])),
                ("podset-slice-size", dice.maybe(40, ["0", "2", "9", "two"])),
                ("podset-slice-required-topology-constraints", dice.maybe(20, [layers, "[]", "{"])),
                ("podset-group-name", dice.maybe(20, ["ring", "7"])),
            ]);
        }
        match dice.between(0, 9) {
            0 => keys([("podset-required-topology", Some("rack"))]),
            1 => keys([("podset-unconstrained-topology", Some("true"))]),
            2 => keys([
                ("podset-slice-required-topology", Some("rack")),
                ("podset-slice-size", dice.maybe(100, ["1", "1", "2"])),
            ]),
            _ => json!({}),
        }
    }

    /// With the fields that make a Pod's shape.
    fn pod_spec(&self) -> Value {
        let dice = self.dice;
        let container = |name: &str| {
            let requests = json!({"cpu": dice.maybe(70, ["1", "500m", "0.5", "1.500", "2e3", "1200m"]),
                                  "memory": dice.maybe(50, ["1Gi", "1024Mi", "1.5Gi", "1G", "1000k", "100"])});
            let ports =
                dice.maybe(30, [json!([{"containerPort": 80, "name": "web", "protocol": "TCP"}])]);
            json!({"name": name, "image": "app:1", "resources": {"requests": requests}, "ports": ports})
        };
        let requirement = json!({"values": ["a", "b"], "operator": "In", "key": "zone"});
        let term = json!({"topologyKey": "zone", "namespaces": ["a"], "labelSelector": {"matchExpressions": [requirement], "matchLabels": {"b": "1", "a": "2"}}});
        let affinities = [
            json!({"nodeAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": {"nodeSelectorTerms": [{"matchExpressions": [requirement]}]},
                                    "preferredDuringSchedulingIgnoredDuringExecution": [{"preference": {"matchFields": [requirement]}, "weight": 3}]}}),
            json!({"podAntiAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": [term]},
                   "podAffinity": {"preferredDuringSchedulingIgnoredDuringExecution": [{"podAffinityTerm": term, "weight": 1}]}}),
            json!({}),
        ];
        let spread = json!([{"whenUnsatisfiable": "DoNotSchedule", "topologyKey": "zone", "maxSkew": 1, "minDomains": 2, "labelSelector": {}}]);
        let mut spec = json!({"containers": [without_nulls(container("node"))]});
        let optional = json!({
            "initContainers": dice.percent(20).then(|| [without_nulls(container("setup"))]),
            "nodeSelector": dice.maybe(25, [json!({"zone": "a", "arch": "arm"})]),
            "affinity": dice.maybe(25, affinities),
            "tolerations": dice.maybe(25, [json!([{"effect": "NoExecute", "key": "gpu", "operator": "Exists", "tolerationSeconds": 0}]), json!([{"value": "a", "key": "b"}])]),
            "topologySpreadConstraints": dice.maybe(10, [spread]),
            "priority": dice.maybe(20, [0, 100]),
            "runtimeClassName": dice.maybe(10, ["kata"]),
            "overhead": dice.maybe(10, [json!({"cpu": "0.25"})]),
            "resources": dice.maybe(10, [json!({"requests": {"cpu": "4"}}), json!({"limits": {"cpu": "4"}})]),
            "resourceClaims": dice.maybe(10, [json!([{"resourceClaimTemplateName": "gpu", "name": "gpu"}])]),
            "schedulingGates": dice.maybe(20, [json!([{"name": "kueue.x-k8s.io/elastic-job"}]), json!([{"name": "a.io/x"}])]),
        });
        merge(&mut spec, &optional);
        spec
    }

    /// What only this kind has.
    fn add_particulars(&self, kind: &JobKind, job: &mut Value, faults: u32) {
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

const MANAGERS: [&str; 7] = [
    "a.io/other",
    "jobset.sigs.k8s.io/jobset-controller",
    "kubeflow.org/training-operator",
    "kubernetes.io/job-controller",
    "ray.io/kuberay-operator",
    "trainer.kubeflow.org/trainjob-controller",
    "workload.codeflare.dev/appwrapper-controller",
];

fn without_nulls(value: Value) -> Value {
    with(&json!({}), value)
}

/// Each keeps to the CRD's schema, which an API server checks before any webhook.
pub fn cohort(dice: &Dice) -> (Value, Option<Value>) {
    let one = || {
        let group = |index: i64| {
            let resource = dice
                .maybe(6, ["cpu", "not a name"])
                .map_or(format!("a.io/r{index}"), str::to_owned);
            let quota = without_nulls(json!({
                "name": dice.maybe(5, ["memory"]).unwrap_or(&resource),
                "nominalQuota": dice.maybe(6, ["-1"]).unwrap_or("8"),
                "borrowingLimit": dice.maybe(25, ["0", "4", "4", "-1"]),
                "lendingLimit": dice.maybe(25, ["0", "12", "12", "-1"]),
            }));
            let flavor = format!("flavor-{}", if dice.percent(8) { 0 } else { index });
            json!({"coveredResources": [resource], "flavors": [{"name": flavor, "resources": [quota]}]})
        };
        let spec = json!({
            "parentName": dice.maybe(65, ["campus"]),
            "fairSharing": {"weight": dice.maybe(40, ["0", "2", "500m", "-1", "1n", "2n"])},
            "resourceGroups": (0..dice.between(0, 3)).map(group).collect::<Value>(),
        });
        queues::object("Cohort", "lab", without_nulls(spec))
    };
    (one(), dice.percent(40).then(one))
}
