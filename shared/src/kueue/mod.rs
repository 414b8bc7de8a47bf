//! What more than one Kueue policy needs.

pub mod api;
pub mod cluster;
pub mod gates;
pub mod integrations;
pub mod job;
pub mod selector;
pub mod settings;

use crate::json::StringMap;

/// The annotation that lets a job change size while it runs.
pub const ELASTIC_JOB: &str = "kueue.x-k8s.io/elastic-job";

/// Only the exact value `true` counts, unlike Kueue's other boolean annotations.
pub fn is_elastic(annotations: &StringMap<'_>) -> bool {
    annotations.get(ELASTIC_JOB) == Some("true")
}
