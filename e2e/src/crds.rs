//! The CRDs of the tests: small schemaless ones of our own, or the real ones from `UPSTREAM_CRDS`.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use harness::review::GroupVersionKind;
use harness::yaml::{self, Dialect};
use serde_json::{Value, json};

const KUEUE: &[&str] = &["v1beta2", "v1beta1"];

/// Every group that has CRDs here.
pub const ALL_GROUPS: &[&str] = &[
    "grove.io",
    "jobset.x-k8s.io",
    "kubeflow.org",
    "kueue.x-k8s.io",
    "leaderworkerset.x-k8s.io",
    "policies.kubewarden.io",
    "ray.io",
    "trainer.kubeflow.org",
    "workload.codeflare.dev",
];

/// Group, kinds, versions with the stored one first, and scope.
const SMALL: &[(&str, &str, &[&str], &str)] = &[
    ("grove.io", "PodCliqueSet", &["v1alpha1"], "Namespaced"),
    ("jobset.x-k8s.io", "JobSet", &["v1alpha2"], "Namespaced"),
    ("kubeflow.org", "MPIJob", &["v2beta1"], "Namespaced"),
    ("kubeflow.org", "JAXJob PaddleJob PyTorchJob TFJob XGBoostJob", &["v1"], "Namespaced"),
    (
        "kueue.x-k8s.io",
        "AdmissionCheck ClusterQueue Cohort ResourceFlavor Topology",
        KUEUE,
        "Cluster",
    ),
    (
        "kueue.x-k8s.io",
        "MultiKueueCluster MultiKueueConfig ProvisioningRequestConfig",
        KUEUE,
        "Cluster",
    ),
    ("kueue.x-k8s.io", "WorkloadPriorityClass", KUEUE, "Cluster"),
    ("kueue.x-k8s.io", "LocalQueue Workload", KUEUE, "Namespaced"),
    ("leaderworkerset.x-k8s.io", "LeaderWorkerSet", &["v1"], "Namespaced"),
    ("policies.kubewarden.io", "ClusterAdmissionPolicy", &["v1"], "Cluster"),
    ("ray.io", "RayCluster RayJob RayService", &["v1"], "Namespaced"),
    ("trainer.kubeflow.org", "ClusterTrainingRuntime", &["v1alpha1"], "Cluster"),
    ("trainer.kubeflow.org", "TrainJob TrainingRuntime", &["v1alpha1"], "Namespaced"),
    ("workload.codeflare.dev", "AppWrapper", &["v1beta2"], "Namespaced"),
];

/// A small CRD stands in for these if `UPSTREAM_CRDS` lacks the real one.
const OPTIONAL: &str =
    "JAXJob MultiKueueCluster MultiKueueConfig PaddleJob ProvisioningRequestConfig XGBoostJob";

pub fn for_groups(groups: &[&str], upstream: Option<&Path>) -> Result<Vec<Value>> {
    let mut definitions = Vec::new();
    for (group, kinds, versions, scope) in SMALL.iter().filter(|(group, ..)| groups.contains(group))
    {
        for kind in kinds.split(' ') {
            let plural = GroupVersionKind::new("v1", kind).conventional_resource().resource;
            let file = upstream.map(|folder| folder.join(format!("{group}_{plural}.yaml")));
            let is_optional = OPTIONAL.split(' ').any(|optional| optional == kind);
            definitions.push(match file.filter(|file| file.exists() || !is_optional) {
                Some(file) => read(&file)?,
                None => small(group, kind, versions, scope),
            });
        }
    }
    Ok(definitions)
}

fn read(file: &Path) -> Result<Value> {
    let text =
        fs::read_to_string(file).with_context(|| format!("UPSTREAM_CRDS: {}", file.display()))?;
    yaml::from_str(&text, Dialect::Kubectl)
}

pub fn small(group: &str, kind: &str, versions: &[&str], scope: &str) -> Value {
    let plural = GroupVersionKind::new("v1", kind).conventional_resource().resource;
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
