//! One bad setting stops the whole policy server, so the chart must take and refuse what the modules do.

use std::collections::BTreeSet;

use anyhow::Result;
use harness::{builtin, cases};
use serde_json::{Value, json};

use crate::helm::{only, render, repository};

/// No schema can compare two entries by a part of each, or across two lists.
const BEYOND_A_SCHEMA: [&str; 2] = [
    "integrations.externalFrameworks[0]: repeats an earlier kind",
    "resources.transformations[1].input: repeats an earlier one",
];

fn refusal(id: &str, settings: &Value) -> Option<String> {
    let values = only(id, json!({"mode": "protect", "settings": settings}));
    render(&values, &[]).err().map(|error| error.to_string())
}

#[test]
fn it_agrees_with_the_modules_on_the_settings_of_every_case() -> Result<()> {
    let (mut seen, mut differences) = (BTreeSet::new(), Vec::new());
    for id in builtin::ALL.iter().map(|builtin| builtin.id) {
        for case in cases::load_folder(&repository(&format!("policies/{id}")))? {
            let settings = Value::Object(case.settings);
            if !seen.insert(format!("{id} {settings}")) {
                continue;
            }
            match (case.expect.invalid_settings, refusal(id, &settings)) {
                (Some(reason), None) if !BEYOND_A_SCHEMA.contains(&&*reason) => {
                    differences.push(format!("{id} refuses {settings}, and the chart takes it"))
                }
                (None, Some(refusal)) => {
                    differences.push(format!("{id} takes {settings}: {refusal}"))
                }
                _ => {}
            }
        }
    }
    assert!(differences.is_empty(), "{}", differences.join("\n"));
    Ok(())
}

#[test]
fn a_refusal_names_the_key() {
    let system = json!({"matchExpressions": [{"key": "batch", "operator": "DoesNotExist"}]});
    for (settings, key) in [
        (json!({"exemptNamespaces": ["gpu-*"]}), "exemptNamespaces"),
        (json!({"resources": []}), "resources"),
        (json!({"exemptUsers": ["alice "]}), "exemptUsers"),
        (json!({"integrations": {"externalFrameworks": ["MyJob"]}}), "externalFrameworks"),
        (
            json!({"managedJobsNamespaceSelector": system}),
            r#"managedJobsNamespaceSelector: must not match the namespace "kube-system""#,
        ),
    ] {
        let refusal = refusal("kueue-quota-guard", &settings);
        assert!(refusal.as_ref().is_some_and(|it| it.contains(key)), "{settings}: {refusal:?}");
    }
}
