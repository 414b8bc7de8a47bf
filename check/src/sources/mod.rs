//! From paths to manifests and AdmissionReviews.

pub mod exclude;
pub mod files;
pub mod input;
pub mod kustomize;
pub mod locate;
pub mod manifest;
pub mod place;
mod resemblance;
pub mod skipped;
