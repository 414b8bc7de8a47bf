use std::io::Write;

use anyhow::{Context, Result, bail};
use harness::{builtin, yaml};
use serde_json::{Map, json};

use crate::oci::{Artifact, Registry, RegistryArgs, parse_reference};
use crate::status::Status;
use crate::terminal;

/// Publish the modules as Kubewarden OCI artifacts, and print chart values that pin their digests
#[derive(clap::Args)]
#[command(
    after_help = "Credentials come from Docker's configuration, as `docker login` or `crane auth login` leave them.

Example:
  batchwarden push registry.example/team/batchwarden > pinned.yaml"
)]
pub struct Args {
    /// Each module goes to REGISTRY/PREFIX/<id>:v<version>
    #[arg(value_name = "REGISTRY/PREFIX")]
    destination: String,
    /// Move the version's tag even if it names other bytes
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    registry: RegistryArgs,
}

pub fn run(args: Args) -> Result<Status> {
    let prefix = args.destination.trim_start_matches("registry://").trim_end_matches('/');
    let registry = Registry::new(&args.registry)?;

    // Every tag is checked before any is written, so a refusal leaves no half release behind.
    let mut uploads = Vec::new();
    for builtin in builtin::ALL {
        let reference = parse_reference(&format!("{prefix}/{}:v{}", builtin.id, builtin::VERSION))?;
        let artifact = Artifact::new(builtin.wasm()?)?;
        let published =
            registry.published_digest(&reference).with_context(|| reference.to_string())?;
        if let Some(other) =
            published.as_ref().filter(|digest| **digest != artifact.digest() && !args.force)
        {
            bail!(
                "{reference} already names other bytes ({other}); publish under a new version, or pass --force"
            );
        }
        uploads.push((builtin.id, reference, published == Some(artifact.digest()), artifact));
    }

    let progress = terminal::progress_bar(uploads.len());
    let mut pins = Map::new();
    for (id, reference, is_current, artifact) in uploads {
        progress.set_message(id);
        if !is_current {
            registry.push(&reference, &artifact).with_context(|| reference.to_string())?;
        }
        let outcome = if is_current { "unchanged" } else { "pushed" };
        progress.suspend(|| {
            writeln!(anstream::stderr(), "{outcome} {reference}@{}", artifact.digest())
        })?;
        progress.inc(1);
        pins.insert(id.to_owned(), json!({"digest": artifact.digest()}));
    }
    progress.finish_and_clear();
    write!(
        anstream::stdout(),
        "{}",
        yaml::to_string(&json!({"registry": prefix, "policies": pins}))?
    )?;
    Ok(Status::Passed)
}
