//! A live cluster: how to reach it, what it serves, and the lookups that it answers.

#![warn(missing_docs)]

pub mod config;
mod error;
mod live;
mod resource;
mod watch;

pub use error::Error;
pub use live::LiveCluster;
pub use resource::{Resource, served_versions};
