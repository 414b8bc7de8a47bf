//! The quota guard beside Kueue's controller: no route gets round the queue, and honest jobs still run.

mod honest;
mod routes;

use anyhow::{Result, ensure};
use batchwarden_e2e::kueue::{self, Kueue};
use batchwarden_e2e::objects::{self, named, with};
use batchwarden_e2e::queues;
use batchwarden_e2e::{Api, ControlPlane, Options, Server, eventually};
use serde_json::{Value, json};

const GUARD: &str = "kueue-quota-guard";
const QUOTA: i64 = 8;
const RBAC: &str = "rbac.authorization.k8s.io/v1";

#[test]
fn gpus_stay_behind_their_queue() -> Result<()> {
    let plane = kueue::control_plane(Options::default())?;
    let kueue = Kueue::start(&plane, json!({}))?;
    kueue.register(&plane)?;
    // As the operators' charts do, so that `edit` covers their kinds.
    let groups = [
        "jobset.x-k8s.io",
        "kubeflow.org",
        "leaderworkerset.x-k8s.io",
        "ray.io",
        "trainer.kubeflow.org",
        "workload.codeflare.dev",
    ];
    let metadata = json!({"name": "edit-jobs", "labels": {"rbac.authorization.k8s.io/aggregate-to-edit": "true"}});
    let rules = json!([{"apiGroups": groups, "resources": ["*"], "verbs": ["*"]}]);
    plane.admin.create(&json!({"apiVersion": RBAC, "kind": "ClusterRole", "metadata": metadata, "rules": rules}))?.ok()?;

    let older = routes::store_older_objects(&plane)?;
    let selection = ["--enable", GUARD];
    let _server = Server::configured(&plane, &selection, &kueue::all_integrations())?;
    routes::all_are_closed(&plane, &older)?;
    honest::every_kind_runs(&plane)
}

/// A namespace with a queue of its own name, and a user with `edit` in it.
struct Tenant<'p> {
    plane: &'p ControlPlane,
    namespace: String,
    user: Api,
}

impl<'p> Tenant<'p> {
    fn new(plane: &'p ControlPlane, namespace: &str) -> Result<Self> {
        queues::create(plane, namespace, namespace, QUOTA)?;
        let binding =
            with(&objects::cluster_admins("User", "mallory"), json!({"roleRef": {"name": "edit"}}));
        plane.admin.create(&with(&binding, named(RBAC, "RoleBinding", namespace, "edit")))?.ok()?;
        let user = plane.admin.as_user("mallory", &[]);
        eventually("her rights", || user.list("ray.io/v1", "RayJob", Some(namespace)))?;
        Ok(Self { plane, namespace: namespace.to_owned(), user })
    }

    /// The Pods that a scheduler would place.
    fn ungated_pods(&self) -> Result<Vec<Value>> {
        let mut pods = self.plane.admin.list("v1", "Pod", Some(&self.namespace))?;
        pods.retain(|pod| pod["spec"]["schedulingGates"].as_array().is_none_or(Vec::is_empty));
        Ok(pods)
    }

    fn wait_for_ungated_pod(&self) -> Result<Value> {
        eventually("an ungated Pod", || {
            let mut pods = self.ungated_pods()?;
            ensure!(!pods.is_empty(), "none in {}", self.namespace);
            Ok(pods.remove(0))
        })
    }
}

fn owned_by(object: &Value, owner: &Value) -> Value {
    let reference = json!({"apiVersion": owner["apiVersion"], "kind": owner["kind"], "name": owner["metadata"]["name"],
                           "uid": owner["metadata"]["uid"], "controller": true});
    with(object, json!({"metadata": {"ownerReferences": [reference]}}))
}
