//! Where a pod set has quantities, maps, defaults, and pointers whose zero means something.

use shared::kube::semantic::Shape::{self, Defaulted, Ignored, List, Quantity, Struct};

use crate::workload::spec::DEFAULT_POD_SET_NAME;

pub const POD_SET: Shape = Struct(&[
    ("name", Defaulted(DEFAULT_POD_SET_NAME)),
    // It may fall, so it has a rule of its own.
    ("count", Ignored),
    ("minCount", Shape::OPTIONAL),
    ("topologyRequest", Shape::Pointer(&TOPOLOGY_REQUEST)),
    ("template", Struct(&[("metadata", METADATA), ("spec", POD)])),
]);

pub const TOLERATIONS: Shape = List(&Struct(&[("tolerationSeconds", Shape::OPTIONAL)]));

const TOPOLOGY_REQUEST: Shape =
    Struct(&[("unconstrained", Shape::OPTIONAL), ("subGroupCount", Shape::OPTIONAL)]);

const METADATA: Shape = Struct(&[("labels", Shape::STRINGS), ("annotations", Shape::STRINGS)]);

const POD: Shape = Struct(&[
    ("containers", CONTAINERS),
    ("initContainers", CONTAINERS),
    ("ephemeralContainers", CONTAINERS),
    ("resources", RESOURCES),
    ("overhead", Shape::QUANTITIES),
    ("volumes", List(&VOLUME)),
    ("nodeSelector", Shape::STRINGS),
    ("tolerations", TOLERATIONS),
    ("securityContext", SECURITY_CONTEXT),
    ("automountServiceAccountToken", Shape::OPTIONAL),
    ("enableServiceLinks", Shape::OPTIONAL),
    ("hostUsers", Shape::OPTIONAL),
    ("terminationGracePeriodSeconds", Shape::OPTIONAL),
]);

const CONTAINERS: Shape = List(&Struct(&[
    ("resources", RESOURCES),
    ("env", List(&Struct(&[("valueFrom", RESOURCE_FIELD)]))),
    ("ports", List(&Struct(&[("protocol", Defaulted("TCP"))]))),
    ("securityContext", SECURITY_CONTEXT),
]));

const RESOURCES: Shape = Struct(&[("requests", Shape::QUANTITIES), ("limits", Shape::QUANTITIES)]);

const RESOURCE_FIELD: Shape = Struct(&[("resourceFieldRef", Struct(&[("divisor", Quantity)]))]);

const SECURITY_CONTEXT: Shape = Struct(&[
    ("allowPrivilegeEscalation", Shape::OPTIONAL),
    ("runAsUser", Shape::OPTIONAL),
    ("runAsGroup", Shape::OPTIONAL),
    ("fsGroup", Shape::OPTIONAL),
]);

const VOLUME: Shape = Struct(&[
    ("emptyDir", Struct(&[("sizeLimit", Quantity)])),
    ("downwardAPI", DOWNWARD_API),
    ("projected", Struct(&[("sources", List(&Struct(&[("downwardAPI", DOWNWARD_API)])))])),
    ("ephemeral", Struct(&[("volumeClaimTemplate", CLAIM_TEMPLATE)])),
]);

const DOWNWARD_API: Shape = Struct(&[("items", List(&RESOURCE_FIELD))]);

const CLAIM_TEMPLATE: Shape = Struct(&[("spec", Struct(&[("resources", RESOURCES)]))]);
