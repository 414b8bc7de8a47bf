//! Tells what a cluster would make of manifests: it reads them, plays the API server and the
//! controllers around the policies, and returns the results. It never prints.
//!
//! `examples/judge.rs` is a whole program.

#![warn(missing_docs, clippy::print_stdout, clippy::print_stderr)]

mod api_server;
mod checker;
mod controllers;
mod error;
mod judge;
mod kinds;
mod observer;
mod options;
mod results;
mod sources;
pub mod user;

pub use checker::Checker;
pub use error::Error;
pub use observer::{Observer, Silent};
pub use options::{Options, Paths};
pub use results::{Effect, Finding, Judgement, Report, Request, Verdict};
pub use sources::files::STDIN;
pub use sources::place::{InputError, Place};
