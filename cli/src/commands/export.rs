use std::collections::BTreeMap;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use harness::{builtin, yaml};
use url::Url;

use crate::Status;
use crate::policy_set::{Selection, ServerEntry};
use crate::terminal::Inert;

/// Write the modules to a folder, with a policies.yml for `serve` or Kubewarden's policy-server
#[derive(clap::Args)]
pub struct Args {
    /// Gets every <id>.wasm, and a policies.yml that lists the chosen ones
    dir: PathBuf,
    #[command(flatten)]
    selection: Selection,
    /// Replace a policies.yml that is there and says something else
    #[arg(long)]
    force: bool,
}

pub fn run(args: Args) -> Result<Status> {
    let dir = std::path::absolute(&args.dir)?;
    let module_file = |id: &str| dir.join(format!("{id}.wasm"));
    let mut entries = BTreeMap::new();
    for spec in args.selection.apply_to_default_set()? {
        let url = Url::from_file_path(module_file(&spec.id))
            .map_err(|()| anyhow!("{} has no URL", dir.display()))?;
        entries.insert(spec.id, ServerEntry::permitted_as(url.into(), &spec.config));
    }
    let (listing, listing_file) = (yaml::to_string(&entries)?, dir.join("policies.yml"));
    let would_lose_edits =
        fs::read(&listing_file).is_ok_and(|existing| existing != listing.as_bytes());
    ensure!(
        args.force || !would_lose_edits,
        "{} says something else; --force replaces it",
        listing_file.display()
    );

    fs::create_dir_all(&dir).with_context(|| dir.display().to_string())?;
    for builtin in builtin::ALL {
        write(&module_file(builtin.id), &builtin.wasm()?)?;
    }
    write(&listing_file, listing.as_bytes())?;
    writeln!(
        anstream::stdout(),
        "Wrote {} modules and policies.yml to {}",
        builtin::ALL.len(),
        Inert(args.dir.display())
    )?;
    Ok(Status::Passed)
}

fn write(file: &Path, bytes: &[u8]) -> Result<()> {
    fs::write(file, bytes).with_context(|| file.display().to_string())
}
