//! JSON read in place.
//!
//! Every request gets a fresh instance, and a rule reads a few fields of a large object. So one
//! pass checks the syntax and notes where each map and list ends; after that a rule steps over
//! what it does not need, and decodes only what it reads.

mod compare;
mod draft;
mod malformed;
mod scan;
mod string;
mod value;
mod view;

pub use compare::{Step, differences};
pub use draft::Draft;
pub use malformed::Malformed;
pub use scan::{Document, MAX_DEPTH};
pub use string::{Key, write_string};
pub use value::{Json, Kind};
pub use view::{FromJson, StringMap, Text};
