//! What the chart refuses only where Helm sees the cluster, as it does not under Argo CD.

use std::collections::BTreeSet;

use anyhow::Result;
use harness::builtin::PLACEHOLDER_REGISTRY;
use k8s_openapi::api::core::v1::Service;
use kube::api::ListParams;
use kube::{Api, Client, ResourceExt};

use super::findings::{Check, Finding, Health, Installed};
use crate::installed::{self, text_at};

pub async fn examine(client: &Client, installed: &[Installed]) -> Result<Vec<Finding>> {
    let mut findings = Vec::new();
    for policy in installed {
        if text_at(&policy.object, "/spec/module")
            .is_some_and(|it| it.contains(PLACEHOLDER_REGISTRY))
        {
            let detail = "its registry is still the placeholder, which keeps the whole policy server from starting; give the \
                          chart the values that `batchwarden push` prints";
            findings.push(Check::Kubewarden.found(Health::Failed, &policy.name, detail));
        }
    }
    let expected = installed.iter().filter_map(|policy| {
        installed::annotation(&policy.object, installed::POLICY_SERVER)?.split_once('/')
    });
    for (namespace, server) in expected.collect::<BTreeSet<_>>() {
        let (status, detail) = find_server(client, namespace, server).await;
        findings.push(Check::Kubewarden.found(status, &format!("PolicyServer {server}"), detail));
    }
    Ok(findings)
}

async fn find_server(client: &Client, expected: &str, server: &str) -> (Health, String) {
    let by_name = ListParams::default().fields(&format!("metadata.name=policy-server-{server}"));
    let homes: Vec<_> = match Api::<Service>::all(client.clone()).list_metadata(&by_name).await {
        Ok(services) => services.iter().filter_map(ResourceExt::namespace).collect(),
        Err(error) => {
            return (
                Health::Warning,
                format!("not verified: {}", cluster::Error::from(error).explain()),
            );
        }
    };
    match homes.first() {
        _ if homes.iter().any(|home| home == expected) => {
            (Health::Ok, format!("it runs in {expected}"))
        }
        Some(other) => (
            Health::Failed,
            format!(
                "kubewardenNamespace is {expected}, but Kubewarden runs in {other}, which these policies could then lock out"
            ),
        ),
        None => (Health::Warning, "not verified: the cluster has no Service of it".to_owned()),
    }
}
