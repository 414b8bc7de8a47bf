//! The five Kueue policies, with Kueue's controller played by hand.

use anyhow::{Result, ensure};
use batchwarden_e2e::objects::{self, LABEL, QUEUE_LABEL, job, named, text, with};
use batchwarden_e2e::{ControlPlane, Options, Reply, Server, eventually};
use serde_json::{Value, json};

const KUEUE: &str = "kueue.x-k8s.io/v1beta2";
const NAMESPACE: &str = "team";

#[test]
fn jobs_queues_and_workloads() -> Result<()> {
    let plane = ControlPlane::start(Options {
        crds: &["kubeflow.org", "kueue.x-k8s.io"],
        ..Options::default()
    })?;
    plane.namespace(NAMESPACE)?;
    let _server = Server::builtin(&plane, &["--enable", "kueue-job-defaults,managed-pod-gate"])?;
    queues_are_defaulted_and_checked(&plane)?;
    a_queued_mpi_job_waits_and_its_launcher_is_left_alone(&plane)?;
    the_default_queue_counts_only_while_it_is_open(&plane)?;
    a_managed_job_waits_for_kueue_and_then_keeps_its_queue(&plane)?;
    a_workload_goes_through_its_life(&plane)
}

#[track_caller]
fn assert_refused(reply: Reply, policy: &str, start: &str) -> Result<()> {
    let message = reply.denied_by(policy)?;
    assert!(reply.code == 422 && message.starts_with(start), "{}: {message}", reply.code);
    Ok(())
}

fn in_queue(name: &str) -> Value {
    json!({"metadata": {"labels": {QUEUE_LABEL: name}}})
}

fn queues_are_defaulted_and_checked(plane: &ControlPlane) -> Result<()> {
    let cluster_queue = |api_version, quota| {
        let flavors =
            json!([{"name": "a100", "resources": [{"name": "cpu", "nominalQuota": quota}]}]);
        json!({"apiVersion": api_version, "kind": "ClusterQueue", "metadata": {"name": "main"},
               "spec": {"resourceGroups": [{"coveredResources": ["cpu"], "flavors": flavors}]}})
    };
    for api_version in [KUEUE, "kueue.x-k8s.io/v1beta1"] {
        let path = "spec.resourceGroups[0].flavors[0].resources[0].nominalQuota: Invalid value";
        assert_refused(
            plane.admin.create(&cluster_queue(api_version, "-1"))?,
            "kueue-queue-validation",
            path,
        )?;
    }
    let flavor =
        json!({"apiVersion": KUEUE, "kind": "ResourceFlavor", "metadata": {"name": "a100"}});
    let bad_flavor = with(&flavor, json!({"spec": {"nodeLabels": {"not a key": "a"}}}));
    assert_refused(
        plane.admin.create(&bad_flavor)?,
        "kueue-queue-validation",
        "spec.nodeLabels: Invalid value",
    )?;

    let [flavor, queue] =
        [plane.admin.create(&flavor)?.ok()?, plane.admin.create(&cluster_queue(KUEUE, "8"))?.ok()?];
    assert_eq!(queue["spec"]["preemption"]["withinClusterQueue"], "Never");
    for stored in [flavor, queue] {
        assert_eq!(stored["metadata"]["finalizers"], json!(["kueue.x-k8s.io/resource-in-use"]));
    }
    Ok(())
}

fn a_queued_mpi_job_waits_and_its_launcher_is_left_alone(plane: &ControlPlane) -> Result<()> {
    let role = json!({"replicas": 1, "template": {"spec": objects::pod_spec("app:1")}});
    let spec = json!({"spec": {"mpiReplicaSpecs": {"Launcher": role, "Worker": role}}});
    let manifest = with(
        &named("kubeflow.org/v2beta1", "MPIJob", NAMESPACE, "pi"),
        with(&spec, in_queue("gpu")),
    );
    let mpi_job = plane.alice().create(&manifest)?.ok()?;
    assert_eq!(mpi_job["spec"]["runPolicy"]["suspend"], true);

    let owner = json!({"apiVersion": "kubeflow.org/v2beta1", "kind": "MPIJob", "name": "pi",
                       "uid": mpi_job["metadata"]["uid"], "controller": true});
    let launcher = with(
        &job(NAMESPACE, "pi-launcher"),
        with(&in_queue("gpu"), json!({"metadata": {"ownerReferences": [owner]}})),
    );
    assert_eq!(plane.admin.create(&launcher)?.ok()?["spec"]["suspend"], false);
    Ok(())
}

pub fn the_default_queue_counts_only_while_it_is_open(plane: &ControlPlane) -> Result<()> {
    let outcome = || -> Result<Value> {
        let job = plane.alice().dry_run().create(&job(NAMESPACE, "plain"))?.ok()?;
        Ok(json!([job["metadata"]["labels"][QUEUE_LABEL], job["spec"]["suspend"]]))
    };
    let queue = with(
        &named(KUEUE, "LocalQueue", NAMESPACE, "default"),
        json!({"spec": {"clusterQueue": "main"}}),
    );
    // The answer may come from a cache, which takes a moment to follow.
    let becomes = |expected: Value| {
        eventually("the default queue to count", || {
            ensure!(outcome()? == expected);
            Ok(())
        })
    };
    becomes(json!([null, false]))?;
    plane.admin.create(&queue)?.ok()?;
    becomes(json!(["default", true]))?;
    plane.admin.patch(&queue, json!({"spec": {"stopPolicy": "Hold"}}))?.ok()?;
    becomes(json!([null, false]))?;
    plane.admin.patch(&queue, json!({"spec": {"stopPolicy": "None"}}))?.ok()?;
    becomes(json!(["default", true]))?;
    plane.admin.delete(&queue, "Background")?.ok()?;
    becomes(json!([null, false]))
}

fn a_managed_job_waits_for_kueue_and_then_keeps_its_queue(plane: &ControlPlane) -> Result<()> {
    let job =
        plane.trusted_writer().create(&with(&job(NAMESPACE, "queued"), in_queue("gpu")))?.ok()?;
    assert_eq!(
        (&job["spec"]["suspend"], &job["metadata"]["labels"][LABEL]),
        (&json!(true), &json!("managed"))
    );
    plane.alice().patch(&job, in_queue("cpu"))?.ok()?;

    let template = json!({"metadata": {"annotations": {"kueue.x-k8s.io/workload": "job-queued"}},
                          "spec": {"nodeSelector": {"flavor": "a100"}, "tolerations": [{"key": "gpu", "operator": "Exists"}]}});
    let start = json!({"spec": {"suspend": false, "template": template}});
    plane.alice().patch(&job, start.clone())?.denied_by("managed-label-guard")?;
    plane.kueue().patch(&job, start)?.ok()?;
    assert_eq!(
        text(
            &objects::wait_for_child(&plane.admin, &job, "v1", "Pod")?,
            "/spec/nodeSelector/flavor"
        ),
        "a100"
    );

    let path = format!("metadata.labels[{QUEUE_LABEL}]: Invalid value");
    assert_refused(plane.alice().patch(&job, in_queue("gpu"))?, "kueue-job-validation", &path)?;
    objects::complete(&plane.admin, &job)
}

fn a_workload_goes_through_its_life(plane: &ControlPlane) -> Result<()> {
    const POLICY: &str = "kueue-workload-validation";
    let kueue = plane.kueue();
    let pod_sets = |cpu| {
        let containers =
            json!([{"name": "main", "image": "app:1", "resources": {"requests": {"cpu": cpu}}}]);
        json!({"spec": {"podSets": [{"name": "main", "count": 2, "template": {"spec": {"containers": containers}}}]}})
    };
    let workload = with(
        &named(KUEUE, "Workload", NAMESPACE, "train"),
        with(&pod_sets("500m"), json!({"spec": {"queueName": "gpu"}})),
    );
    kueue.create(&workload)?.ok()?;
    let admission = |flavor| {
        let assignment = json!({"name": "main", "count": 2, "flavors": {"cpu": flavor}, "resourceUsage": {"cpu": "1"}});
        json!({"clusterQueue": "main", "podSetAssignments": [assignment]})
    };
    let write_status = |conditions: &[(&str, &str)], mut status: Value| {
        let conditions = conditions.iter().map(|(kind, status)| {
            json!({"type": kind, "status": status, "reason": kind, "message": "", "lastTransitionTime": "2026-01-01T00:00:00Z"})
        });
        status["conditions"] = conditions.collect();
        kueue.patch_subresource(&workload, "status", json!({"status": status}))
    };
    let admitted = [("QuotaReserved", "True"), ("Admitted", "True")];

    write_status(&admitted[..1], json!({"admission": admission("a100")}))?.ok()?;
    write_status(&admitted, json!({}))?.ok()?;
    assert_refused(
        write_status(&admitted, json!({"admission": admission("h100")}))?,
        POLICY,
        "status.admission: Invalid value",
    )?;
    assert_refused(
        kueue.patch(&workload, pod_sets("1"))?,
        POLICY,
        "spec.podSets.0: Invalid value",
    )?;
    kueue.patch(&workload, pod_sets("0.5"))?.ok()?;
    write_status(&admitted, json!({"reclaimablePods": [{"name": "main", "count": 1}]}))?.ok()?;

    write_status(
        &[("QuotaReserved", "True"), ("Admitted", "True"), ("Evicted", "True")],
        json!({}),
    )?
    .ok()?;
    write_status(
        &[("QuotaReserved", "False"), ("Admitted", "False"), ("Evicted", "True")],
        json!({"admission": null}),
    )?
    .ok()?;
    write_status(&admitted, json!({"admission": admission("h100")}))?.ok()?;
    let finished = write_status(
        &[("QuotaReserved", "True"), ("Admitted", "True"), ("Finished", "True")],
        json!({}),
    )?
    .ok()?;
    assert!(objects::has_condition(&finished, "Finished"));
    Ok(())
}
