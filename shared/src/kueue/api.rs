//! Kueue's API group and its versions.

use crate::Request;

pub const GROUP: &str = "kueue.x-k8s.io";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Version {
    V1Beta1,
    V1Beta2,
}

impl Version {
    /// A version that is not known is read as the newest that is.
    pub fn of(request: &Request<'_>) -> Self {
        if request.kind.version == "v1beta1" { Self::V1Beta1 } else { Self::V1Beta2 }
    }
}
