//! The advisory policies and the quota guard, installed by the chart and looking up with its grants alone.

use anyhow::{Context, Result, ensure};
use batchwarden_e2e::jobs::{JobKind, Pods, in_queue};
use batchwarden_e2e::objects::{self, with};
use batchwarden_e2e::queues::{self, GPU, local_queue};
use batchwarden_e2e::{ALL_GROUPS, ControlPlane, Options, Registry, Server, eventually};
use harness::review::{AdmissionRequest, GroupVersionKind, Operation, UserInfo};
use serde_json::{Value, json};

use crate::doctor;
use crate::helm::install;

fn job(name: &str, gpus: i64) -> Result<Value> {
    let pods = Pods { count: 4, ..Pods::with_limits(json!({GPU: gpus})) };
    Ok(JobKind::named("Job").context("Job")?.build("team", name, &pods, &[]).job)
}

/// Waits until a dry run of the object draws exactly these warnings.
fn draws(plane: &ControlPlane, object: &Value, expected: &[&str]) -> Result<()> {
    eventually("the warnings", || {
        let reply = plane.alice().dry_run().create(object)?;
        let headers: Vec<_> = expected.iter().map(|text| format!("299 - {text:?}")).collect();
        ensure!(
            reply.is_ok() && reply.warnings == headers,
            "{:?} {}",
            reply.warnings,
            reply.message()
        );
        Ok(())
    })
}

/// The response to a request like that of Kubewarden's audit scanner, about a job that waits.
fn audit(plane: &ControlPlane, server: &Server, job: &Value) -> Result<Value> {
    let stored = with(job, json!({"spec": {"suspend": true}}));
    let kind = GroupVersionKind::of(job).context("a kind")?;
    let request =
        AdmissionRequest::new(kind, Operation::Create, UserInfo::default(), Some(&stored), None)?;
    let url = format!("{}/audit/batchwarden-kueue-job-fit-monitor", server.url);
    Ok(plane.post_to_webhook(&url, &json!({"request": request}))?["response"].take())
}

#[test]
fn a_user_is_warned_and_gpus_stay_behind_their_queue() -> Result<()> {
    let plane = ControlPlane::start(Options { crds: ALL_GROUPS, ..Options::default() })?;
    queues::create(&plane, "team", "research", 8)?;
    let in_cohort = json!({"spec": {"cohortName": "lab"}});
    plane.admin.patch(&queues::cluster_queue("research", 8), in_cohort.clone())?.ok()?;
    let lender =
        with(&queues::cluster_queue("research", 4), json!({"metadata": {"name": "lender"}}));
    plane.admin.create(&with(&lender, in_cohort))?.ok()?;
    let registry = Registry::open()?;
    install(&plane, &[&registry.push()?], &["policies.kueue-quota-guard.enabled=true"])?;
    let server = Server::installed(&plane, &registry)?;
    doctor::passes(&plane)?;

    let too_large = in_queue(&job("train", 4)?, "research");
    let never = r#"Job "train" will never start: it needs 16 nvidia.com/gpu at once (4 Pods x 4), and ClusterQueue "research" can give at most 12 in flavor "research" (8 of its own, 4 borrowed); ask for less, or raise the quota"#;
    draws(&plane, &too_large, &[never])?;
    draws(&plane, &in_queue(&job("train", 3)?, "research"), &[])?;
    assert_eq!(
        audit(&plane, &server, &too_large)?["status"],
        json!({"code": 422, "message": never})
    );
    let misspelt = r#"LocalQueue "other" can admit nothing: it names the ClusterQueue "reserch", which does not exist; did you mean "research"?"#;
    draws(&plane, &local_queue("team", "other", "reserch"), &[misspelt])?;

    let alice = plane.alice();
    assert!(
        alice.create(&job("mine", 1)?)?.denied_by("kueue-quota-guard")?.contains("names no queue")
    );
    let running = alice.create(&in_queue(&job("running", 1)?, "research"))?.ok()?;
    let start = json!({"spec": {"suspend": false}});
    alice.patch(&running, start.clone())?.denied_by("kueue-quota-guard")?;
    plane.kueue().patch(&running, start)?.ok()?;
    objects::wait_for_child(&alice, &running, "v1", "Pod")?;
    alice.delete(&running, "Orphan")?.denied_by("kueue-quota-guard")?;
    let plain = alice.create(&objects::job("team", "plain"))?.ok()?;

    let role = json!({"apiVersion": "rbac.authorization.k8s.io/v1", "kind": "ClusterRole", "metadata": {"name": "batchwarden-lookups"}});
    let rules =
        plane.admin.get(&role)?.ok()?["rules"].to_string().replace("runtimeclasses", "others");
    plane.admin.patch(&role, json!({"rules": serde_json::from_str::<Value>(&rules)?}))?.ok()?;
    doctor::fails_with(
        &plane,
        "kubeconfig",
        &["kueue-job-fit", "RuntimeClass", "the RBAC verb get"],
    )?;

    drop(server);
    alice.create(&objects::pod("team", "unrelated"))?.ok()?;
    alice.delete(&plain, "Orphan")?.ok()?;
    assert!(alice.delete(&running, "Orphan")?.message().contains("failed calling webhook"));
    alice.delete(&running, "Background")?.ok()?;
    alice.wait_until_gone(&running)
}
