//! The managed-label policies, with the gate on and the real controllers at work.

use anyhow::{Result, ensure};
use batchwarden_e2e::objects::{self, LABEL, job, label, text, wait_for_child, with};
use batchwarden_e2e::{Api, ControlPlane, Controllers, Options, Reply, Server, eventually};
use serde_json::{Value, json};

const GUARD: &str = "managed-label-guard";
const NAMESPACE: &str = "team";

#[test]
fn with_an_account_for_each_controller() -> Result<()> {
    hub(Controllers::OwnAccounts)
}

#[test]
fn with_the_shared_controller_identity() -> Result<()> {
    hub(Controllers::SharedIdentity)
}

fn hub(controllers: Controllers) -> Result<()> {
    let apiserver_flags = &["--feature-gates=PodTopologyLabelsAdmission=true"];
    let plane =
        ControlPlane::start(Options { controllers, apiserver_flags, ..Options::default() })?;
    plane.namespace(NAMESPACE)?;
    let (writer, alice) = (plane.trusted_writer(), plane.alice());
    let older_job = writer.create(&job(NAMESPACE, "older"))?.ok()?;
    let older_pod = alice.create(&objects::pod(NAMESPACE, "hers"))?.ok()?;
    wait_for_child(&plane.admin, &older_job, "v1", "Pod")?;
    let _server = Server::builtin(&plane, &["--enable", "managed-pod-gate"])?;
    // Created first, since its Job comes only at the next full minute.
    let cron_job = writer.create(&objects::cron_job(NAMESPACE, "minutely"))?.ok()?;

    a_managed_job_runs(&plane, "once")?;
    let (deployment, pod) = a_managed_deployment_rolls_out(&plane)?;
    a_user_cannot_set_the_label(&alice, &older_pod)?;
    a_user_cannot_alter_or_strip_the_label(&alice, &deployment, &pod)?;
    a_user_cannot_change_what_runs(&alice, &deployment, &pod)?;
    a_user_can_annotate_and_scale(&alice, &deployment)?;
    a_users_job_gets_no_pods(&plane, "mine")?;
    every_kind_of_deletion_finishes(&plane)?;
    nothing_is_adopted(&plane, &older_job)?;

    let scheduled = wait_for_child(&plane.admin, &cron_job, "batch/v1", "Job")?;
    assert_managed(&scheduled);
    objects::complete(&plane.admin, &scheduled)
}

fn assert_managed(workload: &Value) {
    assert_eq!(workload["metadata"]["labels"][LABEL], "managed");
    assert_eq!(workload["spec"]["template"]["metadata"]["labels"][LABEL], "managed");
}

#[track_caller]
fn assert_refused(reply: Result<Reply>, because: &str) -> Result<()> {
    let reply = reply?;
    let message = reply.denied_by(GUARD)?;
    assert!(reply.code == 403 && message.contains(because), "{}: {message}", reply.code);
    Ok(())
}

fn in_template(patch: Value) -> Value {
    json!({"spec": {"template": patch}})
}

pub fn a_managed_job_runs(plane: &ControlPlane, name: &str) -> Result<()> {
    let job = plane.trusted_writer().create(&job(NAMESPACE, name))?.ok()?;
    assert_managed(&job);
    assert_eq!(
        wait_for_child(&plane.admin, &job, "v1", "Pod")?["metadata"]["labels"][LABEL],
        "managed"
    );
    objects::complete(&plane.admin, &job)
}

pub fn a_users_job_gets_no_pods(plane: &ControlPlane, name: &str) -> Result<()> {
    let job = plane.alice().create(&job(NAMESPACE, name))?.ok()?;
    let event = objects::wait_for_failed_create(&plane.admin, &job)?;
    assert!(
        event.contains("managed-pod-gate") && event.contains("this Pod lacks the label"),
        "{event}"
    );
    assert_eq!(objects::children(&plane.admin, &job, "v1", "Pod")?, [] as [Value; 0]);
    Ok(())
}

fn a_managed_deployment_rolls_out(plane: &ControlPlane) -> Result<(Value, Value)> {
    let manifest = objects::deployment(NAMESPACE, "web");
    assert_managed(&plane.trusted_writer().apply(&manifest, "fleet")?.ok()?);
    objects::roll_out(&plane.admin, &manifest, "app:1")?;
    let upgraded = with(&manifest, in_template(json!({"spec": objects::pod_spec("app:2")})));
    let deployment = plane.trusted_writer().apply(&upgraded, "fleet")?.ok()?;
    let pod = objects::roll_out(&plane.admin, &manifest, "app:2")?;
    assert_eq!(pod["metadata"]["labels"][LABEL], "managed");
    Ok((deployment, pod))
}

fn a_user_cannot_set_the_label(alice: &Api, her_pod: &Value) -> Result<()> {
    let managed = label("managed".into());
    assert_refused(
        alice.create(&with(&job(NAMESPACE, "forged"), managed.clone())),
        "may not set the label",
    )?;
    let in_template_only =
        with(&objects::deployment(NAMESPACE, "forged"), in_template(managed.clone()));
    assert_refused(alice.apply(&in_template_only, "alice"), "in spec.template.metadata.labels")?;
    assert_refused(
        alice.create(&with(&in_template_only, json!({"kind": "StatefulSet"}))),
        "may not set the label",
    )?;

    assert_refused(alice.patch(her_pod, managed.clone()), "of an existing object")?;
    assert_refused(
        alice.patch_subresource(her_pod, "status", managed.clone()),
        "of an existing object",
    )?;
    assert_refused(
        alice.apply(&with(&objects::pod(NAMESPACE, "hers"), managed.clone()), "alice"),
        "of an existing object",
    )?;
    let binding = with(
        &objects::named("v1", "Binding", NAMESPACE, "hers"),
        json!({"target": {"name": "node-1"}}),
    );
    assert_refused(
        alice.post(her_pod, "binding", &with(&binding, managed.clone())),
        "of a Binding",
    )?;
    assert_refused(alice.create(&with(&binding, managed)), "of a Binding")?;
    alice.dry_run().post(her_pod, "binding", &binding)?.ok().map(drop)
}

fn a_user_cannot_alter_or_strip_the_label(
    alice: &Api,
    deployment: &Value,
    pod: &Value,
) -> Result<()> {
    const BECAUSE: &str = "may not add, remove or alter the label";
    for edit in [label("mine".into()), label(Value::Null)] {
        assert_refused(alice.patch(deployment, edit.clone()), BECAUSE)?;
        assert_refused(alice.patch(deployment, in_template(edit.clone())), BECAUSE)?;
        assert_refused(alice.patch(pod, edit.clone()), BECAUSE)?;
        assert_refused(alice.patch_subresource(pod, "status", edit), BECAUSE)?;
    }
    let takeover =
        with(&objects::named("apps/v1", "Deployment", NAMESPACE, "web"), label("mine".into()));
    assert_refused(alice.apply(&takeover, "alice"), BECAUSE)
}

fn a_user_cannot_change_what_runs(alice: &Api, deployment: &Value, pod: &Value) -> Result<()> {
    let her_image = json!({"spec": objects::pod_spec("mine:1")});
    let replica_set = wait_for_child(alice, deployment, "apps/v1", "ReplicaSet")?;
    for workload in [deployment, &replica_set] {
        assert_refused(
            alice.patch(workload, in_template(her_image.clone())),
            "spec.template.spec.containers[0].image",
        )?;
    }
    assert_refused(
        alice.patch(&replica_set, json!({"metadata": {"ownerReferences": null}})),
        "metadata.ownerReferences",
    )?;
    let rollback = json!({"metadata": {"annotations": {"deprecated.deployment.rollback.to": "1"}}});
    assert_refused(alice.patch(deployment, rollback), "rollback.to")?;

    let container = with(&pod["spec"]["containers"][0], json!({"image": "mine:1"}));
    assert_refused(
        alice.patch(pod, json!({"spec": {"containers": [container]}})),
        "spec.containers[0].image",
    )?;
    let debug = json!({"spec": {"ephemeralContainers": [{"name": "debug", "image": "mine:1"}]}});
    assert_refused(
        alice.patch_subresource(pod, "ephemeralcontainers", debug),
        "spec.ephemeralContainers",
    )
}

fn a_user_can_annotate_and_scale(alice: &Api, deployment: &Value) -> Result<()> {
    alice
        .patch(
            deployment,
            json!({"metadata": {"annotations": {"note": "hello"}}, "spec": {"replicas": 2}}),
        )?
        .ok()?;
    alice.patch_subresource(deployment, "scale", json!({"spec": {"replicas": 3}}))?.ok()?;
    eventually("three Pods", || {
        ensure!(alice.get(deployment)?.ok()?["status"]["replicas"] == 3);
        Ok(())
    })
}

fn every_kind_of_deletion_finishes(plane: &ControlPlane) -> Result<()> {
    let (admin, writer) = (&plane.admin, plane.trusted_writer());
    let start = |manifest: Value| -> Result<(Value, Value)> {
        let job = writer.create(&manifest)?.ok()?;
        Ok((wait_for_child(admin, &job, "v1", "Pod")?, job))
    };
    let (pod, foreground) = start(job(NAMESPACE, "foreground"))?;
    plane.alice().delete(&foreground, "Foreground")?.ok()?;
    [foreground, pod].iter().try_for_each(|object| admin.wait_until_gone(object))?;

    let (pod, orphaning) = start(job(NAMESPACE, "orphaning"))?;
    plane.alice().delete(&orphaning, "Orphan")?.ok()?;
    admin.wait_until_gone(&orphaning)?;
    assert_eq!(admin.get(&pod)?.ok()?["metadata"]["ownerReferences"], Value::Null);

    let (pod, expiring) =
        start(with(&job(NAMESPACE, "expiring"), json!({"spec": {"ttlSecondsAfterFinished": 0}})))?;
    admin.patch_subresource(&pod, "status", json!({"status": {"phase": "Succeeded"}}))?.ok()?;
    [expiring, pod].iter().try_for_each(|object| admin.wait_until_gone(object))?;

    plane.namespace("doomed")?;
    start(job("doomed", "last"))?;
    let namespace =
        json!({"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": "doomed"}});
    admin.delete(&namespace, "Background")?.ok()?;
    admin.wait_until_gone(&namespace)
}

fn nothing_is_adopted(plane: &ControlPlane, older_job: &Value) -> Result<()> {
    let writer = plane.trusted_writer();
    let updated =
        writer.patch(older_job, json!({"metadata": {"annotations": {"note": "hello"}}}))?.ok()?;
    assert_eq!(text(&updated, "/metadata/annotations/note"), "hello");

    let manifest = objects::deployment(NAMESPACE, "replaced");
    assert_managed(&writer.apply(&manifest, "fleet")?.ok()?);
    plane.alice().delete(&manifest, "Foreground")?.ok()?;
    plane.admin.wait_until_gone(&manifest)?;
    let her_sidecar = json!({"spec": {"initContainers": [{"name": "mine", "image": "mine:1"}]}});
    plane.alice().create(&with(&manifest, in_template(her_sidecar)))?.ok()?;
    let reapplied = writer.apply(&manifest, "fleet")?.ok()?;

    for unmanaged in [updated, reapplied] {
        assert_eq!(unmanaged["metadata"]["labels"][LABEL], Value::Null);
        assert_eq!(unmanaged["spec"]["template"]["metadata"]["labels"][LABEL], Value::Null);
    }
    assert_refused(writer.apply(&with(&manifest, label("managed".into())), "fleet"), "re-create it")
}
