//! Repository chores. The Makefile calls them.

mod bench;
mod generate;
mod mutants;
mod repository;

use anyhow::{Result, bail};

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["bench", batchwarden] => bench::run(batchwarden.as_ref()),
        ["bench-memory", batchwarden] => bench::measure_large_jobs(batchwarden.as_ref()),
        ["bench-growth", batchwarden] => bench::measure_growth(batchwarden.as_ref()),
        ["count"] => bench::count().map(drop),
        ["generate"] => generate::write_all(),
        ["mutants", ref filters @ ..] => mutants::run(&repository::root(), filters),
        _ => {
            bail!(
                "usage: xtask generate | count | bench[-growth|-memory] BATCHWARDEN | mutants [FILTER]..."
            )
        }
    }
}
