//! The managed-label policies must agree.

use serde_json::{Value, json};

use crate::support::{Folder, GUARD, MUTATOR, embedded};

const GATE: &str = "managed-pod-gate";

/// The policies are named a, b and so on.
fn folder_of(policies: &[(&str, Value)]) -> Folder {
    let entry = |(module, settings): &(&str, Value)| json!({"module": embedded(module), "settings": settings});
    let entries: Value = ('a'..).map(String::from).zip(policies.iter().map(entry)).collect();
    let folder = Folder::new();
    folder.write("policies.yml", entries.to_string());
    folder
}

const WEBHOOKS: &str = "webhooks --url https://127.0.0.1 --policies policies.yml";

#[test]
fn each_command_refuses_a_disagreement_with_its_key() {
    let key = |key| json!({"labelKey": key});
    for (policies, expected) in [
        (
            vec![(MUTATOR, key("mine")), (GUARD, json!({}))],
            r#"a and b must have the same labelKey, but have "mine" and "fleet.azure.com/reconcile""#,
        ),
        (
            vec![(MUTATOR, json!({})), (GATE, json!({"labelValue": "ours"}))],
            r#"a and b must have the same labelValue, but have "managed" and "ours""#,
        ),
        (
            vec![(MUTATOR, json!({"trustedWriters": [{"username": "ci"}]})), (GUARD, json!({}))],
            r#"a and b must have the same trustedWriters, but have [{"username":"ci"}] and [{"groups":["system:masters"],"username":"aksService"}]"#,
        ),
        (
            vec![(MUTATOR, json!({"adoptOnUpdate": true})), (GUARD, json!({}))],
            "b and a differ in adoptOnUpdate, so that the first refuses what the second does: they have false and true",
        ),
        (
            vec![(MUTATOR, json!({})), (GATE, json!({"reservedNamespacePrefixes": ["kube-"]}))],
            r#"b and a differ in reservedNamespacePrefixes, so that the first refuses what the second does: they have ["kube-"] and ["fleet-","kube-"]"#,
        ),
        (
            vec![(MUTATOR, key("x")), (GUARD, key("x")), (MUTATOR, key("y")), (GUARD, key("z"))],
            r#"c and b must have the same labelKey, but have "y" and "x""#,
        ),
    ] {
        let (folder, expected) = (folder_of(&policies), format!("the policies {expected}"));
        assert_eq!(folder.refusal_to_serve("--policies policies.yml"), expected);
        assert_eq!(folder.refusal(WEBHOOKS), expected);
        assert_eq!(folder.refusal("check policies.yml --policies policies.yml"), expected);
    }
}

#[test]
fn what_only_looks_different_or_guards_a_second_label_is_taken() {
    let writers = |list| json!({"trustedWriters": list});
    let key = |key| json!({"labelKey": key});
    for policies in [
        vec![
            (MUTATOR, writers(json!([{"username": "a", "groups": ["x", "y"]}, {"username": "b"}]))),
            (
                GUARD,
                writers(
                    json!([{"username": "b", "groups": []}, {"groups": ["y", "x"], "username": "a"}]),
                ),
            ),
        ],
        vec![(MUTATOR, json!({})), (GUARD, json!({"adoptOnUpdate": true}))],
        vec![(MUTATOR, json!({"reservedNamespacePrefixes": ["kube-"]})), (GATE, json!({}))],
        vec![(MUTATOR, key("x")), (GUARD, key("x")), (MUTATOR, key("y")), (GUARD, key("y"))],
        vec![(MUTATOR, key("x")), (GUARD, key("x")), (GUARD, key("y"))],
    ] {
        let printed = folder_of(&policies).output(WEBHOOKS);
        assert_eq!(printed.matches("WebhookConfiguration").count(), policies.len());
    }
}
