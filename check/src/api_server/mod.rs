//! The parts of an API server, and of `kubectl apply`, that decide what a policy sees.

pub mod defaults;
pub mod merge;
pub mod pairing;
pub mod stages;
pub mod store;
