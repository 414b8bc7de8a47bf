//! Kueue's queues as a cluster holds them, and what keeps one from admitting anything.

pub mod cohorts;
pub mod objects;
pub mod obstacles;
pub mod reader;
pub mod self_test;
