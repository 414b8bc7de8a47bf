//! The parts of an API server, and of `kubectl apply`, that decide what a policy sees.

mod defaulters;
pub mod defaults;
pub mod definitions;
pub mod inspection;
pub mod merge;
pub mod pairing;
pub mod stages;
pub mod store;
mod stored;
