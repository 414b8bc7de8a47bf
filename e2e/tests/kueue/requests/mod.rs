//! Requests for Kueue's webhooks: sound objects of each kind, with faults and edits thrown in.

mod cohorts;
mod generator;
mod jobs;
mod particulars;
mod pods;
mod updates;

pub use cohorts::cohort;
pub use generator::Generator;
pub use jobs::NAMESPACES;
