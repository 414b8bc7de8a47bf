//! Real Helm on the project's chart.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;
use batchwarden_e2e::{ControlPlane, run};
use harness::yaml::{self, Dialect, Documents};
use serde_json::Value;

pub const NATIVE_API: &str = "admissionregistration.k8s.io/v1/ValidatingAdmissionPolicy";
pub const GATE_ON: &str = "policies.managed-pod-gate.enabled=true";

pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path)
}

/// `helm template`, for a cluster that serves these APIs beside the built-in groups.
pub fn render_text(values: &Value, apis: &[&str]) -> Result<String> {
    let folder = tempfile::tempdir()?;
    fs::write(folder.path().join("values.yaml"), yaml::to_string(values)?)?;
    let mut helm = Command::new("helm");
    helm.current_dir(&folder).env("HOME", folder.path()).env("KUBECONFIG", "/dev/null");
    helm.args(["template", "batchwarden", "--values", "values.yaml"]).arg(repository("chart"));
    run(helm.args(apis.iter().flat_map(|api| ["--api-versions", api])))
}

pub fn render(values: &Value, apis: &[&str]) -> Result<Vec<Value>> {
    Documents::new(&render_text(values, apis)?, Dialect::Kubectl)
        .map(|document| Ok(document?.value))
        .collect()
}

/// Installs or upgrades the release `batchwarden`.
pub fn install(plane: &ControlPlane, values_files: &[&Path], settings: &[&str]) -> Result<String> {
    let mut helm = plane.client("helm");
    helm.args(["upgrade", "--install", "batchwarden"]).arg(repository("chart"));
    helm.args(values_files.iter().flat_map(|file| [Path::new("--values"), file]));
    run(helm.args(settings.iter().flat_map(|setting| ["--set", setting])))
}
