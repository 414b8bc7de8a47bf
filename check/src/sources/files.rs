//! From the paths on the command line to the files to read.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use harness::yaml;
use walkdir::WalkDir;

use crate::observer::Observer;

/// The path that stands for standard input.
pub const STDIN: &str = "-";

pub enum Source {
    /// On the command line, so it must hold Kubernetes objects.
    Named(PathBuf),
    /// In a folder, where it may hold anything.
    Found(PathBuf),
    /// In a folder, and not to be read.
    Skipped(PathBuf),
    Unreadable(PathBuf, anyhow::Error),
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

pub fn find(path: &Path, observer: &dyn Observer) -> Vec<Source> {
    if path == Path::new(STDIN) || !path.is_dir() {
        return vec![Source::Named(path.to_owned())];
    }
    let mut sources = Vec::new();
    let mut walk = WalkDir::new(path).min_depth(1).sort_by_file_name().into_iter();
    while let Some(entry) = walk.next() {
        let entry = match entry {
            Ok(entry) => entry,
            Err(error) => {
                let at = error.path().unwrap_or(path).to_owned();
                let cause = error.into_io_error().map_or_else(|| anyhow!("a loop"), Into::into);
                sources.push(Source::Unreadable(at, cause));
                continue;
            }
        };
        let is_hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
        let is_folder = entry.file_type().is_dir();
        let path = entry.into_path();
        if is_hidden {
            if is_folder {
                walk.skip_current_dir();
            }
        } else if is_folder && holds_helm_templates(&path) {
            walk.skip_current_dir();
            observer.warn(&format!(
                "{} is skipped: check the output of `helm template` instead",
                label(&path)
            ));
            sources.push(Source::Skipped(path));
        } else if has_manifest_extension(&path) && (path.is_file() || !path.exists()) {
            sources.push(Source::Found(path));
        } else if !is_folder {
            sources.push(Source::Skipped(path));
        }
    }
    sources
}

fn holds_helm_templates(folder: &Path) -> bool {
    folder.ends_with("templates") && folder.with_file_name("Chart.yaml").exists()
}

fn has_manifest_extension(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    ["yaml", "yml", "json"].iter().any(|known| extension.eq_ignore_ascii_case(known))
}
