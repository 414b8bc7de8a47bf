//! The webhooks that may fill in a field which a CRD requires. A check cannot run them.

use harness::json::items;
use harness::lookup::{Cluster, ListQuery};
use harness::review::GroupVersionResource;
use shared::kube::field::Path;

/// The built-in policies do what Kueue's webhooks do, so nothing is left to guess.
const KUEUE: &str = "kueue.x-k8s.io";

/// No cluster has these kinds without the webhook that writes these fields: the resource, and how the field begins and ends.
const ALWAYS_FILLED_IN: [(&str, &str, &str); 3] = [
    ("jobsets", "spec.failurePolicy.rules[", "].name"),
    ("podcliquesets", "spec.template.cliques[", "].spec.roleName"),
    ("podcliquesets", "spec.template.cliques[", "].spec.replicas"),
];

pub fn may_fill_in(field: &Path, resource: &GroupVersionResource, cluster: &dyn Cluster) -> bool {
    let field = field.to_string();
    let is_known = ALWAYS_FILLED_IN.iter().any(|(plural, start, end)| {
        resource.resource == *plural && field.starts_with(start) && field.ends_with(end)
    });
    is_known || (resource.group != KUEUE && has_mutating_webhook(resource, cluster))
}

/// One for all groups is a policy engine's, and not the kind's own.
fn has_mutating_webhook(resource: &GroupVersionResource, cluster: &dyn Cluster) -> bool {
    let query = ListQuery {
        api_version: "admissionregistration.k8s.io/v1".to_owned(),
        kind: "MutatingWebhookConfiguration".to_owned(),
        ..ListQuery::default()
    };
    // One that cannot be read may be there.
    let Ok(configurations) = cluster.list(&query) else { return true };
    let webhooks = configurations.iter().flat_map(|configuration| items(configuration, "webhooks"));
    webhooks.flat_map(|webhook| items(webhook, "rules")).any(|rule| {
        items(rule, "apiGroups").any(|group| *group == resource.group)
            && items(rule, "resources").any(|name| *name == resource.resource || name == "*")
    })
}
