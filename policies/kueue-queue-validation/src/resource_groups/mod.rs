//! The quotas of a ClusterQueue or a Cohort.

mod layout;
mod quotas;
mod spec;

pub use layout::check;
pub use spec::{Holder, ResourceGroup};
