//! Kueue's API group and its versions.

use crate::Request;

/// The API group of Kueue's own kinds.
pub const GROUP: &str = "kueue.x-k8s.io";

/// A version of Kueue's API.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Version {
    /// Deprecated.
    V1Beta1,
    /// The one that Kueue stores.
    V1Beta2,
}

impl Version {
    /// A version that is not known is read as the newest that is.
    pub fn of(request: &Request<'_>) -> Self {
        if request.kind.version == "v1beta1" { Self::V1Beta1 } else { Self::V1Beta2 }
    }
}
