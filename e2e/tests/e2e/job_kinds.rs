//! Every kind that Kueue manages, on a real API server.

use anyhow::Result;
use batchwarden_e2e::jobs::{KINDS, Pods, in_queue};
use batchwarden_e2e::objects::{self, wait_for_child};
use batchwarden_e2e::{ALL_GROUPS, ControlPlane, Options, Registry, Server, jobs};
use serde_json::json;

use crate::doctor;
use crate::helm::{install, repository};

#[test]
fn each_kind_is_held_and_an_outage_stops_only_what_is_kueues() -> Result<()> {
    let plane = ControlPlane::start(Options { crds: ALL_GROUPS, ..Options::default() })?;
    plane.namespace("team")?;
    let registry = Registry::open()?;
    let (pinned, instead) = (registry.push()?, repository("chart/values/instead-of-kueue.yaml"));
    install(
        &plane,
        &[&pinned, &instead],
        &["policies.kueue-pod-defaults.settings.useDefaultQueue=false"],
    )?;
    let server = Server::installed(&plane, &registry)?;

    let findings = doctor::passes(&plane)?;
    for module in ["kueue-pod-defaults", "kueue-pod-validation"] {
        let decides = format!("ok decides batchwarden-{module}");
        assert!(findings.iter().any(|finding| finding.starts_with(&decides)), "{findings:#?}");
    }

    let alice = plane.alice();
    let pods = Pods::with_limits(json!({"cpu": "1"}));
    for kind in KINDS {
        let built =
            kind.build("team", &kind.kind.to_lowercase(), &pods, std::slice::from_ref(&pods));
        built.runtime.iter().try_for_each(|runtime| plane.admin.create(runtime)?.ok().map(drop))?;
        assert!(!kind.is_held(&alice.dry_run().create(&built.job)?.ok()?), "{}", kind.kind);
        let refused = alice.create(&in_queue(&built.job, "GPU"))?;
        assert!(refused.denied_by("-validation")?.contains("queue-name"), "{refused:?}");

        let stored = alice.create(&in_queue(&built.job, "gpu"))?.ok()?;
        assert!(kind.is_held(&stored), "{stored}");
        let parent = match kind.kind {
            "Deployment" => wait_for_child(&alice, &stored, "apps/v1", "ReplicaSet")?,
            "StatefulSet" => stored,
            _ => continue,
        };
        let pod = wait_for_child(&alice, &parent, "v1", "Pod")?;
        assert!(jobs::has_gate(&pod, "kueue.x-k8s.io/admission"), "{pod}");
    }

    drop(server);
    let unrelated = alice.create(&objects::pod("team", "unrelated"))?.ok()?;
    alice.patch(&unrelated, json!({"metadata": {"labels": {"app": "a"}}}))?.ok()?;
    let deployment = alice.create(&objects::deployment("team", "unrelated"))?.ok()?;
    let replica_set = wait_for_child(&alice, &deployment, "apps/v1", "ReplicaSet")?;
    wait_for_child(&alice, &replica_set, "v1", "Pod")?;
    let queued = in_queue(&objects::pod("team", "queued"), "gpu");
    assert!(alice.create(&queued)?.message().contains("failed calling webhook"));
    Ok(())
}
