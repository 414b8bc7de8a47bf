//! Users' text inside our messages: bounded, and free of control characters.

pub use crate::json::{Escaped, Quoted};

/// A message lists this many offenders, and counts the rest.
pub const MAX_LISTED: usize = 10;

/// The first [`MAX_LISTED`] offenders, and a count of the others.
#[derive(Debug)]
pub struct Offenders<T = String> {
    listed: Vec<T>,
    unlisted: usize,
}

impl<T> Default for Offenders<T> {
    fn default() -> Self {
        Self { listed: Vec::new(), unlisted: 0 }
    }
}

impl<T: From<String>> Offenders<T> {
    /// `describe` runs only for an offender that will be shown.
    pub fn add(&mut self, describe: impl FnOnce() -> T) {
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
    pub fn into_lines(self) -> Vec<T> {
        self.into_lines_with(|words, _| words.into())
    }

    /// The same, but `last` makes that last line from its words and its count.
    pub fn into_lines_with(mut self, last: impl FnOnce(String, usize) -> T) -> Vec<T> {
        if self.unlisted > 0 {
            self.listed.push(last(format!("and {} more", self.unlisted), self.unlisted));
        }
        self.listed
    }
}

impl Offenders {
    /// The same lines as one.
    pub fn join(self, separator: &str) -> String {
        self.into_lines().join(separator)
    }
}

/// A longer name is no slip of the finger, and would take long to compare.
const MAX_COMPARED_LENGTH: usize = 63;

/// The one of `known` that `name` is most likely a slip for.
pub fn nearest<'k>(name: &str, known: impl Iterator<Item = &'k str>) -> Option<&'k str> {
    let most_edits = (name.len() / 3).clamp(1, 3);
    let comparable = known.filter(|other| {
        other.len() <= MAX_COMPARED_LENGTH && other.len().abs_diff(name.len()) <= most_edits
    });
    let (edits, meant) =
        comparable.map(|other| (strsim::osa_distance(name, other), other)).min()?;
    (1..=most_edits).contains(&edits).then_some(meant)
}
