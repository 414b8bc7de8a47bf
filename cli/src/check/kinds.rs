//! What a cluster's discovery would tell: each kind's scope and resource name.

use std::collections::HashMap;
use std::sync::Arc;

use anyhow::{Result, ensure};
use harness::review::{GroupVersionKind, GroupVersionResource};

use super::manifest::Manifest;

/// By group. Any other kind counts as namespaced, unless its CRD is in the input.
const CLUSTER_SCOPED: &[(&str, &[&str])] = &[
    ("", &["Namespace", "Node", "PersistentVolume"]),
    (
        "admissionregistration.k8s.io",
        &[
            "MutatingAdmissionPolicy",
            "MutatingAdmissionPolicyBinding",
            "MutatingWebhookConfiguration",
            "ValidatingAdmissionPolicy",
            "ValidatingAdmissionPolicyBinding",
            "ValidatingWebhookConfiguration",
        ],
    ),
    ("apiextensions.k8s.io", &["CustomResourceDefinition"]),
    ("apiregistration.k8s.io", &["APIService"]),
    ("certificates.k8s.io", &["CertificateSigningRequest", "ClusterTrustBundle"]),
    ("flowcontrol.apiserver.k8s.io", &["FlowSchema", "PriorityLevelConfiguration"]),
    (
        "kueue.x-k8s.io",
        &[
            "AdmissionCheck",
            "ClusterQueue",
            "Cohort",
            "MultiKueueCluster",
            "MultiKueueConfig",
            "ProvisioningRequestConfig",
            "ResourceFlavor",
            "Topology",
            "WorkloadPriorityClass",
        ],
    ),
    ("networking.k8s.io", &["IPAddress", "IngressClass", "ServiceCIDR"]),
    ("node.k8s.io", &["RuntimeClass"]),
    (
        "policies.kubewarden.io",
        &["ClusterAdmissionPolicy", "ClusterAdmissionPolicyGroup", "PolicyServer"],
    ),
    ("rbac.authorization.k8s.io", &["ClusterRole", "ClusterRoleBinding"]),
    ("resource.k8s.io", &["DeviceClass", "DeviceTaintRule", "ResourceSlice"]),
    ("scheduling.k8s.io", &["PriorityClass"]),
    (
        "storage.k8s.io",
        &["CSIDriver", "CSINode", "StorageClass", "VolumeAttachment", "VolumeAttributesClass"],
    ),
];

/// The namespaced kinds that the built-in policies judge, by group.
const JUDGED: &[(&str, &[&str])] = &[
    ("", &["Binding", "Pod", "ReplicationController"]),
    ("apps", &["DaemonSet", "Deployment", "ReplicaSet", "StatefulSet"]),
    ("batch", &["CronJob", "Job"]),
    ("grove.io", &["PodCliqueSet"]),
    ("kubeflow.org", &["MPIJob"]),
    ("kueue.x-k8s.io", &["LocalQueue", "Workload"]),
];

/// Refuses a kind that no cluster serves. It would match no policy, and so pass.
pub fn check_spelling(given: &GroupVersionKind) -> Result<()> {
    let (api_version, GroupVersionKind { group, version, kind }) = (given.api_version(), given);
    let is_name =
        |text: &str| text.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-'));
    ensure!(
        is_name(version) && !version.is_empty() && group.split('.').all(is_name),
        "{api_version:?} is not an apiVersion"
    );
    ensure!(is_name(&kind.to_ascii_lowercase()), "{kind:?} is not a kind");
    for (known_group, kinds) in JUDGED.iter().chain(CLUSTER_SCOPED) {
        let Some(known) = kinds.iter().find(|known| known.eq_ignore_ascii_case(kind)) else {
            continue;
        };
        ensure!(group != known_group || known == kind, "the kind {kind} is spelt {known}");
        // A CRD's group has a dot, so a group without one is Kubernetes' own.
        ensure!(
            group == known_group || group.contains('.') || known_group.contains('.'),
            "{api_version} has no kind {kind}; {known} is in {}",
            GroupVersionKind {
                group: (*known_group).into(),
                version: "v1".into(),
                ..given.clone()
            }
            .api_version()
        );
    }
    let is_judged = JUDGED.iter().any(|(known, kinds)| known == group && kinds.contains(&&**kind));
    // The policies judge every kind of these two groups but one.
    let is_unknown =
        matches!(&**group, "apps" | "batch") && !is_judged && kind != "ControllerRevision";
    ensure!(!is_unknown, "{api_version} has no kind {kind}");
    ensure!(
        !is_judged || group.contains('.') || version == "v1",
        "{api_version} is not served; {kind} is at v1"
    );
    Ok(())
}

/// What makes two objects the same one. The version is no part of it.
#[derive(PartialEq, Eq, Hash)]
pub struct Identity {
    group: String,
    kind: String,
    namespace: Option<String>,
    name: String,
}

pub struct Kinds {
    /// By group and kind.
    defined: HashMap<(String, String), Definition>,
    default_namespace: String,
}

struct Definition {
    plural: String,
    is_cluster_scoped: bool,
}

impl Kinds {
    pub fn new<'a>(
        manifests: impl Iterator<Item = &'a Arc<Manifest>>,
        default_namespace: &str,
    ) -> Self {
        let crds = manifests.filter(|manifest| manifest.kind.kind == "CustomResourceDefinition");
        let defined = crds.filter_map(|crd| {
            let crd = crd.object().ok()?;
            let text = |pointer| Some(crd.pointer(pointer)?.as_str()?.to_owned());
            let definition = Definition {
                plural: text("/spec/names/plural")?,
                is_cluster_scoped: text("/spec/scope")? == "Cluster",
            };
            Some(((text("/spec/group")?, text("/spec/names/kind")?), definition))
        });
        Self { defined: defined.collect(), default_namespace: default_namespace.to_owned() }
    }

    fn definition(&self, kind: &GroupVersionKind) -> Option<&Definition> {
        self.defined.get(&(kind.group.clone(), kind.kind.clone()))
    }

    pub fn resource(&self, kind: &GroupVersionKind) -> GroupVersionResource {
        let mut resource = kind.conventional_resource();
        if let Some(definition) = self.definition(kind) {
            resource.resource.clone_from(&definition.plural);
        }
        resource
    }

    /// Where an object lands that names the namespace `given`.
    pub fn namespace<'a>(
        &'a self,
        kind: &GroupVersionKind,
        given: Option<&'a str>,
    ) -> Option<&'a str> {
        let is_listed =
            |(group, kinds): &(&str, &[&str])| *group == kind.group && kinds.contains(&&*kind.kind);
        let is_cluster_scoped = match self.definition(kind) {
            Some(definition) => definition.is_cluster_scoped,
            None => CLUSTER_SCOPED.iter().any(is_listed),
        };
        (!is_cluster_scoped).then(|| given.unwrap_or(&self.default_namespace))
    }

    pub fn identity(
        &self,
        kind: &GroupVersionKind,
        namespace: Option<&str>,
        name: &str,
    ) -> Identity {
        Identity {
            group: kind.group.clone(),
            kind: kind.kind.clone(),
            namespace: self.namespace(kind, namespace).map(Into::into),
            name: name.to_owned(),
        }
    }

    /// `None` with a `generateName`, which makes a new object each time.
    pub fn identify(&self, manifest: &Manifest) -> Option<Identity> {
        let Manifest { kind, namespace, name, .. } = manifest;
        Some(self.identity(kind, namespace.as_deref(), name.as_deref()?))
    }
}
