//! Kubernetes' own kinds, as `k8s-openapi` has them.

use harness::review::GroupVersionKind;
use k8s_openapi::api::*;
use k8s_openapi::apiextensions_apiserver::pkg::apis::apiextensions;
use k8s_openapi::kube_aggregator::pkg::apis::apiregistration;
use k8s_openapi::{ClusterResourceScope, NamespaceResourceScope, Resource};
use schemars::{JsonSchema, Schema, SchemaGenerator};
use shared::kube::text::nearest;

/// The release that the `k8s-openapi` feature selects.
pub const KUBERNETES_VERSION: &str = "1.34";

/// Kinds of which Kubernetes 1.29, the oldest that we support, still has earlier versions.
const RECENTLY_STABLE: [&str; 7] = [
    "FlowSchema",
    "IPAddress",
    "PriorityLevelConfiguration",
    "ServiceCIDR",
    "ValidatingAdmissionPolicy",
    "ValidatingAdmissionPolicyBinding",
    "VolumeAttributesClass",
];

pub struct BuiltinKind {
    group: &'static str,
    version: &'static str,
    kind: &'static str,
    pub plural: &'static str,
    pub is_cluster_scoped: bool,
    pub describe: fn(&mut SchemaGenerator) -> Schema,
}

/// Why a kind is not among them.
pub enum Absence {
    Custom,
    /// No cluster that we support has it.
    Removed(String),
    /// An older or a newer cluster may have it.
    NotInOurVersion(String),
}

trait Scope {
    const IS_CLUSTER: bool;
}

impl Scope for ClusterResourceScope {
    const IS_CLUSTER: bool = true;
}

impl Scope for NamespaceResourceScope {
    const IS_CLUSTER: bool = false;
}

macro_rules! kinds {
    ($($group:ident::$version:ident: $($kind:ident)*;)*) => {
        &[$($(BuiltinKind::of::<$group::$version::$kind>(),)*)*]
    };
}

/// Those that are stored. Of a kind's versions, the most stable comes first.
const ALL: &[BuiltinKind] = kinds! {
    admissionregistration::v1: MutatingWebhookConfiguration ValidatingAdmissionPolicy
        ValidatingAdmissionPolicyBinding ValidatingWebhookConfiguration;
    admissionregistration::v1beta1: MutatingAdmissionPolicy MutatingAdmissionPolicyBinding;
    admissionregistration::v1alpha1: MutatingAdmissionPolicy MutatingAdmissionPolicyBinding;
    apiextensions::v1: CustomResourceDefinition;
    apiregistration::v1: APIService;
    apps::v1: ControllerRevision DaemonSet Deployment ReplicaSet StatefulSet;
    autoscaling::v2: HorizontalPodAutoscaler;
    autoscaling::v1: HorizontalPodAutoscaler;
    batch::v1: CronJob Job;
    certificates::v1: CertificateSigningRequest;
    certificates::v1beta1: ClusterTrustBundle;
    certificates::v1alpha1: ClusterTrustBundle PodCertificateRequest;
    coordination::v1: Lease;
    coordination::v1beta1: LeaseCandidate;
    core::v1: Binding ConfigMap Endpoints Event LimitRange Namespace Node PersistentVolume PersistentVolumeClaim
        Pod PodTemplate ReplicationController ResourceQuota Secret Service ServiceAccount;
    discovery::v1: EndpointSlice;
    events::v1: Event;
    flowcontrol::v1: FlowSchema PriorityLevelConfiguration;
    networking::v1: IPAddress Ingress IngressClass NetworkPolicy ServiceCIDR;
    networking::v1beta1: IPAddress ServiceCIDR;
    node::v1: RuntimeClass;
    policy::v1: PodDisruptionBudget;
    rbac::v1: ClusterRole ClusterRoleBinding Role RoleBinding;
    resource::v1: DeviceClass ResourceClaim ResourceClaimTemplate ResourceSlice;
    resource::v1beta2: DeviceClass ResourceClaim ResourceClaimTemplate ResourceSlice;
    resource::v1beta1: DeviceClass ResourceClaim ResourceClaimTemplate ResourceSlice;
    resource::v1alpha3: DeviceTaintRule;
    scheduling::v1: PriorityClass;
    storage::v1: CSIDriver CSINode CSIStorageCapacity StorageClass VolumeAttachment VolumeAttributesClass;
    storage::v1beta1: VolumeAttributesClass;
};

impl BuiltinKind {
    const fn of<T: Resource<Scope: Scope> + JsonSchema>() -> Self {
        Self {
            group: T::GROUP,
            version: T::VERSION,
            kind: T::KIND,
            plural: T::URL_PATH_SEGMENT,
            is_cluster_scoped: <T::Scope as Scope>::IS_CLUSTER,
            describe: SchemaGenerator::subschema_for::<T>,
        }
    }

    /// At its most stable version.
    pub fn at_any_version(wanted: &GroupVersionKind) -> Option<&'static Self> {
        ALL.iter().find(|known| known.kind == wanted.kind && known.group == wanted.group)
    }

    /// The group and the name of each that lies in no namespace.
    pub fn cluster_scoped() -> impl Iterator<Item = (&'static str, &'static str)> {
        ALL.iter().filter(|known| known.is_cluster_scoped).map(|known| (known.group, known.kind))
    }

    pub fn find(wanted: &GroupVersionKind) -> Result<&'static Self, Absence> {
        let GroupVersionKind { group, version, kind } = wanted;
        let of_group = || ALL.iter().filter(|known| known.group == group);
        if let Some(found) = of_group().find(|it| it.kind == kind && it.version == version) {
            return Ok(found);
        }
        let api_version = wanted.api_version();
        let lacks = format!("Kubernetes {KUBERNETES_VERSION} has no {kind} in {api_version}");
        Err(match Self::at_any_version(wanted) {
            Some(known) if known.has_replaced(version) => Absence::Removed(format!(
                "{api_version} is not served; {kind} is at {}",
                known.version
            )),
            Some(known) => Absence::NotInOurVersion(format!("{lacks}; it is at {}", known.version)),
            None if group == "extensions" || (group == "policy" && kind == "PodSecurityPolicy") => {
                Absence::Removed(format!("{api_version} is not served any more"))
            }
            None if of_group().next().is_none() => Absence::Custom,
            None => Absence::NotInOurVersion(match nearest(kind, of_group().map(|it| it.kind)) {
                Some(meant) => format!("{lacks}; did you mean {meant}?"),
                None => lacks,
            }),
        })
    }

    /// Whether `version` led up to this one, and is long gone.
    fn has_replaced(&self, version: &str) -> bool {
        let major = |version: &str| version.get(1..2).map(str::to_owned);
        let is_prerelease = |version: &str| version.contains("alpha") || version.contains("beta");
        is_prerelease(version)
            && !is_prerelease(self.version)
            && major(version) <= major(self.version)
            && self.group != "resource.k8s.io"
            && !RECENTLY_STABLE.contains(&self.kind)
    }
}
