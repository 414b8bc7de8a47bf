//! The parts of an API server, and of `kubectl apply`, that decide what a policy sees.

mod defaulters;
pub mod defaults;
pub mod inspection;
mod stored;
pub mod update;
pub mod write;
