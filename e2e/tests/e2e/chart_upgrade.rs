//! With the values of 0.1.0, today's chart keeps each policy as it was, and adds none that can refuse.

use std::process::Command;

use anyhow::{Context, Result};
use batchwarden_e2e::objects::{text, with};
use batchwarden_e2e::run;
use harness::yaml::{self, Dialect};
use serde_json::{Value, json};

use crate::helm::{NATIVE_API, render, render_chart, repository};

const APIS: [&str; 5] = [
    "grove.io/v1alpha1",
    "kubeflow.org/v2beta1",
    "kueue.x-k8s.io/v1beta1",
    "kueue.x-k8s.io/v1beta2",
    NATIVE_API,
];

/// The one kind that a released policy has gained. Kueue's own webhook refuses the same Cohorts.
const NEW_RESOURCE: &str = "cohorts";

/// All but what only names the version, or saves calls.
fn behaviour(policy: &Value) -> Value {
    let mut spec = with(
        &policy["spec"],
        json!({"module": null, "matchConditions": null, "contextAwareResources": null}),
    );
    if let Some(rules) = spec.get_mut("rules").and_then(Value::as_array_mut) {
        for resources in rules.iter_mut().filter_map(|rule| rule["resources"].as_array_mut()) {
            resources.retain(|resource| resource != NEW_RESOURCE);
        }
        rules.retain(|rule| rule["resources"] != json!([]));
    }
    spec
}

#[test]
fn the_values_of_0_1_0_give_its_policies_and_beside_them_only_advice() -> Result<()> {
    let folder = tempfile::tempdir()?;
    run(Command::new("tar")
        .arg("-xzf")
        .arg(repository("compat/0.1.0/files.tar.gz"))
        .current_dir(&folder))?;
    let released = folder.path().join("chart");
    let defaults: Value = yaml::from_file(&released.join("values.yaml"), Dialect::Kubectl)?;
    let operators: Value =
        yaml::from_file(&repository("compat/0.1.0/values.yaml"), Dialect::Kubectl)?;
    let is_policy = |object: &&Value| text(object, "/kind").contains("AdmissionPolicy");
    let identity = |object: &Value| format!("{} {}", object["kind"], object["metadata"]["name"]);

    for values in [json!({}), defaults, operators] {
        let (before, after) = (render_chart(&released, &values, &APIS)?, render(&values, &APIS)?);
        for old in &before {
            let new = after
                .iter()
                .find(|new| identity(new) == identity(old))
                .with_context(|| identity(old))?;
            if is_policy(&old) {
                assert_eq!(behaviour(new), behaviour(old), "{}", identity(old));
            }
        }
        let added = after
            .iter()
            .filter(is_policy)
            .filter(|new| before.iter().all(|old| identity(old) != identity(new)));
        let ways: Vec<_> =
            added.map(|new| (text(new, "/spec/mode"), text(new, "/spec/failurePolicy"))).collect();
        assert_eq!(ways, [("monitor", "Ignore"); 3]);
    }
    Ok(())
}
