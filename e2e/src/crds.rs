//! The CRDs of the tests: small schemaless ones of our own, or the real ones from `UPSTREAM_CRDS`.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use harness::review::GroupVersionKind;
use harness::yaml::{self, Dialect};
use serde_json::{Value, json};

const KUEUE: &[&str] = &["v1beta2", "v1beta1"];

/// Group, kind, versions with the stored one first, and scope.
const SMALL: &[(&str, &str, &[&str], &str)] = &[
    ("grove.io", "PodCliqueSet", &["v1alpha1"], "Namespaced"),
    ("kubeflow.org", "MPIJob", &["v2beta1"], "Namespaced"),
    ("kueue.x-k8s.io", "ClusterQueue", KUEUE, "Cluster"),
    ("kueue.x-k8s.io", "LocalQueue", KUEUE, "Namespaced"),
    ("kueue.x-k8s.io", "ResourceFlavor", KUEUE, "Cluster"),
    ("kueue.x-k8s.io", "Workload", KUEUE, "Namespaced"),
    ("policies.kubewarden.io", "ClusterAdmissionPolicy", &["v1"], "Cluster"),
];

pub fn for_groups(groups: &[&str], upstream: Option<&Path>) -> Result<Vec<Value>> {
    let wanted = SMALL.iter().filter(|(group, ..)| groups.contains(group));
    let definitions = wanted.map(|(group, kind, versions, scope)| {
        let plural = GroupVersionKind::new("v1", kind).conventional_resource().resource;
        let Some(folder) = upstream else {
            return Ok(small(group, kind, &plural, versions, scope));
        };
        let file = folder.join(format!("{group}_{plural}.yaml"));
        let text = fs::read_to_string(&file)
            .with_context(|| format!("UPSTREAM_CRDS: {}", file.display()))?;
        yaml::from_str(&text, Dialect::Kubectl)
    });
    definitions.collect()
}

fn small(group: &str, kind: &str, plural: &str, versions: &[&str], scope: &str) -> Value {
    let versions = versions.iter().enumerate().map(|(index, name)| {
        json!({"name": name, "served": true, "storage": index == 0, "subresources": {"status": {}},
               "schema": {"openAPIV3Schema": {"type": "object", "x-kubernetes-preserve-unknown-fields": true}}})
    });
    json!({
        "apiVersion": "apiextensions.k8s.io/v1",
        "kind": "CustomResourceDefinition",
        "metadata": {"name": format!("{plural}.{group}"), "annotations": {"api-approved.kubernetes.io": "unapproved, for tests"}},
        "spec": {"group": group, "names": {"kind": kind, "plural": plural}, "scope": scope, "versions": versions.collect::<Value>()},
    })
}
