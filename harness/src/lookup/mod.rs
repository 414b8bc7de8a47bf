//! A module's calls to its host: Kubewarden's two allow lists, its error texts, and what answers a lookup.

mod cluster;
mod field_mask;
mod host;
mod offline;
mod selectors;

pub use cluster::{Cluster, ListQuery, LookupError, NoCluster, Query, SubjectAccessReview};
pub use host::{
    CAN_I, GET_RESOURCE, Grants, Host, LIST_RESOURCES_ALL, LIST_RESOURCES_BY_NAMESPACE,
};
pub use offline::{NAMESPACE_NAME_LABEL, Offline, bare_namespace};
pub use selectors::{ListFilter, labels_of};
