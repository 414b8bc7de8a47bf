//! Paths that the user leaves out.

use std::path::Path;
use std::str::FromStr;

use glob::{MatchOptions, Pattern, PatternError};

/// A glob for files or folders. It matches at any depth, and only `**` matches a `/`.
#[derive(Clone, Debug)]
pub struct Exclusion(Pattern);

/// Why a text is no [`Exclusion`].
#[derive(Debug, thiserror::Error)]
#[error("{}", .0.msg)]
pub struct InvalidGlob(PatternError);

impl FromStr for Exclusion {
    type Err = InvalidGlob;

    fn from_str(glob: &str) -> Result<Self, InvalidGlob> {
        let glob = glob.trim_start_matches("./").trim_matches('/');
        Pattern::new(&format!("**/{glob}")).map(Self).map_err(InvalidGlob)
    }
}

impl Exclusion {
    /// Whether it matches `path`, or a folder on the way to it. Where `root` is absolute, the way starts there.
    pub(crate) fn covers(&self, path: &Path, root: &Path) -> bool {
        let options = MatchOptions { require_literal_separator: true, ..MatchOptions::new() };
        let mut way = path.ancestors().take_while(|it| root.is_relative() || it.starts_with(root));
        way.any(|part| self.0.matches_with(&part.to_string_lossy(), options))
    }
}
