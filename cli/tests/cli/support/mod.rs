//! The binary in a folder of its own, and what the tests send to it.

mod connection;
pub mod modules;
mod server;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::{Value, json};
use tempfile::TempDir;

pub use connection::Connection;
pub use server::{Reader, Server};

pub const GUARD: &str = "managed-label-guard";
pub const MUTATOR: &str = "job-label-mutation";

/// Captured requests: one that the guard denies, one that it allows, and one that the mutator patches.
pub const FORGED: &str = "job-create-alice-sets-label.validating";
pub const PLAIN: &str = "job-create-alice-unlabelled.validating";
pub const TRUSTED: &str = "job-create-aksservice-no-labels.mutating";

pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

pub fn review(name: &str) -> Value {
    let file = repository().join(format!("harness/tests/reviews/{name}.json"));
    serde_json::from_slice(&fs::read(file).unwrap()).unwrap()
}

/// The reference that stands for an embedded module.
pub fn embedded(id: &str) -> String {
    format!("{}/{id}:v{}", harness::builtin::PLACEHOLDER_REGISTRY, harness::builtin::VERSION)
}

pub fn cluster_admission_policy(name: &str, module: &str, more_spec: &Value) -> Value {
    let rule = json!({"apiGroups": ["batch"], "apiVersions": ["v1"], "resources": ["jobs"], "operations": ["CREATE"]});
    let mut spec = json!({"module": embedded(module), "mutating": false, "rules": [rule]});
    json_patch::merge(&mut spec, more_spec);
    json!({"apiVersion": "policies.kubewarden.io/v1", "kind": "ClusterAdmissionPolicy", "metadata": {"name": name}, "spec": spec})
}

/// A working directory that is removed afterwards.
pub struct Folder(TempDir);

pub struct Finished {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Folder {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
        self
    }

    /// `words` are split at spaces.
    pub fn command(&self, words: &str) -> Command {
        let mut command = self.isolate(Command::new(env!("CARGO_BIN_EXE_batchwarden")));
        command.args(words.split_whitespace());
        command
    }

    /// As [`Self::command`], after a shell has run `setup`, such as a `ulimit`.
    pub fn command_after(&self, setup: &str, words: &str) -> Command {
        let mut command = self.isolate(Command::new("sh"));
        let script = format!("{setup} && exec \"$0\" \"$@\"");
        command
            .args(["-c", &script, env!("CARGO_BIN_EXE_batchwarden")])
            .args(words.split_whitespace());
        command
    }

    /// The command runs in this folder. It sees no cluster, and not the user's cache.
    pub fn isolate(&self, mut command: Command) -> Command {
        command
            .current_dir(&self.0)
            .env_remove("KUBERNETES_SERVICE_HOST")
            .env_remove("CLICOLOR_FORCE")
            .env("KUBECONFIG", self.path("no-kubeconfig"))
            .env("XDG_CACHE_HOME", env!("CARGO_TARGET_TMPDIR"));
        command
    }

    pub fn run(&self, words: &str) -> Finished {
        let output = self.command(words).output().unwrap();
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Finished { code: output.status.code(), stdout, stderr }
    }

    /// What a command that must succeed prints.
    #[track_caller]
    pub fn output(&self, words: &str) -> String {
        let finished = self.run(words);
        assert_eq!(finished.code, Some(0), "{words}: {}", finished.stderr);
        finished.stdout
    }

    /// The first line of the error of a command that must be refused.
    #[track_caller]
    pub fn refusal(&self, words: &str) -> String {
        let finished = self.run(words);
        assert_eq!((finished.code, &*finished.stdout), (Some(2), ""), "{words}");
        first_error(&finished.stderr)
    }
}

fn first_error(stderr: &str) -> String {
    stderr.lines().find_map(|line| line.strip_prefix("error: ")).unwrap_or(stderr).to_owned()
}
