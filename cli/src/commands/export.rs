use std::collections::BTreeMap;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use harness::{builtin, yaml};
use url::Url;

use crate::policy_set::{Purpose, Selection, ServerEntry};
use crate::status::Status;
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
    let job_kinds = args.selection.named_job_kinds()?;
    for spec in args.selection.apply_to_default_set(Purpose::Admit)? {
        let url = Url::from_file_path(module_file(&spec.id))
            .map_err(|()| anyhow!("{} has no URL", dir.display()))?;
        let has_more_kinds = spec.registration.rules != spec.metadata.rules;
        let job_kinds = job_kinds.clone().filter(|_| has_more_kinds);
        let entry =
            ServerEntry { job_kinds, ..ServerEntry::permitted_as(url.into(), &spec.config) };
        entries.insert(spec.id, entry);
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
