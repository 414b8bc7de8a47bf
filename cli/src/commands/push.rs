use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use harness::file::{self, Replacement};
use harness::{builtin, yaml};
use serde_json::{Map, json};

use crate::inert::Inert;
use crate::oci::{Artifact, Registry, RegistryArgs, parse_reference};
use crate::status::Status;
use crate::terminal;

/// Publish the modules as Kubewarden OCI artifacts, and give chart values that pin their digests
#[derive(clap::Args)]
#[command(
    after_help = "Credentials come from Docker's configuration, as `docker login` or `crane auth login` leave them.

Example:
  batchwarden push registry.example/team/batchwarden --values-file pinned.yaml"
)]
pub struct Args {
    /// Each module goes to REGISTRY/PREFIX/<id>:v<version>
    #[arg(value_name = "REGISTRY/PREFIX")]
    destination: String,
    /// Write the values to this file once all is pushed [default: standard output]
    #[arg(long, value_name = "FILE")]
    values_file: Option<PathBuf>,
    /// Upload every module, and move the version's tag even if it names other bytes
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    registry: RegistryArgs,
}

pub fn run(args: Args) -> Result<Status> {
    let prefix = args.destination.trim_start_matches("registry://").trim_end_matches('/');
    let registry = Registry::new(&args.registry)?;
    // A file that cannot be written shows now, and not after the push.
    drop(args.values_file.as_deref().map(Replacement::begin).transpose()?);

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
    for (id, reference, is_tagged, artifact) in uploads {
        progress.set_message(id);
        let place = || reference.to_string();
        let is_current = is_tagged
            && !args.force
            && registry.serves_whole(&reference, &artifact).with_context(place)?;
        if !is_current {
            registry.push(&reference, &artifact).with_context(place)?;
        }
        let outcome = if is_current { "unchanged" } else { "pushed" };
        progress.suspend(|| {
            writeln!(anstream::stderr(), "{outcome} {}@{}", Inert(&reference), artifact.digest())
        })?;
        progress.inc(1);
        pins.insert(id.to_owned(), json!({"digest": artifact.digest()}));
    }
    progress.finish_and_clear();
    let values = yaml::to_string(&json!({"registry": prefix, "policies": pins}))?;
    match &args.values_file {
        Some(values_file) => file::replace(values_file, values.as_bytes())?,
        None => write!(anstream::stdout(), "{values}")?,
    }
    Ok(Status::Passed)
}
