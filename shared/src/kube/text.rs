//! Users' text inside our messages: bounded, and free of control characters.

pub use crate::json::{Escaped, Quoted};

/// A message lists this many offenders, and counts the rest.
pub const MAX_LISTED: usize = 10;

/// The first [`MAX_LISTED`] offenders, and a count of the others.
#[derive(Debug, Default)]
pub struct Offenders {
    listed: Vec<String>,
    unlisted: usize,
}

impl Offenders {
    /// `describe` runs only for an offender that will be shown.
    pub fn add(&mut self, describe: impl FnOnce() -> String) {
        if self.listed.len() < MAX_LISTED {
            self.listed.push(describe());
        } else {
            self.unlisted += 1;
        }
    }

    /// How many were added, listed or not.
    pub fn count(&self) -> usize {
        self.listed.len() + self.unlisted
    }

    /// Whether none was added.
    pub fn is_empty(&self) -> bool {
        self.listed.is_empty()
    }

    /// One line for each listed offender, then "and N more" if there were more.
    pub fn into_lines(mut self) -> Vec<String> {
        if self.unlisted > 0 {
            self.listed.push(format!("and {} more", self.unlisted));
        }
        self.listed
    }

    /// The same lines as one.
    pub fn join(self, separator: &str) -> String {
        self.into_lines().join(separator)
    }
}
