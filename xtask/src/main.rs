//! Repository chores. The Makefile calls them.

mod generate;

use anyhow::{Result, bail};

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["generate"] => generate::write_all(),
        _ => bail!("usage: xtask generate"),
    }
}
