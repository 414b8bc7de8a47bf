//! What the chart refuses only where Helm sees the cluster, as it does not under Argo CD.

use std::collections::BTreeSet;

use anyhow::Result;
use cluster::webhooks;
use harness::builtin::PLACEHOLDER_REGISTRY;
use kube::Client;

use super::findings::{Check, Finding, Health, Installed};
use crate::installed::{self, text_at};

pub async fn examine(client: &Client, installed: &[Installed]) -> Result<Vec<Finding>> {
    let mut findings = Vec::new();
    for policy in installed {
        if text_at(&policy.object, "/spec/module")
            .is_some_and(|it| it.contains(PLACEHOLDER_REGISTRY))
        {
            let detail = "its registry is still the placeholder, which keeps the whole policy server from starting; give the \
                          chart the values that `batchwarden push` writes";
            findings.push(Check::Kubewarden.found(Health::Failed, &policy.name, detail));
        }
    }
    let expected = installed.iter().filter_map(|policy| {
        installed::annotation(&policy.object, installed::POLICY_SERVER)?.split_once('/')
    });
    for (namespace, server) in expected.collect::<BTreeSet<_>>() {
        let (status, detail) = find_server(client, namespace).await;
        findings.push(Check::Kubewarden.found(status, &format!("PolicyServer {server}"), detail));
    }
    Ok(findings)
}

/// By its controller's webhooks, since a tenant can give a Service of her own any name.
async fn find_server(client: &Client, expected: &str) -> (Health, String) {
    let namespaces = match webhooks::KUBEWARDEN.namespaces(client).await {
        Ok(namespaces) => namespaces,
        Err(error) => return (Health::Warning, format!("not verified: {}", error.explain())),
    };
    match namespaces.first() {
        _ if namespaces.contains(expected) => (Health::Ok, format!("it runs in {expected}")),
        Some(other) => (
            Health::Failed,
            format!(
                "kubewardenNamespace is {expected}, but Kubewarden runs in {other}, which these policies could then lock out"
            ),
        ),
        None => (
            Health::Warning,
            "not verified: the cluster has no webhook of Kubewarden's controller".to_owned(),
        ),
    }
}
