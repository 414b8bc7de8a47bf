//! What is sent. No scenario says how it should end: the API server is the judge.

use batchwarden_e2e::objects::{self, KUEUE_ACCOUNT, LABEL, QUEUE_LABEL, label, pod_spec, with};
use serde_json::{Value, json};

#[derive(Clone, Copy)]
pub struct User {
    pub name: &'static str,
    pub group: &'static str,
}

const WRITER: User = User { name: "aksService", group: "system:masters" };
const NAMESAKE: User = User { name: "aksService", group: "developers" };
const ADMIN: User = User { name: "root", group: "system:masters" };
const ALICE: User = User { name: "alice", group: "developers" };
const KUEUE: User = User { name: KUEUE_ACCOUNT, group: "system:serviceaccounts" };

pub struct Step {
    pub user: User,
    pub manifest: Value,
}

pub struct Scenario {
    /// Also its name.
    pub namespace: &'static str,
    pub context: Vec<Value>,
    pub create: Step,
    pub update: Option<Step>,
    pub is_client_side: bool,
}

fn create(namespace: &'static str, user: User, manifest: &Value) -> Scenario {
    let mut manifest = manifest.clone();
    manifest["metadata"].as_object_mut().map(|metadata| metadata.shift_remove("namespace"));
    let create = Step { user, manifest };
    Scenario { namespace, context: Vec::new(), create, update: None, is_client_side: false }
}

impl Scenario {
    /// Edits the manifest by a merge patch, and applies it again.
    fn then(self, user: User, edit: Value) -> Self {
        Self { update: Some(Step { user, manifest: with(&self.create.manifest, edit) }), ..self }
    }

    fn beside(self, object: Value) -> Self {
        Self { context: vec![object], ..self }
    }

    fn client_side(self) -> Self {
        Self { is_client_side: true, ..self }
    }
}

fn spec(fields: Value) -> Value {
    json!({"spec": fields})
}

fn template(fields: Value) -> Value {
    spec(json!({"template": fields}))
}

fn queue(name: &str) -> Value {
    json!({"metadata": {"labels": {QUEUE_LABEL: name}}})
}

fn kueue(version: &str, kind: &str, name: &str, spec: Value) -> Value {
    json!({"apiVersion": format!("kueue.x-k8s.io/{version}"), "kind": kind, "metadata": {"name": name}, "spec": spec})
}

pub fn all() -> Vec<Scenario> {
    [creates(), updates(), with_kueue(), with_grove()].into_iter().flatten().collect()
}

fn creates() -> Vec<Scenario> {
    let (job, cron_job) = (objects::job("", "a"), objects::cron_job("", "a"));
    let (deployment, pod) = (objects::deployment("", "a"), objects::pod("", "a"));
    let of_kind = |kind| with(&deployment, json!({"kind": kind}));
    let tolerant = template(spec(json!({"tolerations": [{"operator": "Exists"}]})));
    let managed = || label("managed".into());
    let mut null_label = job.clone();
    null_label["metadata"]["labels"] = json!({LABEL: null});
    vec![
        create("writer-cron-job", WRITER, &cron_job),
        create("user-cron-job", ALICE, &cron_job),
        create("writer-job", WRITER, &job),
        create("user-job", ALICE, &job),
        create("namesake-job", NAMESAKE, &job),
        create("fleet-user-job", ALICE, &job),
        create("fleet-writer-deployment", WRITER, &deployment),
        create(
            "generated-name",
            WRITER,
            &with(&job, json!({"metadata": {"name": null, "generateName": "a-"}})),
        ),
        create("forged-label", ADMIN, &with(&job, managed())),
        create("forged-template-label", ALICE, &with(&job, template(managed()))),
        create("null-label", ALICE, &null_label),
        create("other-value", WRITER, &with(&job, label("mine".into()))),
        create("suspended-user-job", ALICE, &with(&job, spec(json!({"suspend": true})))),
        create("idle-writer-job", WRITER, &with(&job, spec(json!({"parallelism": 0})))),
        create(
            "foreign-manager",
            ALICE,
            &with(&job, spec(json!({"managedBy": "zoo.test/keeper"}))),
        ),
        create("writer-deployment", WRITER, &deployment),
        create("user-deployment", ALICE, &deployment),
        create("empty-writer-deployment", WRITER, &with(&deployment, spec(json!({"replicas": 0})))),
        create("empty-user-deployment", ALICE, &with(&deployment, spec(json!({"replicas": 0})))),
        create("paused-deployment", WRITER, &with(&deployment, spec(json!({"paused": true})))),
        create("writer-replica-set", WRITER, &of_kind("ReplicaSet")),
        create("writer-stateful-set", WRITER, &with(&of_kind("StatefulSet"), template(managed()))),
        create("fleet-stateful-set", ALICE, &of_kind("StatefulSet")),
        create("writer-daemon-set", WRITER, &with(&of_kind("DaemonSet"), tolerant)),
        create("writer-pod", WRITER, &with(&pod, managed())),
        create("fleet-pod", ALICE, &pod),
        create("config-map", ALICE, &with(&objects::named("v1", "ConfigMap", "", "a"), managed())),
    ]
}

fn updates() -> Vec<Scenario> {
    let (job, deployment) = (objects::job("", "a"), objects::deployment("", "a"));
    let suspended = with(&job, spec(json!({"suspend": true})));
    let managed = |namespace| create(namespace, WRITER, &deployment);
    let new_image = || template(spec(pod_spec("app:2")));
    let scale_up = || spec(json!({"replicas": 2}));
    let pin = || template(spec(json!({"nodeSelector": {"gpu": "a100"}})));
    vec![
        managed("writer-rollout").then(WRITER, new_image()),
        managed("user-rollout").then(ALICE, new_image()),
        managed("user-scales").then(ALICE, scale_up()),
        managed("user-applies").then(ALICE, scale_up()).client_side(),
        managed("writer-applies").then(WRITER, new_image()).client_side(),
        managed("user-annotates").then(ALICE, json!({"metadata": {"annotations": {"note": "a"}}})),
        managed("user-alters").then(ALICE, label("mine".into())),
        create("user-strips", WRITER, &with(&deployment, label("managed".into())))
            .then(ALICE, label(Value::Null)),
        create("writer-adopts", ALICE, &deployment).then(WRITER, label("managed".into())),
        create("writer-takes-over", ALICE, &deployment).then(WRITER, new_image()),
        create("user-resumes", WRITER, &suspended).then(ALICE, spec(json!({"suspend": false}))),
        create("user-pins", WRITER, &suspended).then(ALICE, pin()),
        create("kueue-pins", WRITER, &suspended)
            .then(KUEUE, with(&pin(), spec(json!({"suspend": false})))),
    ]
}

fn with_kueue() -> Vec<Scenario> {
    let job = objects::job("", "a");
    let queued = with(&job, queue("gpus"));
    let local_queue = |version, stop_policy| {
        kueue(
            version,
            "LocalQueue",
            "default",
            json!({"clusterQueue": "gpus", "stopPolicy": stop_policy}),
        )
    };
    let cluster_queue = |version, name, quota| {
        let flavors =
            json!([{"name": "a100", "resources": [{"name": "cpu", "nominalQuota": quota}]}]);
        let groups = json!([{"coveredResources": ["cpu"], "flavors": flavors}]);
        kueue(version, "ClusterQueue", name, json!({"resourceGroups": groups}))
    };
    let pod_sets = json!([{"name": "main", "count": 1, "template": spec(pod_spec("app:1"))}]);
    let workload = kueue("v1beta2", "Workload", "a", json!({"podSets": pod_sets}));
    let stray_status = json!({"status": {"reclaimablePods": [{"name": "other", "count": 9}]}});
    vec![
        create("queued-job", WRITER, &queued),
        create("queued-user-job", ALICE, &queued),
        create("queue-in-template", WRITER, &with(&job, template(queue("gpus")))),
        create("bad-queue-name", ALICE, &with(&job, queue("Not_A_Name"))),
        create("default-queue", WRITER, &job).beside(local_queue("v1beta2", "None")),
        create("older-default-queue", ALICE, &job).beside(local_queue("v1beta1", "None")),
        create("stopped-queue", WRITER, &job).beside(local_queue("v1beta2", "Hold")),
        create("waiting-job-moves", WRITER, &queued).then(WRITER, queue("cpus")),
        create("manifest-resumes-job", WRITER, &with(&queued, spec(json!({"suspend": false}))))
            .then(WRITER, queue("cpus")),
        create("running-job-moves", WRITER, &job).then(WRITER, queue("cpus")),
        create("cluster-queue", ADMIN, &cluster_queue("v1beta2", "a", "8"))
            .then(ADMIN, spec(json!({"cohortName": "all"}))),
        create("older-cluster-queue", ADMIN, &cluster_queue("v1beta1", "b", "8")),
        create("negative-quota", ADMIN, &cluster_queue("v1beta2", "c", "-1")),
        create(
            "flavor",
            ADMIN,
            &kueue("v1beta2", "ResourceFlavor", "a", json!({"nodeLabels": {"gpu": "a100"}})),
        ),
        create("queue-moves", ALICE, &local_queue("v1beta2", "None"))
            .then(ALICE, spec(json!({"clusterQueue": "cpus"}))),
        create("workload-with-status", ALICE, &with(&workload, stray_status)),
    ]
}

fn with_grove() -> Vec<Scenario> {
    let group = |name| json!({"metadata": {"annotations": {"grove.io/mnnvl-group": name}}});
    let clique =
        json!({"name": "worker", "spec": {"roleName": "worker", "podSpec": pod_spec("app:1")}});
    let set = objects::named("grove.io/v1alpha1", "PodCliqueSet", "", "a");
    let set = with(&with(&set, group("rack")), template(json!({"cliques": [clique]})));
    vec![
        create("bad-group", ALICE, &with(&set, group("Rack_A"))),
        create("group-changes", ALICE, &set).then(ALICE, group("other")),
        create("cliques-scale", ALICE, &set).then(ALICE, spec(json!({"replicas": 2}))),
    ]
}
