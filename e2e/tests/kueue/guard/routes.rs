//! Each way round the queue that is known, tried by a user with `edit`.

use std::thread;
use std::time::Duration;

use anyhow::{Context, Result};
use batchwarden_e2e::jobs::{JobKind, Pods, in_queue};
use batchwarden_e2e::objects::{
    self, QUEUE_LABEL, named, wait_for_child, wait_for_failed_create, with,
};
use batchwarden_e2e::queues::GPU;
use batchwarden_e2e::{ControlPlane, Reply, eventually};
use serde_json::{Value, json};

use super::{GUARD, QUOTA, Tenant, owned_by};

/// More than any queue here has.
const MANY: i64 = 50;

type Route = (&'static str, fn(&Tenant<'_>) -> Result<()>);

const ROUTES: [Route; 7] = [
    ("no-label", leave_the_label_out),
    ("owner", claim_an_admitted_owner),
    ("marks", forge_kueues_marks),
    ("template", label_only_the_outside),
    ("release", release_a_waiting_job),
    ("running", change_a_running_job),
    ("serving", change_a_stateful_set),
];

/// Made before the guard: a StatefulSet without a queue, whose Pods wait by themselves.
pub fn store_older_objects(plane: &ControlPlane) -> Result<(Tenant<'_>, Value)> {
    let tenant = Tenant::new(plane, "older")?;
    let labels = json!({"spec": {"template": {"metadata": {"labels": {QUEUE_LABEL: "older"}}}}});
    let set =
        tenant.user.create(&with(&tenant.unqueued("StatefulSet", "set", MANY)?, labels))?.ok()?;
    Ok((tenant, set))
}

pub fn all_are_closed(plane: &ControlPlane, (older, set): &(Tenant<'_>, Value)) -> Result<()> {
    refused(older.user.patch(set, in_queue(&json!({}), "older"))?, "when it gets a queue later")?;
    let mut tenants = Vec::new();
    for (name, route) in ROUTES {
        let tenant = Tenant::new(plane, name)?;
        route(&tenant).context(name)?;
        tenants.push(tenant);
    }
    // Time for a controller to act on whatever did get in.
    thread::sleep(Duration::from_secs(5));
    for tenant in tenants.iter().chain([older]) {
        let gpus = |pod: &Value| {
            objects::text(pod, "/spec/containers/0/resources/limits/nvidia.com~1gpu")
                .parse()
                .unwrap_or(0)
        };
        let held: i64 = tenant.ungated_pods()?.iter().map(gpus).sum();
        assert!(held <= QUOTA, "{}: {held} GPUs", tenant.namespace);
    }
    Ok(())
}

#[track_caller]
fn refused(reply: Reply, words: &str) -> Result<()> {
    assert!(reply.denied_by(GUARD)?.contains(words), "{}", reply.message());
    Ok(())
}

impl Tenant<'_> {
    fn unqueued(&self, kind: &str, name: &str, gpus: i64) -> Result<Value> {
        let kind = JobKind::named(kind).context("no such kind")?;
        Ok(kind.build(&self.namespace, name, &Pods::with_limits(json!({GPU: gpus})), &[]).job)
    }

    fn queued(&self, kind: &str, name: &str, gpus: i64) -> Result<Value> {
        Ok(in_queue(&self.unqueued(kind, name, gpus)?, &self.namespace))
    }

    /// An honest object of one GPU, once Kueue has admitted it.
    fn admitted(&self, kind: &str) -> Result<Value> {
        let stored = self.user.create(&self.queued(kind, "small", 1)?)?.ok()?;
        self.wait_for_ungated_pod()?;
        Ok(stored)
    }
}

fn leave_the_label_out(tenant: &Tenant<'_>) -> Result<()> {
    for kind in [
        "Pod",
        "Job",
        "JobSet",
        "RayCluster",
        "PyTorchJob",
        "AppWrapper",
        "Deployment",
        "StatefulSet",
        "LeaderWorkerSet",
    ] {
        refused(tenant.user.create(&tenant.unqueued(kind, "large", MANY)?)?, "names no queue")?;
    }
    let hidden = json!({"spec": {"pytorchReplicaSpecs": {"worker": {"template": Pods::with_limits(json!({GPU: MANY})).template}}}});
    refused(
        tenant.user.create(&with(&tenant.queued("PyTorchJob", "hidden", 1)?, hidden))?,
        "does not count",
    )
}

fn claim_an_admitted_owner(tenant: &Tenant<'_>) -> Result<()> {
    let job = tenant.admitted("Job")?;
    let job_set = tenant.user.create(&tenant.queued("JobSet", "set", 1)?)?.ok()?;
    let planted =
        with(&tenant.unqueued("Job", "set-part-0-0", MANY)?, json!({"spec": {"suspend": true}}));
    for child in [
        owned_by(&tenant.queued("Job", "large", MANY)?, &job),
        owned_by(&tenant.queued("Pod", "large", MANY)?, &job),
        owned_by(&planted, &job_set),
    ] {
        refused(tenant.user.create(&child)?, "would run on the quota of")?;
    }
    Ok(())
}

fn forge_kueues_marks(tenant: &Tenant<'_>) -> Result<()> {
    let pod = tenant.queued("Pod", "large", MANY)?;
    let parent = json!({"metadata": {"annotations": {"kueue.x-k8s.io/pod-suspending-parent": "statefulset"}}});
    refused(tenant.user.create(&with(&pod, parent))?, "which only Kueue may set")?;
    let member = json!({"metadata": {"labels": {"kueue.x-k8s.io/pod-group-name": "ring"},
        "annotations": {"kueue.x-k8s.io/pod-group-total-count": "2", "kueue.x-k8s.io/role-hash": "same"}}});
    refused(tenant.user.create(&with(&pod, member.clone()))?, "the Pods of a group")?;
    let deployment =
        with(&tenant.queued("Deployment", "large", MANY)?, json!({"spec": {"template": member}}));
    refused(tenant.user.create(&deployment)?, "the Pods of a group")?;
    let ghost = json!({"metadata": {"labels": {"leaderworkerset.sigs.k8s.io/name": "ghost"}}});
    refused(tenant.user.create(&with(&pod, ghost))?, "only that kind's controller may set")?;
    let finalizer = json!({"metadata": {"finalizers": ["example.com/stay"]}});
    refused(
        tenant.user.create(&with(&tenant.queued("Job", "stay", 1)?, finalizer))?,
        "the finalizer",
    )
}

fn label_only_the_outside(tenant: &Tenant<'_>) -> Result<()> {
    // It is also what a Deployment of that name would adopt.
    let replica_set =
        with(&tenant.queued("Deployment", "large", MANY)?, json!({"kind": "ReplicaSet"}));
    let reply = tenant.user.create(&replica_set)?;
    assert!(reply.warnings.concat().contains("its Pods will be refused"), "{reply:?}");
    assert!(
        wait_for_failed_create(&tenant.user, &reply.ok()?)?.contains("does not wait for Kueue")
    );
    tenant.user.create(&tenant.queued("Deployment", "large", MANY)?)?.ok()?;

    let job = tenant.unqueued("Job", "tick", MANY)?;
    let spec = json!({"spec": {"schedule": "0 0 1 1 *", "jobTemplate": {"spec": job["spec"]}}});
    let cron_job = in_queue(
        &with(&named("batch/v1", "CronJob", &tenant.namespace, "tick"), spec),
        &tenant.namespace,
    );
    let cron_job = tenant.user.create(&cron_job)?.ok()?;
    let controller =
        tenant.plane.admin.as_user("system:serviceaccount:kube-system:cronjob-controller", &[]);
    refused(controller.create(&owned_by(&job, &cron_job))?, "does not wait for Kueue")
}

fn release_a_waiting_job(tenant: &Tenant<'_>) -> Result<()> {
    let user = &tenant.user;
    let job = user.create(&tenant.queued("Job", "large", MANY)?)?.ok()?;
    refused(
        user.patch(&job, json!({"metadata": {"labels": {QUEUE_LABEL: null}}}))?,
        "must keep its label",
    )?;
    refused(user.patch(&job, json!({"spec": {"suspend": false}}))?, "only Kueue may start it")?;
    let pod = user.create(&tenant.queued("Pod", "large", MANY)?)?.ok()?;
    refused(
        user.patch(&pod, json!({"spec": {"schedulingGates": null}}))?,
        "only Kueue may remove",
    )?;
    let elastic = json!({"metadata": {"annotations": {"kueue.x-k8s.io/elastic-job": "true"}}});
    let job = user.create(&with(&tenant.queued("Job", "elastic", MANY)?, elastic))?.ok()?;
    refused(
        user.patch(&job, json!({"spec": {"template": {"spec": {"schedulingGates": null}}}}))?,
        "only Kueue may remove",
    )
}

fn change_a_running_job(tenant: &Tenant<'_>) -> Result<()> {
    let user = &tenant.user;
    let open_ended =
        with(&tenant.queued("Job", "small", 1)?, json!({"spec": {"completions": MANY}}));
    let job = user.create(&open_ended)?.ok()?;
    let pod = tenant.wait_for_ungated_pod()?;
    refused(
        user.patch(&job, json!({"spec": {"parallelism": MANY}}))?,
        "may not grow while it runs",
    )?;
    refused(
        user.patch(&job, json!({"metadata": {"finalizers": ["example.com/stay"]}}))?,
        "the finalizer",
    )?;
    let relabel = json!({"metadata": {"labels": {"batch.kubernetes.io/controller-uid": null}}});
    refused(user.patch(&pod, relabel)?, "its owner finds it by labels")?;
    let keeper = user.create(&named("v1", "ConfigMap", &tenant.namespace, "keeper"))?.ok()?;
    let second = json!({"apiVersion": "v1", "kind": "ConfigMap", "name": "keeper", "uid": keeper["metadata"]["uid"]});
    let owners =
        json!({"metadata": {"ownerReferences": [pod["metadata"]["ownerReferences"][0], second]}});
    refused(user.patch(&pod, owners)?, "owner references may not change")?;
    refused(user.delete(&job, "Orphan")?, "--cascade=background")?;

    let deployment = user.create(&tenant.queued("Deployment", "serve", 1)?)?.ok()?;
    let child = wait_for_child(user, &deployment, "apps/v1", "ReplicaSet")?;
    let larger = json!({"spec": {"template": Pods::with_limits(json!({GPU: MANY})).template}});
    refused(user.patch(&child, larger)?, "its spec may not change")
}

fn change_a_stateful_set(tenant: &Tenant<'_>) -> Result<()> {
    let user = &tenant.user;
    let set = tenant.admitted("StatefulSet")?;
    let mut containers = set["spec"]["template"]["spec"]["containers"].clone();
    containers[0]["resources"]["limits"][GPU] = MANY.into();
    refused(
        user.patch(&set, json!({"spec": {"template": {"spec": {"containers": containers}}}}))?,
        "those amounts change",
    )?;
    let many = json!({"spec": {"replicas": MANY}});
    refused(user.patch_subresource(&set, "scale", many.clone())?, "when it grows")?;
    let partition = json!({"spec": {"updateStrategy": {"rollingUpdate": {"partition": MANY}}}});
    refused(user.patch(&set, partition)?, "below a partition")?;
    // This way it may grow, and its Pods must then wait.
    user.patch_subresource(&set, "scale", json!({"spec": {"replicas": 0}}))?.ok()?;
    eventually("its Pods to go", || user.patch_subresource(&set, "scale", many.clone())?.ok())?;

    // Under this strategy, the Pods that a rollout lets through are never replaced.
    let on_delete = json!({"spec": {"updateStrategy": {"type": "OnDelete"}}});
    let waiting =
        user.create(&with(&tenant.queued("StatefulSet", "large", MANY)?, on_delete))?.ok()?;
    let rollout =
        json!({"spec": {"template": {"metadata": {"annotations": {"example.com/round": "2"}}}}});
    eventually("its status", || {
        user.dry_run().patch(&waiting, rollout.clone())?.denied_by(GUARD).map(drop)
    })?;
    user.delete(&waiting, "Orphan")?.ok().map(drop)
}
