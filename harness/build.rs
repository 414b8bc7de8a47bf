//! Compiles every policy to wasm and lists the results for `src/builtin.rs` to embed.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, ensure};

const TARGET: &str = "wasm32-unknown-unknown";

/// An eighth of Rust's default. The host resets a module's memory after every call.
const STACK_BYTES: usize = 128 * 1024;

/// Enough for a usual request. Growing a memory, and shrinking it for the next call, each take a system call.
const HEAP_BYTES: usize = 256 * 1024;

const EMBEDDED_FILES: [&str; 5] =
    ["metadata.yml", "settings.schema.json", "match.cel", "message.cel", "probes.yml"];

fn main() -> Result<()> {
    let root = PathBuf::from(env::var("CARGO_MANIFEST_DIR")?);
    let root = root.parent().context("the harness must lie inside the workspace")?;
    let out = PathBuf::from(env::var("OUT_DIR")?);
    // The Makefile names one folder, so that clippy, tests and releases share one wasm build.
    let target_dir = env::var_os("BATCHWARDEN_MODULE_DIR")
        .map_or_else(|| out.join("modules"), |dir| root.join(dir));
    for input in ["Cargo.lock", "Cargo.toml", "shared/Cargo.toml", "shared/src"] {
        rerun_if_changed(&root.join(input));
    }

    let ids = policy_ids(root)?;
    compile(root, &target_dir, &ids)?;

    let mut listing = String::from("&[\n");
    for id in &ids {
        let wasm = out.join(format!("{id}.wasm"));
        fs::copy(target_dir.join(TARGET).join("wasm").join(id.replace('-', "_") + ".wasm"), &wasm)?;
        write!(listing, "Builtin {{ id: {id:?}, code: include_bytes!({wasm:?}), files: &[")?;
        // Not the whole folder, so that an edited case or page builds nothing. A new policy changes `Cargo.lock`.
        let folder = root.join("policies").join(id);
        ["Cargo.toml", "src"].iter().for_each(|input| rerun_if_changed(&folder.join(input)));
        for name in EMBEDDED_FILES {
            let file = folder.join(name);
            if file.exists() {
                write!(listing, "({name:?}, include_str!({file:?})),")?;
            }
        }
        listing += "] },\n";
    }
    Ok(fs::write(out.join("builtin.rs"), listing + "]")?)
}

fn rerun_if_changed(input: &Path) {
    println!("cargo::rerun-if-changed={}", input.display());
}

fn policy_ids(root: &Path) -> Result<Vec<String>> {
    let mut ids = Vec::new();
    for entry in fs::read_dir(root.join("policies"))? {
        let entry = entry?;
        if entry.path().join("metadata.yml").exists() {
            ids.push(entry.file_name().to_string_lossy().into_owned());
        }
    }
    ids.sort();
    Ok(ids)
}

fn compile(root: &Path, target_dir: &Path, ids: &[String]) -> Result<()> {
    let libraries = Command::new(env::var("RUSTC")?)
        .args(["--print", "target-libdir", "--target", TARGET])
        .output()?;
    ensure!(
        Path::new(String::from_utf8(libraries.stdout)?.trim()).exists(),
        "the policies need Rust's {TARGET} target: run `rustup target add {TARGET}`, or build with `make`"
    );
    // Without the remapping, panic locations would tie the bytes to this checkout and this home folder.
    let flags = [
        format!("--remap-path-prefix={}=batchwarden", root.display()),
        format!("--remap-path-prefix={}=cargo", home::cargo_home()?.display()),
        format!("-Clink-arg=-zstack-size={STACK_BYTES}"),
        format!("-Clink-arg=--initial-heap={HEAP_BYTES}"),
    ];
    let status = Command::new(env::var("CARGO")?)
        .current_dir(root)
        .args(["build", "--profile", "wasm", "--target", TARGET, "--target-dir"])
        .arg(target_dir)
        .args(ids.iter().flat_map(|id| ["--package", id]))
        .env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f"))
        .env_remove("RUSTC_WORKSPACE_WRAPPER")
        .env_remove("CARGO_INCREMENTAL")
        .status()?;
    ensure!(status.success(), "the policies did not compile");
    Ok(())
}
