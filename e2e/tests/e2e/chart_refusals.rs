//! The values that the chart refuses, each by its key.

use anyhow::Result;
use serde_json::json;

use crate::helm::{policy, render};

#[test]
fn wrong_values_are_refused_by_name() {
    for (values, named) in [
        (
            policy("managed-label-guard", json!({"settings": {"allowScalling": false}})),
            "allowScalling",
        ),
        (
            policy(
                "job-label-mutation",
                json!({"settings": {"trustedWriters": [{"username": "a", "group": []}]}}),
            ),
            "'group'",
        ),
        (policy("job-label-mutation", json!({"settings": {"kinds": []}})), "kinds"),
        (policy("job-label-mutation", json!({"settings": {"labelKey": "a b"}})), "labelKey"),
        (policy("job-label-mutation", json!({"mode": "audit"})), "mode"),
        (policy("job-label-mutation", json!({"digest": "latest"})), "digest"),
        (policy("job-label-mutations", json!({"enabled": false})), "job-label-mutations"),
        (
            policy("managed-pod-gate", json!({"enabled": true, "implementation": "native"})),
            "does not serve",
        ),
        (
            policy("job-label-mutation", json!({"settings": {"trustedWriters": []}})),
            "trustedWriters",
        ),
        (
            policy("job-label-mutation", json!({"settings": {"labelKey": "other"}})),
            "the same labelKey",
        ),
        (
            policy(
                "managed-pod-gate",
                json!({"enabled": true, "settings": {"labelValue": "other"}}),
            ),
            "the same labelValue",
        ),
        (
            policy(
                "managed-label-guard",
                json!({"settings": {"trustedWriters": [{"username": "ci"}]}}),
            ),
            r#"the same trustedWriters, but have [{"groups":["system:masters"],"username":"aksService"}] and [{"username":"ci"}]"#,
        ),
        (
            policy("job-label-mutation", json!({"settings": {"adoptOnUpdate": true}})),
            "differ in adoptOnUpdate",
        ),
        (
            policy(
                "managed-pod-gate",
                json!({"enabled": true, "settings": {"reservedNamespacePrefixes": ["kube-"]}}),
            ),
            "differ in reservedNamespacePrefixes",
        ),
        (
            policy("kueue-job-fit", json!({"enabled": true, "settings": {"action": "deny"}})),
            "mode to protect",
        ),
        (json!({"jobKinds": ["Jobset"]}), "jobKinds"),
        (json!({"registry": "https://registry.example"}), "registry"),
    ] {
        let refusal = render(&values, &[]).unwrap_err().to_string();
        assert!(refusal.contains(named), "{values}: {refusal}");
    }
}

#[test]
fn label_policies_that_only_look_different_are_taken() -> Result<()> {
    let writers = |list| json!({"settings": {"trustedWriters": list}});
    let policies = json!({
        "job-label-mutation": writers(json!([{"username": "a", "groups": ["x", "y"]}, {"username": "b"}])),
        "managed-label-guard": writers(json!([{"username": "b", "groups": []}, {"username": "a", "groups": ["y", "x"]}])),
        "managed-pod-gate": {"enabled": true, "settings": {"reservedNamespacePrefixes": ["fleet-", "kube-", "ops-"]}},
    });
    assert_eq!(render(&json!({"policies": policies}), &["v1/Namespace"])?.len(), 3);
    Ok(())
}
