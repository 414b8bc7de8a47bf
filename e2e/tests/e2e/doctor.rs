//! `batchwarden doctor` on clusters that are broken on purpose. The chart's tests run it on sound ones.

use anyhow::{Result, ensure};
use batchwarden_e2e::objects::{text, with};
use batchwarden_e2e::{ControlPlane, Controllers, Options, Server, batchwarden, eventually, run};
use serde_json::{Value, json};

use crate::helm::{GATE_ON, install};

const GATE: &str = "batchwarden-managed-pod-gate";
const GATE_ALONE: &[&str] = &[
    GATE_ON,
    "policies.job-label-mutation.enabled=false",
    "policies.managed-label-guard.enabled=false",
];

/// The exit status, and each finding as "status check subject: detail".
fn examine(
    plane: &ControlPlane,
    kubeconfig: &str,
    timeout: &str,
) -> Result<(Option<i32>, Vec<String>)> {
    let mut command = batchwarden();
    let output = command
        .args(["doctor", "-o", "json", "--timeout", timeout, "--kubeconfig"])
        .arg(plane.file(kubeconfig))
        .output()?;
    let report: Value = serde_json::from_slice(&output.stdout)?;
    let line = |finding| {
        let [status, check, subject, detail] =
            ["/status", "/check", "/subject", "/detail"].map(|key| text(finding, key));
        format!("{status} {check} {subject}: {detail}")
    };
    assert_eq!(report["healthy"], output.status.success());
    Ok((
        output.status.code(),
        report["findings"].as_array().into_iter().flatten().map(line).collect(),
    ))
}

pub fn passes(plane: &ControlPlane) -> Result<Vec<String>> {
    let (status, findings) = examine(plane, "kubeconfig", "120")?;
    ensure!(status == Some(0), "{findings:#?}");
    Ok(findings)
}

/// Waits until doctor fails with a finding that holds all the `words`.
pub fn fails_with(plane: &ControlPlane, kubeconfig: &str, words: &[&str]) -> Result<()> {
    eventually("doctor to fail", || {
        let (status, findings) = examine(plane, kubeconfig, "0")?;
        let is_it = |finding: &String| {
            finding.starts_with("failed") && words.iter().all(|word| finding.contains(word))
        };
        ensure!(status == Some(1) && findings.iter().any(is_it), "{words:?} in {findings:#?}");
        Ok(())
    })
}

fn admission(kind: &str, name: &str) -> Value {
    json!({"apiVersion": "admissionregistration.k8s.io/v1", "kind": kind, "metadata": {"name": name}})
}

#[test]
fn it_finds_a_mistyped_field_and_a_missing_binding() -> Result<()> {
    let plane = ControlPlane::start(Options::default())?;
    fails_with(&plane, "kubeconfig", &["none of its policies is installed"])?;
    install(&plane, &[], GATE_ALONE)?;
    let broken_api = json!({"apiVersion": "apiregistration.k8s.io/v1", "kind": "APIService", "metadata": {"name": "v1.broken.example.com"},
        "spec": {"group": "broken.example.com", "version": "v1", "groupPriorityMinimum": 1, "versionPriority": 1,
                 "service": {"namespace": "default", "name": "missing"}}});
    plane.admin.create(&broken_api)?.ok()?;
    let findings = passes(&plane)?;
    assert!(findings.concat().contains("managed-label-guard does not enforce"), "{findings:#?}");

    let policy = plane.admin.get(&admission("ValidatingAdmissionPolicy", GATE))?.ok()?;
    let sound = &policy["spec"]["validations"][0];
    let mistyped = json!({"expression": "true || object.metadata.nmae == 'x'"});
    plane.admin.patch(&policy, json!({"spec": {"validations": [sound, mistyped]}}))?.ok()?;
    fails_with(
        &plane,
        "kubeconfig",
        &["type-check", "spec.validations[1].expression", "undefined field 'nmae'"],
    )?;
    plane.admin.patch(&policy, json!({"spec": {"validations": [{"expression": "true"}]}}))?.ok()?;
    fails_with(&plane, "kubeconfig", &[GATE, "it does not decide"])?;
    plane.admin.patch(&policy, json!({"spec": {"validations": [sound]}}))?.ok()?;
    passes(&plane)?;

    plane.admin.delete(&admission("ValidatingAdmissionPolicyBinding", GATE), "Background")?.ok()?;
    fails_with(&plane, "kubeconfig", &[GATE, "no ValidatingAdmissionPolicyBinding"])
}

#[test]
fn it_names_the_status_controller_when_that_is_off() -> Result<()> {
    let controller_flags = &["--controllers=*,-validatingadmissionpolicy-status-controller"];
    let plane = ControlPlane::start(Options { controller_flags, ..Options::default() })?;
    install(&plane, &[], GATE_ALONE)?;
    let (status, findings) = examine(&plane, "kubeconfig", "5")?;
    let failure = findings.iter().find(|finding| finding.starts_with("failed type-check"));
    assert!(
        failure
            .is_some_and(|finding| finding.contains("validatingadmissionpolicy-status-controller")),
        "{findings:#?}"
    );
    assert_eq!(status, Some(1));
    Ok(())
}

#[test]
fn it_names_missing_permissions_a_pending_policy_and_a_server_that_is_ignored() -> Result<()> {
    let crds = &["policies.kubewarden.io"];
    let plane =
        ControlPlane::start(Options { controllers: Controllers::Off, crds, ..Options::default() })?;
    let server = Server::builtin(&plane, &[])?;
    passes(&plane)?;

    let other_policy = "
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: images}
spec:
  matchConstraints: {resourceRules: [{apiGroups: [batch], apiVersions: [v1], resources: [jobs], operations: [CREATE]}]}
  validations: [{expression: \"object.spec.template.spec.containers[0].image != 'probe'\"}]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: images}
spec: {policyName: images, validationActions: [Deny]}";
    plane.apply_yaml(other_policy)?;
    fails_with(&plane, "kubeconfig", &["managed-label-guard", "not verified", "'images'"])?;
    run(batchwarden()
        .args(["doctor", "--image", "app:1", "--kubeconfig"])
        .arg(plane.file("kubeconfig")))?;
    plane
        .admin
        .delete(&admission("ValidatingAdmissionPolicyBinding", "images"), "Background")?
        .ok()?;

    plane.kubeconfig_as("reader", &[])?;
    fails_with(
        &plane,
        "reader.kubeconfig",
        &["missing permission", "cannot list resource \"validatingadmissionpolicies\""],
    )?;
    plane.apply_yaml(
        "
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: reader}
rules: [{apiGroups: ['*'], resources: ['*'], verbs: [list]}]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: reader}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: reader}
subjects: [{kind: User, name: reader}]",
    )?;
    fails_with(
        &plane,
        "reader.kubeconfig",
        &["managed-label-guard", "missing permission", "cannot create resource \"jobs\""],
    )?;

    let guard = plane
        .admin
        .get(&admission("ValidatingWebhookConfiguration", "batchwarden-managed-label-guard"))?
        .ok()?;
    plane
        .admin
        .patch(
            &guard,
            json!({"webhooks": [with(&guard["webhooks"][0], json!({"failurePolicy": "Ignore"}))]}),
        )?
        .ok()?;
    drop(server);
    fails_with(&plane, "kubeconfig", &["managed-label-guard", "it does not decide"])?;

    install(&plane, &[], &["registry=registry.example/batchwarden"])?;
    let policy = json!({"apiVersion": "policies.kubewarden.io/v1", "kind": "ClusterAdmissionPolicy",
                        "metadata": {"name": "batchwarden-job-label-mutation-protect"}});
    plane
        .admin
        .patch_subresource(&policy, "status", json!({"status": {"policyStatus": "pending"}}))?
        .ok()?;
    fails_with(&plane, "kubeconfig", &["policy-status", "Kubewarden reports it pending"])?;
    let stuck = json!({"type": "PolicyUniquelyReachable", "status": "False", "reason": "Stuck", "message": "old Pods still serve",
                       "lastTransitionTime": "2026-01-01T00:00:00Z"});
    plane
        .admin
        .patch_subresource(
            &policy,
            "status",
            json!({"status": {"policyStatus": "active", "conditions": [stuck]}}),
        )?
        .ok()?;
    fails_with(&plane, "kubeconfig", &["policy-status", "old Pods still serve"])
}
