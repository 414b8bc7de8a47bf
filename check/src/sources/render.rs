//! Runs Kustomize on a folder, as kubectl's `-k` does.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, bail, ensure};
use harness::yaml;

use super::kustomization::FILE_NAMES;

/// In order of preference, each with its subcommand.
const PROGRAMS: [(&str, &str); 2] = [("kustomize", "build"), ("kubectl", "kustomize")];

/// The kustomization of a folder.
pub fn kustomization_in(folder: &Path) -> Option<PathBuf> {
    FILE_NAMES.iter().map(|name| folder.join(name)).find(|file| file.is_file())
}

pub fn render(folder: &Path) -> Result<String> {
    // Or a name could be taken for a flag or for a repository.
    let folder = Path::new(".").join(folder);
    for (program, subcommand) in PROGRAMS {
        let mut command = Command::new(program);
        let output = match command.arg(subcommand).arg(&folder).stdin(Stdio::null()).output() {
            Err(error) if error.kind() == ErrorKind::NotFound => continue,
            output => output.with_context(|| format!("cannot run {program}"))?,
        };
        let complaint = String::from_utf8_lossy(&output.stderr);
        ensure!(output.status.success(), "`{program} {subcommand}` failed: {}", complaint.trim());
        return yaml::read_to_end(&output.stdout[..]);
    }
    bail!("-k needs kustomize or kubectl, and neither is on the PATH")
}
