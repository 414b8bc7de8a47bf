//! Server-side apply, CronJobs by hand and large objects, on a managed object with the real field manager.

use anyhow::Result;
use batchwarden_e2e::objects::{self, LABEL, named, with};
use batchwarden_e2e::{ControlPlane, Options, Server, run};
use serde_json::{Value, json};

const GUARD: &str = "managed-label-guard";

fn guarded(crds: &'static [&'static str]) -> Result<(ControlPlane, Server)> {
    let plane = ControlPlane::start(Options { crds, schemaless: true, ..Options::default() })?;
    plane.namespace("team")?;
    let server = Server::builtin(&plane, &[])?;
    Ok((plane, server))
}

fn kubectl(plane: &ControlPlane, user: &str, words: &str) -> Result<String> {
    let group = if user == "alice" { "developers" } else { "system:masters" };
    run(plane
        .client("kubectl")
        .args(["-n", "team", "--as", user, "--as-group", group])
        .args(words.split(' ')))
}

#[test]
fn a_user_cannot_change_who_owns_what_runs_and_can_do_all_that_she_could() -> Result<()> {
    let (plane, _server) = guarded(&[])?;
    let (writer, alice) = (plane.trusted_writer(), plane.alice());
    let plain = objects::deployment("team", "web");
    let debugging = with(&plain, json!({"spec": {"template": {"spec": {"hostPID": true}}}}));
    writer.apply(&debugging, "fleet")?.ok()?;

    let stored = alice.get(&plain)?.ok()?;
    let rewritten = |from: &str, to: &str| -> Result<Value> {
        let owners: Value = serde_json::from_str(
            &stored["metadata"]["managedFields"].to_string().replace(from, to),
        )?;
        Ok(json!({"metadata": {"managedFields": owners}}))
    };
    for (reply, field) in [
        (alice.patch(&plain, json!({"metadata": {"managedFields": [{}]}}))?, "spec.selector"),
        (alice.patch(&plain, rewritten("f:hostPID", "f:hostIPC")?)?, "spec.template.spec.hostIPC"),
        (alice.patch(&plain, rewritten("\"fleet\"", "\"other\"")?)?, "spec.selector"),
        (alice.apply(&debugging, "alice")?, "spec.selector"),
    ] {
        assert!(
            reply
                .denied_by(GUARD)?
                .contains(&format!("who owns {field} in metadata.managedFields")),
            "{}",
            reply.message()
        );
    }
    assert_eq!(
        writer.apply(&plain, "fleet")?.ok()?["spec"]["template"]["spec"]["hostPID"],
        Value::Null
    );

    // With an updater that owns spec fields, and then enough others for the API server to merge it away.
    kubectl(&plane, "aksService", "create job once --image app:1")?;
    for number in 0..12 {
        kubectl(
            &plane,
            "alice",
            &format!(
                "annotate job/once deployment/web note-{number}=a --field-manager tool-{number}"
            ),
        )?;
    }
    let job = named("batch/v1", "Job", "team", "once");
    assert!(
        alice.get(&job)?.ok()?["metadata"]["managedFields"].to_string().contains("ancient-changes")
    );
    let web = named("apps/v1", "Deployment", "team", "web");
    for (manager, object, change) in [
        (
            "notes",
            &web,
            json!({"metadata": {"annotations": {"note": "b"}, "labels": {"team": "a"}}}),
        ),
        ("scaler", &web, json!({"spec": {"replicas": 3}})),
        (
            "marks",
            &web,
            json!({"spec": {"template": {"metadata": {"annotations": {"kueue.x-k8s.io/note": "a"}}}}}),
        ),
        ("pauser", &job, json!({"spec": {"suspend": true}})),
    ] {
        alice.dry_run().patch(object, change.clone())?.ok()?;
        alice.apply(&with(object, change), manager)?.ok()?;
    }
    for words in [
        "scale deployment/web --replicas 2",
        "label deployment/web team=b --overwrite",
        "annotate job/once note-1-",
    ] {
        kubectl(&plane, "alice", words)?;
    }
    kubectl(&plane, "alice", "delete deployment/web job/once --cascade=foreground").map(drop)
}

#[test]
fn a_job_by_hand_is_managed_only_if_its_cron_job_is() -> Result<()> {
    let (plane, _server) = guarded(&[])?;
    let cron_job = with(&objects::cron_job("team", "nightly"), json!({"spec": {"suspend": true}}));
    let label_by_hand = |name: &str| {
        kubectl(&plane, "aksService", &format!("create job {name} --from cronjob/nightly"))?;
        anyhow::Ok(plane.admin.get(&objects::job("team", name))?.ok()?["spec"]["template"]["metadata"]["labels"][LABEL].take())
    };
    plane.trusted_writer().create(&cron_job)?.ok()?;
    assert_eq!(label_by_hand("first")?, "managed");
    plane.alice().delete(&cron_job, "Background")?.ok()?;
    plane.alice().create(&cron_job)?.ok()?;
    assert_eq!(label_by_hand("second")?, Value::Null);
    Ok(())
}

#[test]
fn what_could_be_created_can_be_updated_and_what_is_past_a_limit_can_be_deleted() -> Result<()> {
    let plane = ControlPlane::start(Options {
        crds: &["grove.io"],
        schemaless: true,
        ..Options::default()
    })?;
    plane.namespace("team")?;
    let set = |name, cliques| {
        let metadata =
            json!({"finalizers": ["zoo.test/keep"], "annotations": {"grove.io/mnnvl-group": "a"}});
        let spec = json!({"template": {"cliques": vec![json!({}); cliques]}});
        with(
            &named("grove.io/v1alpha1", "PodCliqueSet", "team", name),
            json!({"metadata": metadata, "spec": spec}),
        )
    };
    let (alice, older, large) = (plane.alice(), set("older", 100_001), set("large", 50_001));
    alice.create(&older)?.ok()?;
    let _server = Server::builtin(&plane, &[])?;
    alice.create(&large)?.ok()?;
    let note = json!({"metadata": {"labels": {"note": "a"}}});
    alice.patch(&large, note.clone())?.ok()?;
    assert!(
        alice
            .patch(&older, note)?
            .denied_by("mnnvl-group-validation")?
            .contains("at most 100,000 list items")
    );
    for set in [older, large] {
        alice.delete(&set, "Background")?.ok()?;
        alice.patch(&set, json!({"metadata": {"finalizers": null}}))?.ok()?;
        alice.wait_until_gone(&set)?;
    }
    Ok(())
}
