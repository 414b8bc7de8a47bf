//! From the paths on the command line to the files to read.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use harness::yaml;
use walkdir::WalkDir;

use super::exclude::Exclusion;
use super::skipped::SkipReason;

/// The path that stands for standard input.
pub const STDIN: &str = "-";

/// Of a file that is too large or no text, so much is looked at to tell what it is.
const HEAD_BYTES: u64 = 1 << 20;

pub enum Source {
    /// On the command line, so it must hold Kubernetes objects.
    Named(PathBuf),
    /// In a folder, where it may hold anything.
    Found(PathBuf),
    /// In a folder, and not to be read.
    Skipped(PathBuf, SkipReason),
    Unreadable(PathBuf, anyhow::Error),
}

impl Source {
    pub fn path(&self) -> &Path {
        match self {
            Self::Named(path)
            | Self::Found(path)
            | Self::Skipped(path, _)
            | Self::Unreadable(path, _) => path,
        }
    }
}

/// How reports name a path.
pub fn label(path: &Path) -> String {
    if path == Path::new(STDIN) {
        return "stdin".to_owned();
    }
    let short = path.strip_prefix(".").ok().filter(|short| !short.as_os_str().is_empty());
    short.unwrap_or(path).display().to_string()
}

pub fn read(path: &Path) -> Result<String> {
    if path == Path::new(STDIN) {
        yaml::read_to_end(io::stdin().lock())
    } else {
        yaml::read_to_end(File::open(path)?)
    }
}

pub fn read_head(path: &Path) -> io::Result<String> {
    let mut bytes = Vec::new();
    File::open(path)?.take(HEAD_BYTES).read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

pub fn find(root: &Path, exclusions: &[Exclusion]) -> Vec<Source> {
    let is_excluded = |path: &Path| exclusions.iter().any(|exclusion| exclusion.covers(path, root));
    if root != Path::new(STDIN) && is_excluded(root) {
        return vec![Source::Skipped(root.to_owned(), SkipReason::Excluded)];
    }
    if root == Path::new(STDIN) || !root.is_dir() {
        return vec![Source::Named(root.to_owned())];
    }
    let mut sources = Vec::new();
    let mut walk = WalkDir::new(root).min_depth(1).sort_by_file_name().into_iter();
    while let Some(entry) = walk.next() {
        let entry = match entry {
            Ok(entry) => entry,
            Err(error) => {
                let at = error.path().unwrap_or(root).to_owned();
                let cause = error.into_io_error().map_or_else(|| anyhow!("a loop"), Into::into);
                if !is_hidden(&at, root) {
                    sources.push(Source::Unreadable(at, cause));
                }
                continue;
            }
        };
        let is_folder = entry.file_type().is_dir();
        let path = entry.into_path();
        if is_folder && path.ends_with(".git") {
            walk.skip_current_dir();
        } else if is_excluded(&path) {
            if is_folder {
                walk.skip_current_dir();
            }
            sources.push(Source::Skipped(path, SkipReason::Excluded));
        } else if is_hidden(&path, root) {
            if !is_folder && has_manifest_extension(&path) {
                sources.push(Source::Skipped(path, SkipReason::Hidden));
            }
        } else if is_folder && holds_helm_templates(&path) {
            walk.skip_current_dir();
            sources.push(Source::Skipped(path, SkipReason::HelmTemplates));
        } else if has_manifest_extension(&path) && (path.is_file() || !path.exists()) {
            sources.push(Source::Found(path));
        } else if !is_folder {
            sources.push(Source::Skipped(path, SkipReason::NoManifest));
        }
    }
    sources
}

/// A hidden folder that the user names is searched like any other.
fn is_hidden(path: &Path, root: &Path) -> bool {
    let below = path.strip_prefix(root).unwrap_or(path);
    below.iter().any(|name| name.as_encoded_bytes().starts_with(b"."))
}

fn holds_helm_templates(folder: &Path) -> bool {
    folder.ends_with("templates") && folder.with_file_name("Chart.yaml").exists()
}

fn has_manifest_extension(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    ["yaml", "yml", "json"].iter().any(|known| extension.eq_ignore_ascii_case(known))
}
