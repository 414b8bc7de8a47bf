use std::io::{self, Write};

use anyhow::Result;
use clap_complete::Shell;

use crate::status::Status;

/// Print a shell's completion script
#[derive(clap::Args)]
#[command(after_help = "Examples:
  source <(batchwarden completions bash)
  batchwarden completions fish > ~/.config/fish/completions/batchwarden.fish")]
pub struct Args {
    shell: Shell,
}

pub fn run(args: Args, mut command: clap::Command) -> Result<Status> {
    // The generator panics if it cannot write, so it gets a buffer.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut command, "batchwarden", &mut script);
    io::stdout().write_all(&script)?;
    Ok(Status::Passed)
}
