//! The guest crate under every batchwarden policy.
//!
//! A policy is a settings type that implements [`Policy`], and one [`export!`] line. Framing,
//! settings, malformed requests and the response are decided here, once.

pub mod entry;
pub mod field;
pub mod fleet;
pub mod json;
pub mod kueue;
pub mod names;
pub mod quantity;
mod request;
#[cfg(not(target_arch = "wasm32"))]
pub mod schema;
pub mod settings;
pub mod text;
mod verdict;

pub use entry::Policy;
pub use request::{Change, GroupVersionKind, ObjectMeta, OwnerReference, Request, User};
pub use verdict::{Denial, Verdict};
