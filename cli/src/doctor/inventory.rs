//! The policies that run behind a webhook: Kubewarden's, and those registered by `batchwarden webhooks`.

use anyhow::Result;
use cluster::Resource;
use harness::review::GroupVersionKind;
use kube::Client;
use kube::api::ListParams;
use serde_json::Value;

use super::findings::{Check, Examination, Finding, Health, Installed, name_of};
use crate::installed::{self, text_at};

const KUBEWARDEN_POLICY: &str = "ClusterAdmissionPolicy";

/// A cluster-scoped kind of `admissionregistration.k8s.io/v1`.
pub fn admission_resource(kind: &str) -> Resource {
    Resource::cluster_scoped(&GroupVersionKind::new("admissionregistration.k8s.io/v1", kind))
}

/// The objects of a cluster-scoped resource; none if it is not served.
pub async fn list(client: &Client, resource: &Resource) -> Result<Vec<Value>> {
    Ok(resource.list(client, None, &ListParams::default()).await?)
}

/// The policies that these manifests would install.
pub fn among(objects: &[Value]) -> Result<Vec<Installed>> {
    let read = |object| {
        let binding =
            objects.iter().find(|it| text_at(it, "/spec/policyName") == Some(name_of(object)));
        Installed::read(
            object,
            binding.map_or_else(|| installed::mode(object), installed::binding_mode),
        )
        .transpose()
    };
    objects.iter().filter_map(read).collect()
}

pub async fn examine(client: &Client, examination: &mut Examination) {
    let kubewarden = GroupVersionKind::new("policies.kubewarden.io/v1", KUBEWARDEN_POLICY);
    for resource in [
        Resource::cluster_scoped(&kubewarden),
        admission_resource("MutatingWebhookConfiguration"),
        admission_resource("ValidatingWebhookConfiguration"),
    ] {
        if let Err(error) = examine_resource(client, &resource, examination).await {
            examination.findings.push(Check::Installed.failed(&resource.name(), &error));
        }
    }
}

async fn examine_resource(
    client: &Client,
    resource: &Resource,
    examination: &mut Examination,
) -> Result<()> {
    for object in list(client, resource).await? {
        let Some(policy) = Installed::read(&object, installed::mode(&object))? else { continue };
        if text_at(&object, "/kind") == Some(KUBEWARDEN_POLICY) {
            examination.findings.push(kubewarden_status(&object));
        }
        // `serve` may be registered from the chart's own ClusterAdmissionPolicies.
        let is_same = |known: &Installed| {
            known.module == policy.module
                && policy.name_in_denials.starts_with(&format!("{}.", known.name))
        };
        if !examination.installed.iter().any(is_same) {
            examination.installed.push(policy);
        }
    }
    Ok(())
}

/// A policy stays `active` while a change to it is stuck, with the old module serving. Only its conditions tell.
fn kubewarden_status(policy: &Value) -> Finding {
    let conditions =
        policy.pointer("/status/conditions").and_then(Value::as_array).into_iter().flatten();
    let unmet = conditions.filter(|condition| text_at(condition, "/status") == Some("False"));
    let reasons: String = unmet
        .map(|condition| format!("; {}", text_at(condition, "/message").unwrap_or_default()))
        .collect();
    let (health, detail) = match text_at(policy, "/status/policyStatus") {
        Some("active") if reasons.is_empty() => {
            (Health::Ok, "Kubewarden reports it active".to_owned())
        }
        // Whether something else serves it, the dry run will tell.
        None => {
            (Health::Warning, "it has no status: is Kubewarden's controller running?".to_owned())
        }
        Some(status) => {
            let hint =
                "a module that cannot be pulled, or bad settings, show in the policy server's log";
            (
                Health::Failed,
                format!("Kubewarden reports it {status}, and not rolled out{reasons}; {hint}"),
            )
        }
    };
    Check::PolicyStatus.found(health, name_of(policy), detail)
}
