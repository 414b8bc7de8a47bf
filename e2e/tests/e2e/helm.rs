//! Real Helm on the project's chart.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, bail};
use batchwarden_e2e::objects::text;
use batchwarden_e2e::{ControlPlane, run};
use harness::builtin;
use harness::yaml::{self, Dialect, Documents};
use serde_json::{Value, json};
use tempfile::TempDir;

pub const NATIVE_API: &str = "admissionregistration.k8s.io/v1/ValidatingAdmissionPolicy";
pub const GATE_ON: &str = "policies.managed-pod-gate.enabled=true";

pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path)
}

/// `helm template`, for a cluster that serves these APIs beside the built-in groups.
pub fn render_text(values: &Value, apis: &[&str]) -> Result<String> {
    render_with_both(&repository("chart"), values, apis)
}

pub fn render(values: &Value, apis: &[&str]) -> Result<Vec<Value>> {
    render_chart(&repository("chart"), values, apis)
}

pub fn render_chart(chart: &Path, values: &Value, apis: &[&str]) -> Result<Vec<Value>> {
    objects(&render_with_both(chart, values, apis)?)
}

fn objects(text: &str) -> Result<Vec<Value>> {
    Documents::new(text, Dialect::Kubectl).map(|document| Ok(document?.value)).collect()
}

fn render_with_both(chart: &Path, values: &Value, apis: &[&str]) -> Result<String> {
    let helm_3 =
        Path::new(&env::var_os("OLD_KUBERNETES_BIN").context("OLD_KUBERNETES_BIN is not set")?)
            .join("helm");
    match (
        render_with(Path::new("helm"), chart, values, apis),
        render_with(&helm_3, chart, values, apis),
    ) {
        (Ok(new), Ok(old)) => {
            assert_eq!(objects(&old)?, objects(&new)?, "Helm 3 and 4 differ");
            Ok(new)
        }
        (Err(refusal), Err(_)) => Err(refusal),
        differing => bail!(
            "only one of Helm 4 and 3 refuses: {:?}",
            (differing.0.is_err(), differing.1.is_err())
        ),
    }
}

fn render_with(program: &Path, chart: &Path, values: &Value, apis: &[&str]) -> Result<String> {
    let folder = tempfile::tempdir()?;
    fs::write(folder.path().join("values.yaml"), yaml::to_string(values)?)?;
    let mut helm = Command::new(program);
    helm.current_dir(&folder).env("HOME", folder.path()).env("KUBECONFIG", "/dev/null");
    helm.args(["template", "batchwarden", "--values", "values.yaml"]).arg(chart);
    run(helm.args(apis.iter().flat_map(|api| ["--api-versions", api])))
}

/// Installs or upgrades the release `batchwarden`.
pub fn install(plane: &ControlPlane, values_files: &[&Path], settings: &[&str]) -> Result<String> {
    let mut helm = upgrade(plane, &repository("chart"), values_files);
    run(helm.args(settings.iter().flat_map(|setting| ["--set", setting])))
}

pub fn upgrade(plane: &ControlPlane, chart: &Path, values_files: &[&Path]) -> Command {
    let mut helm = plane.client("helm");
    helm.args(["upgrade", "--install", "batchwarden"]).arg(chart);
    helm.args(values_files.iter().flat_map(|file| [Path::new("--values"), file]));
    helm
}

/// A folder with files of that release, its `chart` among them.
pub fn released(version: &str) -> Result<TempDir> {
    let (folder, archive) =
        (tempfile::tempdir()?, repository(&format!("compat/{version}/files.tar.gz")));
    run(Command::new("tar").arg("-xzf").arg(archive).current_dir(&folder))?;
    Ok(folder)
}

/// Values that leave only this policy on, with these values of its own.
pub fn only(id: &str, values: Value) -> Value {
    let mut policies: Value =
        builtin::ALL.iter().map(|other| (other.id, json!({"enabled": false}))).collect();
    policies[id] = values;
    policies[id]["enabled"] = true.into();
    json!({"policies": policies})
}

/// The ids of the policies that the release has installed as wasm modules, with spaces between them.
pub fn installed_modules(plane: &ControlPlane) -> Result<String> {
    let policies = plane.admin.list("policies.kubewarden.io/v1", "ClusterAdmissionPolicy", None)?;
    let ids = policies.iter().map(|it| text(it, "/metadata/annotations/io.batchwarden.module"));
    Ok(ids.collect::<Vec<_>>().join(" "))
}

/// The values of one policy.
pub fn policy(id: &str, values: Value) -> Value {
    json!({"policies": {id: values}})
}
