//! The guest crate under every batchwarden policy.
//!
//! A policy is a settings type that implements [`Policy`], and one [`export!`] line. Framing,
//! settings, malformed requests and the response are decided here, once.

pub mod amount;
pub mod entry;
pub mod field;
pub mod fleet;
pub mod json;
pub mod kueue;
pub mod labels;
pub mod lookup;
pub mod names;
pub mod quantity;
mod request;
pub mod revision;
#[cfg(not(target_arch = "wasm32"))]
pub mod schema;
pub mod semantic;
pub mod settings;
pub mod text;
pub mod tolerations;
mod verdict;

pub use entry::Policy;
pub use request::{Change, GroupVersionKind, ObjectMeta, OwnerReference, Request, User};
pub use verdict::{Denial, Verdict};
