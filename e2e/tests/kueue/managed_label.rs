//! Managed workloads, `doctor` and `scan` beside Kueue's controller and webhooks.

use anyhow::{Result, ensure};
use batchwarden_e2e::jobs::in_queue;
use batchwarden_e2e::kueue::{self, Kueue};
use batchwarden_e2e::objects::{self, QUEUE_LABEL};
use batchwarden_e2e::{ControlPlane, Options, Server, batchwarden, eventually, queues, run};
use serde_json::json;

fn doctor(plane: &ControlPlane) -> String {
    let outcome = run(batchwarden()
        .args(["doctor", "--timeout", "20", "--kubeconfig"])
        .arg(plane.file("kubeconfig")));
    outcome.unwrap_or_else(|error| error.to_string())
}

fn starts(plane: &ControlPlane, job: &serde_json::Value) -> Result<()> {
    eventually("Kueue to start the Job", || {
        ensure!(plane.admin.get(job)?.ok()?["spec"]["suspend"] == false);
        Ok(())
    })
}

#[test]
fn kueues_stamps_pass_and_doctor_knows_its_account() -> Result<()> {
    let plane = kueue::control_plane(Options::default())?;
    queues::create(&plane, "team", "gpu", 8)?;
    plane
        .admin
        .patch(
            &queues::object("ResourceFlavor", "gpu", json!({})),
            json!({"spec": {"nodeLabels": {"pool": "a"}}}),
        )?
        .ok()?;
    let (writer, alice) = (plane.trusted_writer(), plane.alice());
    let server = Server::builtin(&plane, &[])?;
    // From before Kueue, so that the first update gets its stamps.
    let web = writer.apply(&in_queue(&objects::deployment("team", "web"), "gpu"), "fleet")?.ok()?;
    let kueue = Kueue::start(&plane, json!({}))?;
    kueue.register(&plane)?;
    kueue::describe(&plane, "kueue-system", kueue::all_integrations())?;
    let stamped = alice.patch(&web, json!({"metadata": {"annotations": {"note": "a"}}}))?.ok()?;
    assert_eq!(stamped["spec"]["template"]["metadata"]["labels"][QUEUE_LABEL], "gpu");

    let job = |name| {
        let container =
            json!({"name": "main", "image": "app:1", "resources": {"limits": {"cpu": 1}}});
        objects::with(
            &in_queue(&objects::job("team", name), "gpu"),
            json!({"spec": {"template": {"metadata": {"annotations": {}}, "spec": {"containers": [container]}}}}),
        )
    };
    starts(&plane, &writer.apply(&job("first"), "fleet")?.ok()?)?;
    assert!(doctor(&plane).contains("ok         Kueue: the settings agree"));
    let scanned = run(batchwarden()
        .args(["scan", "-A", "--strict", "--kubeconfig"])
        .arg(plane.file("kubeconfig")))?;
    assert!(scanned.ends_with(" objects scanned: 0 would be denied\n"), "{scanned}");

    drop(server);
    let _server =
        Server::configured(&plane, &[], &json!({"schedulingDelegates": ["somebody-else"]}))?;
    let stuck = writer.apply(&job("second"), "fleet")?.ok()?;
    assert!(doctor(&plane).contains(
        "FAILED     batchwarden-managed-label-guard: schedulingDelegates lacks Kueue's account"
    ));
    assert_eq!(plane.admin.get(&stuck)?.ok()?["spec"]["suspend"], true);
    Ok(())
}

#[test]
fn doctor_finds_the_namespace_where_jobs_would_be_held_for_good() -> Result<()> {
    let plane = kueue::control_plane(Options::default())?;
    queues::create(&plane, "team", "gpu", 8)?;
    let configuration = json!({"managedJobsNamespaceSelector": {"matchLabels": {"queued": "yes"}}});
    let _kueue = Kueue::start(&plane, configuration.clone())?;
    kueue::describe(&plane, "kueue-system", configuration)?;
    let _server = Server::builtin(&plane, &kueue::STAND_INS)?;
    let held = plane.alice().create(&in_queue(&objects::job("team", "held"), "gpu"))?.ok()?;
    assert!(doctor(&plane).contains(
        "FAILED     batchwarden-kueue-job-defaults: managedJobsNamespaceSelector takes in"
    ));
    assert_eq!(plane.admin.get(&held)?.ok()?["spec"]["suspend"], true);
    Ok(())
}
