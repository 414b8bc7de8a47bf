//! ValidatingAdmissionPolicy: which version is served, and the state of each native policy.

use anyhow::{Context, Result};
use kube::Client;
use serde_json::Value;

use super::findings::{Check, Examination, Finding, Health, Installed, name_of};
use super::inventory::{admission_resource, list};
use crate::installed::{self, text_at};

const GROUP: &str = "admissionregistration.k8s.io";
const KIND: &str = "ValidatingAdmissionPolicy";

pub async fn examine(client: &Client, examination: &mut Examination) -> Result<()> {
    let versions = cluster::served_versions(client, GROUP, KIND).await?;
    let versions = versions.with_context(|| format!("the API group {GROUP} is not served"))?;
    let has_v1 = versions.iter().any(|version| version == "v1");
    let detail = match versions.join(" and ") {
        _ if has_v1 => "served as v1, so the gate can be native".to_owned(),
        served if served.is_empty() => "not served, so the gate must be wasm".to_owned(),
        served => format!(
            "served only as {served}, which may be stored without being enforced, so the gate must be wasm"
        ),
    };
    examination.findings.push(Check::NativeApi.found(Health::Ok, KIND, detail));
    if !has_v1 {
        return Ok(());
    }

    let policies = list(client, &admission_resource(KIND)).await?;
    let bindings = list(client, &admission_resource("ValidatingAdmissionPolicyBinding")).await?;
    let binds = |binding: &Value, policy: &Value| {
        text_at(binding, "/spec/policyName") == Some(name_of(policy))
    };
    for policy in &policies {
        let checked = type_check(policy);
        if installed::annotation(policy, installed::MODULE).is_none() {
            // Not ours to fail on, and the type checker has false alarms.
            let status = if checked.status == Health::Ok { Health::Ok } else { Health::Warning };
            examination.findings.push(Finding { status, ..checked });
            continue;
        }
        examination.findings.push(checked);
        match bindings.iter().find(|binding| binds(binding, policy)) {
            Some(binding) => examination
                .installed
                .extend(Installed::read(policy, installed::binding_mode(binding))?),
            None => {
                let detail = "it has no ValidatingAdmissionPolicyBinding, so it decides nothing";
                examination.findings.push(Check::Binding.found(
                    Health::Failed,
                    name_of(policy),
                    detail,
                ));
            }
        }
    }
    let is_ours = |binding: &&Value| {
        binding
            .pointer("/metadata/labels")
            .and_then(|labels| labels.get(installed::PART_OF))
            .is_some_and(|of| of == "batchwarden")
    };
    for binding in bindings
        .iter()
        .filter(is_ours)
        .filter(|binding| !policies.iter().any(|policy| binds(binding, policy)))
    {
        let detail = "the ValidatingAdmissionPolicy that it binds is gone";
        examination.findings.push(Check::Binding.found(Health::Failed, name_of(binding), detail));
    }
    Ok(())
}

/// `typeChecking` is missing both before the check and after a warning was fixed, so the generation must tell.
fn type_check(policy: &Value) -> Finding {
    let warnings =
        policy.pointer("/status/typeChecking/expressionWarnings").and_then(Value::as_array);
    let describe = |warning: &Value| {
        let first_line = text_at(warning, "/warning").and_then(|text| text.lines().next());
        format!(
            "{}: {}",
            text_at(warning, "/fieldRef").unwrap_or_default(),
            first_line.unwrap_or_default()
        )
    };
    let warnings: Vec<_> = warnings.into_iter().flatten().map(describe).collect();
    let (status, detail) = if policy.pointer("/status/observedGeneration")
        != policy.pointer("/metadata/generation")
    {
        let controller = "kube-controller-manager's validatingadmissionpolicy-status-controller";
        (Health::Failed, format!("timed out waiting for its type check: is {controller} running?"))
    } else if warnings.is_empty() {
        (Health::Ok, "its type check is clean".to_owned())
    } else {
        (Health::Failed, format!("its type check found {}", warnings.join("; ")))
    };
    Check::Types.found(status, name_of(policy), detail)
}
