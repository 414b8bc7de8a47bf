//! JSON read in place.
//!
//! Every request gets a fresh instance, and a rule reads a few fields of a large object. So one
//! pass checks the syntax and notes where each map and list ends; after that a rule steps over
//! what it does not need, and decodes only what it reads.

mod compare;
mod draft;
mod keep;
mod malformed;
mod path;
mod quote;
mod scan;
mod string;
mod value;
mod view;

pub use compare::differences;
pub use draft::Draft;
pub use keep::keep;
pub use malformed::Malformed;
pub use path::{Path, Step};
pub use quote::{Escaped, Quoted};
pub use scan::{Document, MAX_DEPTH};
pub use string::{Key, Text, write_string};
pub use value::{Json, Kind};
pub use view::{FromJson, StringMap};
