//! Another project's admission webhooks. No tenant can write these, so they tell truly whether and where it runs.

use std::collections::BTreeSet;

use harness::json::items;
use harness::review::GroupVersionKind;
use kube::Client;
use kube::api::ListParams;
use serde_json::Value;

use crate::error::Error;
use crate::resource::Resource;

/// How a project's own webhooks are told from all others.
#[derive(Clone, Copy)]
pub struct Project {
    /// The API group of its own kinds, for which it has webhooks.
    pub group: &'static str,
    /// How their names end.
    pub suffix: &'static str,
}

/// Kueue.
pub const KUEUE: Project = Project { group: "kueue.x-k8s.io", suffix: ".kb.io" };
/// Kubewarden's controller.
pub const KUBEWARDEN: Project = Project { group: "policies.kubewarden.io", suffix: ".kb.io" };

impl Project {
    /// Whether it has a mutating webhook.
    pub async fn mutates(self, client: &Client) -> Result<bool, Error> {
        Ok(!self.webhooks(client, "MutatingWebhookConfiguration").await?.is_empty())
    }

    /// Whether it has a validating webhook.
    pub async fn validates(self, client: &Client) -> Result<bool, Error> {
        Ok(!self.webhooks(client, "ValidatingWebhookConfiguration").await?.is_empty())
    }

    /// The namespaces of the Services behind its mutating webhooks.
    pub async fn namespaces(self, client: &Client) -> Result<BTreeSet<String>, Error> {
        let webhooks = self.webhooks(client, "MutatingWebhookConfiguration").await?;
        let namespaces =
            webhooks.iter().filter_map(|it| it.pointer("/clientConfig/service/namespace"));
        Ok(namespaces.filter_map(Value::as_str).map(str::to_owned).collect())
    }

    async fn webhooks(self, client: &Client, kind: &str) -> Result<Vec<Value>, Error> {
        let kind = GroupVersionKind::new("admissionregistration.k8s.io/v1", kind);
        let configurations =
            Resource::cluster_scoped(&kind).list(client, None, &ListParams::default()).await?;
        let webhooks = configurations.iter().flat_map(|it| items(it, "webhooks"));
        Ok(webhooks.filter(|webhook| self.owns(webhook)).cloned().collect())
    }

    fn owns(self, webhook: &Value) -> bool {
        let name = webhook.get("name").and_then(Value::as_str).unwrap_or_default();
        let mut groups = items(webhook, "rules").flat_map(|rule| items(rule, "apiGroups"));
        name.ends_with(self.suffix) && groups.any(|group| group == self.group)
    }
}
