//! Replaces a file whole or not at all.

use std::fs::{self, Permissions};
use std::io::{self, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use tempfile::NamedTempFile;

/// A file that is about to be replaced. Dropping it leaves the file as it was.
pub struct Replacement {
    target: PathBuf,
    unfinished: NamedTempFile,
}

impl Replacement {
    /// Fails if the file could not be written. A link is followed, and an existing file's permissions stay.
    pub fn begin(file: &Path) -> Result<Self> {
        Self::beside(file).with_context(|| file.display().to_string())
    }

    fn beside(file: &Path) -> Result<Self> {
        let target = fs::canonicalize(file).or_else(|_| std::path::absolute(file))?;
        let existing = fs::metadata(&target).ok();
        ensure!(existing.as_ref().is_none_or(fs::Metadata::is_file), "not a regular file");
        let folder = target.parent().unwrap_or(&target);
        let unfinished = tempfile::Builder::new()
            .permissions(Permissions::from_mode(0o666))
            .tempfile_in(folder)
            // Its own error names the scratch file.
            .map_err(|error| io::Error::from(error.kind()))?;
        if let Some(existing) = existing {
            unfinished.as_file().set_permissions(existing.permissions())?;
        }
        Ok(Self { target, unfinished })
    }

    /// Gives the file these contents.
    pub fn finish(self, contents: &[u8]) -> Result<()> {
        let Self { target, unfinished } = self;
        let write = || {
            unfinished.as_file().write_all(contents)?;
            unfinished.as_file().sync_all()?;
            unfinished.persist(&target).map(drop).map_err(io::Error::from)
        };
        write().with_context(|| target.display().to_string())
    }
}

/// Creates or replaces `file`.
pub fn replace(file: &Path, contents: &[u8]) -> Result<()> {
    Replacement::begin(file)?.finish(contents)
}
