//! What is known of kinds without a cluster.

pub mod builtin;
pub mod known;
pub mod workload;
