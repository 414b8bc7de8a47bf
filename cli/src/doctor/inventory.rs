//! The policies that run behind a webhook: Kubewarden's, and those registered by `batchwarden webhooks`.

use anyhow::Result;
use cluster::Resource;
use harness::Mode;
use harness::review::GroupVersionKind;
use kube::api::ListParams;
use serde_json::Value;

use super::{Check, Doctor, Examination, Finding, Health, Installed};
use crate::installed::{self, text_at};

const KUBEWARDEN_POLICY: &str = "ClusterAdmissionPolicy";

/// A cluster-scoped kind of `admissionregistration.k8s.io/v1`.
pub fn admission_resource(kind: &str) -> Resource {
    Resource::cluster_scoped(&GroupVersionKind::new("admissionregistration.k8s.io/v1", kind))
}

pub fn name_of(object: &Value) -> &str {
    text_at(object, "/metadata/name").unwrap_or_default()
}

impl Installed {
    /// `None` for an object that stands for none of our modules.
    pub(super) fn read(object: &Value, mode: Mode) -> Result<Option<Self>> {
        // A hand-written ClusterAdmissionPolicy has no annotation, but its module's name tells.
        let file = text_at(object, "/spec/module")
            .and_then(|module| module.rsplit('/').next()?.split([':', '@', '.']).next());
        let module = installed::annotation(object, installed::MODULE)
            .or(file.filter(|id| harness::builtin::find(id).is_ok()));
        let read = |module: &str| {
            Ok(Self {
                name: name_of(object).to_owned(),
                name_in_denials: text_at(object, "/webhooks/0/name")
                    .unwrap_or(name_of(object))
                    .to_owned(),
                module: module.to_owned(),
                settings: installed::settings(object)?,
                mode,
            })
        };
        module.map(read).transpose()
    }
}

impl Doctor {
    /// The objects of a cluster-scoped resource; none if it is not served.
    pub(super) async fn list(&self, resource: &Resource) -> Result<Vec<Value>> {
        Ok(resource.list(&self.client, None, &ListParams::default()).await?)
    }

    pub(super) async fn examine_webhooks(&self, examination: &mut Examination) {
        let kubewarden = GroupVersionKind::new("policies.kubewarden.io/v1", KUBEWARDEN_POLICY);
        for resource in [
            Resource::cluster_scoped(&kubewarden),
            admission_resource("MutatingWebhookConfiguration"),
            admission_resource("ValidatingWebhookConfiguration"),
        ] {
            if let Err(error) = self.examine_resource(&resource, examination).await {
                examination.findings.push(Check::Installed.failed(&resource.name(), &error));
            }
        }
    }

    async fn examine_resource(
        &self,
        resource: &Resource,
        examination: &mut Examination,
    ) -> Result<()> {
        for object in self.list(resource).await? {
            let Some(policy) = Installed::read(&object, installed::mode(&object))? else {
                continue;
            };
            if text_at(&object, "/kind") == Some(KUBEWARDEN_POLICY) {
                examination.findings.push(kubewarden_status(&object));
            }
            // `serve` may be registered from the chart's own ClusterAdmissionPolicies.
            if !examination
                .installed
                .iter()
                .any(|known| known.module == policy.module && policy.name.ends_with(&known.name))
            {
                examination.installed.push(policy);
            }
        }
        Ok(())
    }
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
