//! From paths to manifests and AdmissionReviews.

pub mod files;
pub mod input;
pub mod manifest;
pub mod place;
