//! Runs a command against a control plane, as a user who may only read.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};
use batchwarden_e2e::objects::{cluster_admins, with};
use batchwarden_e2e::{ControlPlane, batchwarden, eventually};
use harness::yaml::{self, Dialect};
use serde_json::{Value, json};

const ROLE: &str = include_str!("../../../examples/reader-role.yaml");

pub struct Reader<'p> {
    plane: &'p ControlPlane,
    kubeconfig: PathBuf,
}

#[derive(Debug)]
pub struct Run {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl<'p> Reader<'p> {
    /// With the role of the manual, less the API groups or the resources that `lacks` names.
    pub fn new(plane: &'p ControlPlane, name: &str, lacks: &[&str]) -> Result<Self> {
        let rules = lacks.iter().fold(ROLE.to_owned(), |role, lack| role.replace(lack, "other"));
        let role =
            with(&yaml::from_str(&rules, Dialect::Kubectl)?, json!({"metadata": {"name": name}}));
        plane.admin.create(&role)?.ok()?;
        plane
            .admin
            .create(&with(&cluster_admins("User", name), json!({"roleRef": {"name": name}})))?
            .ok()?;
        eventually("the role", || plane.admin.as_user(name, &[]).list("v1", "Namespace", None))?;
        Ok(Self { plane, kubeconfig: plane.kubeconfig_as(name, &[])? })
    }

    /// With whatever this kubeconfig allows.
    pub fn with(plane: &'p ControlPlane, kubeconfig: PathBuf) -> Self {
        Self { plane, kubeconfig }
    }

    pub fn run(&self, arguments: &str) -> Result<Run> {
        let mut command = batchwarden();
        command.current_dir(self.plane.file("")).args(arguments.split(' '));
        let output = command.env("KUBECONFIG", &self.kubeconfig).output()?;
        let (stdout, stderr) =
            (String::from_utf8(output.stdout)?, String::from_utf8(output.stderr)?);
        Ok(Run { status: output.status.code().context("it was killed")?, stdout, stderr })
    }

    /// `check --cluster` of these objects, one on each line of `new.json`.
    pub fn check(&self, objects: &[Value], flags: &str) -> Result<Run> {
        fs::write(
            self.plane.file("new.json"),
            objects.iter().map(|it| format!("{it}\n")).collect::<String>(),
        )?;
        self.run(format!("check --cluster new.json {flags}").trim_end())
    }
}
