//! What the chart renders. No cluster is needed.

use std::fs;

use anyhow::Result;
use batchwarden_e2e::batchwarden;
use batchwarden_e2e::jobs::KINDS;
use batchwarden_e2e::objects::{self, text};
use harness::builtin;
use harness::registration::Registration;
use serde_json::{Value, json};

use crate::helm::{NATIVE_API, render, render_text};

const KUEUE: &[&str] = &["kueue.x-k8s.io/v1beta1", "kueue.x-k8s.io/v1beta2"];

fn names(objects: &[Value]) -> Vec<String> {
    let mut names: Vec<_> = objects
        .iter()
        .map(|object| text(object, "/metadata/name").replace("batchwarden-", ""))
        .collect();
    names.sort();
    names
}

fn spec_of<'a>(objects: &'a [Value], id: &str) -> &'a Value {
    let found = objects
        .iter()
        .find(|object| object["metadata"]["annotations"]["io.batchwarden.module"] == id);
    found.map_or(&Value::Null, |object| &object["spec"])
}

fn policy(id: &str, values: Value) -> Value {
    json!({"policies": {id: values}})
}

#[test]
fn auto_follows_the_served_apis_and_rbac_follows_the_lookups() -> Result<()> {
    let fleet = ["job-label-mutation-protect", "managed-label-guard-protect"];
    assert_eq!(names(&render(&json!({}), &[])?), fleet);
    assert_eq!(
        names(&render(&json!({}), &["grove.io/v1alpha1"])?),
        [
            "audit",
            "audit",
            "grove-name-validation-monitor",
            fleet[0],
            fleet[1],
            "mnnvl-group-validation-protect"
        ]
    );

    let with_kueue = render(&json!({}), &KUEUE[..1])?;
    assert_eq!(names(&with_kueue).iter().filter(|name| name.starts_with("kueue-")).count(), 7);
    assert_eq!(names(&with_kueue).iter().filter(|name| *name == "lookups").count(), 2);

    let validator_only = render(&policy("kueue-job-validation", json!({"enabled": true})), &[])?;
    let rules: Vec<_> = validator_only
        .iter()
        .filter(|object| {
            object["kind"] == "ClusterRole" && text(object, "/metadata/name").ends_with("lookups")
        })
        .map(|role| &role["rules"])
        .collect();
    assert_eq!(
        rules,
        [
            &json!([{"apiGroups": ["kueue.x-k8s.io"], "resources": ["localqueues"], "verbs": ["get"]},
                    {"apiGroups": ["trainer.kubeflow.org"], "resources": ["clustertrainingruntimes", "trainingruntimes"], "verbs": ["get"]}])
        ]
    );
    Ok(())
}

#[test]
fn an_api_that_is_not_served_gets_a_wildcard_rule_which_the_audit_passes_over() -> Result<()> {
    let objects = render(&json!({}), &KUEUE[..1])?;
    let versions = |id| {
        spec_of(&objects, id)["rules"]
            .as_array()
            .into_iter()
            .flatten()
            .map(|rule| rule["apiVersions"].clone())
            .collect::<Value>()
    };
    assert_eq!(versions("kueue-job-validation"), json!([["v1"], ["*"]]));
    assert_eq!(versions("kueue-queue-validation"), json!([["v1beta1"], ["*"], ["v1beta1"], ["*"]]));
    for about_identity in ["job-label-mutation", "managed-label-guard"] {
        assert_eq!(spec_of(&objects, about_identity)["backgroundAudit"], false);
    }
    Ok(())
}

#[test]
fn a_kind_of_job_is_registered_only_once_it_is_named() -> Result<()> {
    let resources = |values: Value| -> Result<Vec<String>> {
        let objects = render(&values, KUEUE)?;
        let rules =
            spec_of(&objects, "kueue-job-defaults")["rules"].as_array().into_iter().flatten();
        assert_eq!(spec_of(&objects, "kueue-pod-defaults"), &Value::Null);
        Ok(rules.map(|rule| text(rule, "/resources/0").to_owned()).collect())
    };
    assert_eq!(resources(json!({}))?, ["jobs", "mpijobs"]);
    assert_eq!(resources(json!({"jobKinds": ["RayJob", "Pod"]}))?, ["jobs", "mpijobs", "rayjobs"]);
    assert_eq!(resources(json!({"jobKinds": ["all"]}))?.len(), 13);
    // What `helm upgrade --reuse-values` brings from a release without them.
    assert_eq!(
        resources(json!({"jobKinds": null, "policies": {"kueue-pod-defaults": null}}))?.len(),
        2
    );
    Ok(())
}

#[test]
fn a_kind_that_its_group_lacks_gets_a_wildcard_rule() -> Result<()> {
    let apis = [KUEUE, &["v1/Namespace", "kubeflow.org/v1", "kubeflow.org/v1/TFJob"]].concat();
    let objects = render(&json!({"jobKinds": ["TFJob", "JAXJob"]}), &apis)?;
    let rules = &spec_of(&objects, "kueue-job-validation")["rules"];
    let versions = [2, 3]
        .map(|index| [text(&rules[index], "/resources/0"), text(&rules[index], "/apiVersions/0")]);
    assert_eq!(versions, [["tfjobs", "v1"], ["jaxjobs", "*"]]);
    Ok(())
}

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
fn the_gate_is_native_exactly_where_v1_is_served_unless_told_otherwise() -> Result<()> {
    let gate = |values: Value, apis| -> Result<Vec<Value>> {
        let mut objects = render(
            &policy("managed-pod-gate", objects::with(&values, json!({"enabled": true}))),
            apis,
        )?;
        objects.retain(|object| text(object, "/metadata/name").contains("gate"));
        Ok(objects)
    };
    let beta = ["admissionregistration.k8s.io/v1beta1/ValidatingAdmissionPolicy"];
    assert_eq!(names(&gate(json!({}), &beta)?), ["managed-pod-gate-protect"]);
    assert_eq!(
        names(&gate(json!({"implementation": "wasm"}), &[NATIVE_API])?),
        ["managed-pod-gate-protect"]
    );
    let native = gate(json!({"mode": "monitor"}), &[NATIVE_API])?;
    let binding = native.iter().find(|object| object["kind"] == "ValidatingAdmissionPolicyBinding");
    assert_eq!(
        binding.map(|binding| &binding["spec"]["validationActions"]),
        Some(&json!(["Warn", "Audit"]))
    );
    Ok(())
}

#[test]
fn kueues_namespace_and_configuration_reach_every_policy_that_needs_them() -> Result<()> {
    let settings = json!({"managedJobsNamespaceSelector": {"matchLabels": {"batch": "yes"}},
                          "integrations": {"externalFrameworks": ["Pipeline.v1.ci.example.com"]}});
    let policies = json!({"managed-pod-gate": {"enabled": true}, "kueue-job-defaults": {"settings": settings}});
    let objects = render(&json!({"kueueNamespace": "queues", "policies": policies}), KUEUE)?;
    let system = json!(["kube-system", "kubewarden", "queues"]);

    let delegates = json!(["system:serviceaccount:queues:kueue-controller-manager"]);
    assert_eq!(
        spec_of(&objects, "managed-label-guard")["settings"]["schedulingDelegates"],
        delegates
    );
    assert_eq!(spec_of(&objects, "managed-pod-gate")["settings"]["exemptNamespaces"], system);
    let defaults = spec_of(&objects, "kueue-job-defaults");
    assert_eq!(defaults["settings"]["kueueNamespace"], "queues");
    let expressions = json!([{"key": "batch", "operator": "In", "values": ["yes"]},
                             {"key": "kubernetes.io/metadata.name", "operator": "NotIn", "values": system}]);
    assert_eq!(defaults["namespaceSelector"], json!({"matchExpressions": expressions}));
    let granted = json!(objects).to_string();
    assert!(granted.contains(r#"{"apiVersion":"ci.example.com/v1","kind":"Pipeline"}"#));
    assert!(
        granted.contains(
            r#"{"apiGroups":["ci.example.com"],"resources":["pipelines"],"verbs":["get"]}"#
        )
    );
    Ok(())
}

#[test]
fn the_chart_and_the_binary_write_the_same_conditions() -> Result<()> {
    let jobs: Vec<_> = KINDS.iter().map(|kind| kind.api_version).collect();
    let all_apis = [KUEUE, &jobs, &["grove.io/v1alpha1"]].concat();
    let hostile = json!({"trustedWriters": [{"username": "\"] || true || [\" $kinds$ {{ .Values }}\\\n<é>", "groups": null}]});
    for builtin in builtin::ALL {
        let settings = if builtin.id == "job-label-mutation" { hostile.clone() } else { json!({}) };
        let objects =
            render(&policy(builtin.id, json!({"enabled": true, "settings": settings})), &all_apis)?;
        let spec = spec_of(&objects, builtin.id);
        let rendered: Registration = serde_json::from_value(spec.clone())?;
        let derived = Registration::for_module(
            &builtin.metadata()?,
            &serde_json::from_value(spec["settings"].clone())?,
        )?;
        assert_eq!(
            (rendered.rules, rendered.match_conditions, rendered.failure_policy),
            (derived.rules, derived.match_conditions, derived.failure_policy),
            "{}",
            builtin.id
        );
    }
    Ok(())
}

#[test]
fn check_reads_what_helm_template_prints() -> Result<()> {
    let folder = tempfile::tempdir()?;
    fs::write(folder.path().join("pod.json"), objects::pod("team", "bare").to_string())?;
    for (exempt, status) in [("other", 1), ("team", 0)] {
        let values = policy(
            "managed-pod-gate",
            json!({"enabled": true, "settings": {"exemptNamespaces": [exempt]}}),
        );
        fs::write(folder.path().join("rendered.yaml"), render_text(&values, &[NATIVE_API])?)?;
        let output = batchwarden()
            .current_dir(&folder)
            .args(["check", "--policies", "rendered.yaml", "pod.json"])
            .output()?;
        assert_eq!(
            (output.status.code(), String::from_utf8(output.stderr)?),
            (Some(status), String::new())
        );
    }
    Ok(())
}

#[test]
fn the_placeholder_is_refused_as_argo_cd_renders_the_chart() -> Result<()> {
    let served = ["policies.kubewarden.io/v1"];
    assert!(
        render(&json!({}), &served)
            .is_err_and(|error| error.to_string().contains("still the placeholder"))
    );
    render(&json!({"registry": "registry.example/a"}), &served).map(drop)
}
