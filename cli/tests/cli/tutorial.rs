//! The policy of `docs/writing-a-policy.md`, built as the page says against today's `shared`.

use std::fs;
use std::os::unix::fs::symlink;
use std::path::Path;
use std::process::Command;
use std::sync::Mutex;

use harness::metadata::{self, Metadata};
use harness::yaml::{self, Dialect};

use crate::markdown;
use crate::support::{Folder, repository};

/// Every version of the tutorial is built in one folder, so that they share its dependencies.
static WORKSPACE: Mutex<()> = Mutex::new(());

/// The first block in the section whose heading ends so.
fn block(page: &str, heading: &str) -> String {
    let (_, section) = page.split_once(&format!("{heading}\n")).unwrap();
    markdown::parse(section).1.remove(0).text
}

fn compile(source: &str, manifest: &str) -> Vec<u8> {
    let _turn = WORKSPACE.lock();
    let root = Path::new(env!("CARGO_TARGET_TMPDIR")).join("tutorial");
    let policy = root.join("policies/job-deadline");
    fs::create_dir_all(policy.join("src")).unwrap();
    fs::write(policy.join("src/lib.rs"), source).unwrap();
    fs::write(policy.join("Cargo.toml"), manifest.replace("managed-pod-gate", "job-deadline"))
        .unwrap();

    let workspace = fs::read_to_string(repository().join("Cargo.toml")).unwrap();
    let workspace: Vec<_> = workspace.lines().filter(|line| !line.contains("members = ")).collect();
    let workspace =
        workspace.join("\n").replace("[workspace]", "[workspace]\nmembers = [\"policies/*\"]");
    fs::write(root.join("Cargo.toml"), workspace).unwrap();
    fs::copy(repository().join("Cargo.lock"), root.join("Cargo.lock")).unwrap();
    if !root.join("shared").exists() {
        symlink(repository().join("shared"), root.join("shared")).unwrap();
    }
    let mut cargo = Command::new(env!("CARGO"));
    cargo
        .current_dir(&root)
        .args("build --offline --target wasm32-unknown-unknown --target-dir target".split(' '));
    let output = cargo.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    fs::read(root.join("target/wasm32-unknown-unknown/debug/job_deadline.wasm")).unwrap()
}

/// Builds the page's policy with the `Cargo.toml` of `managed-pod-gate` under `root`, and runs the page's cases on it.
pub fn follow(root: &Path) -> String {
    let read = |name| fs::read_to_string(root.join(name)).unwrap();
    let page = read("docs/writing-a-policy.md");
    let code = compile(&block(&page, "The crate"), &read("policies/managed-pod-gate/Cargo.toml"));
    let metadata: Metadata =
        yaml::from_str(&block(&page, "`metadata.yml`"), Dialect::Core).unwrap();
    let folder = Folder::new();
    folder.write("policy.wasm", metadata::append(&code, &metadata).unwrap());
    folder.write("cases.yaml", block(&page, "`cases.yaml`"));
    folder.output("test --module policy.wasm cases.yaml")
}

#[test]
fn the_tutorials_policy_passes_its_cases() {
    assert_eq!(follow(repository()), "4 passed, 0 failed\n");
}
