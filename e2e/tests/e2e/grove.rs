//! `mnnvl-group-validation`.

use anyhow::Result;
use batchwarden_e2e::objects::{named, pod_spec, with};
use batchwarden_e2e::{ControlPlane, Controllers, Options, Reply, Server};
use serde_json::{Value, json};

const GROUP: &str = "grove.io/mnnvl-group";
const LEVELS: [&str; 3] = [
    "metadata.annotations",
    "spec.template.cliques[0].annotations",
    "spec.template.podCliqueScalingGroups[0].annotations",
];

/// A set with these annotations on itself, on its first clique and on its scaling group.
fn set([on_set, on_clique, on_scaling_group]: [Value; 3]) -> Value {
    let gpus = json!({"containers": [{"name": "main", "image": "app:1", "resources": {"limits": {"nvidia.com/gpu": 8}}}]});
    let clique = |name, pod: Value| json!({"name": name, "spec": {"roleName": name, "replicas": 1, "podSpec": pod}});
    let template = json!({
        "cliques": [with(&clique("worker", gpus), json!({"annotations": on_clique})), clique("router", pod_spec("app:1"))],
        "podCliqueScalingGroups": [{"name": "workers", "cliqueNames": ["worker"], "annotations": on_scaling_group}],
    });
    let body =
        json!({"metadata": {"annotations": on_set}, "spec": {"replicas": 1, "template": template}});
    with(&named("grove.io/v1alpha1", "PodCliqueSet", "default", "infer"), body)
}

#[track_caller]
fn assert_refused(reply: Reply, start: &str) -> Result<()> {
    let message = reply.denied_by("mnnvl-group-validation")?;
    assert!(reply.code == 422 && message.starts_with(start), "{}: {message}", reply.code);
    Ok(())
}

#[test]
fn each_level_is_checked_and_cliques_can_be_reordered() -> Result<()> {
    let plane = ControlPlane::start(Options {
        controllers: Controllers::Off,
        crds: &["grove.io"],
        ..Options::default()
    })?;
    let _server = Server::builtin(&plane, &[])?;
    let alice = plane.alice();
    let sound = [json!({GROUP: "a"}), json!({GROUP: "b"}), json!({GROUP: "c"})];
    let with_level = |level: usize, annotations| {
        let mut levels = sound.clone();
        levels[level] = annotations;
        set(levels)
    };

    for (level, path) in LEVELS.iter().enumerate() {
        let bad_name = with_level(level, json!({GROUP: "Not_A_Label"}));
        assert_refused(
            alice.create(&bad_name)?,
            &format!("{path}[{GROUP}]: Invalid value: \"Not_A_Label\""),
        )?;
        let conflict = with_level(level, json!({GROUP: "a", "grove.io/auto-mnnvl": "disabled"}));
        assert_refused(alice.create(&conflict)?, &format!("{path}: Forbidden"))?;
    }

    let mut stored = set(sound.clone());
    alice.create(&stored)?.ok()?;
    for (level, path) in LEVELS.iter().enumerate() {
        let changed = with_level(level, json!({GROUP: "other"}));
        assert_refused(
            alice.patch(&stored, changed)?,
            &format!("{path}[{GROUP}]: Invalid value: \"other\": cannot be changed"),
        )?;
    }

    let cliques = &mut stored["spec"]["template"]["cliques"];
    let added = with(
        &cliques[1],
        json!({"name": "cpu-only", "annotations": {GROUP: "a"}, "spec": {"roleName": "cpu-only"}}),
    );
    *cliques = json!([cliques[1], cliques[0], added]);
    let reply = alice.patch(&stored, stored.clone())?;
    assert!(reply.warnings.concat().contains("requests no nvidia.com/gpu"), "{reply:?}");
    assert_eq!(reply.ok()?["spec"]["template"]["cliques"][0]["name"], "router");
    Ok(())
}
