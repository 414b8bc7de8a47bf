//! What more than one Kueue policy needs.

pub mod api;
pub mod cluster;
#[cfg(not(target_arch = "wasm32"))]
pub mod declare;
pub mod framework;
pub mod gates;
pub mod integrations;
pub mod job;
pub mod keys;
pub mod kinds;
pub mod pod_set;
pub mod rules;
pub mod selector;
pub mod settings;
pub mod tolerations;

pub use keys::{ELASTIC_JOB, is_elastic};
