//! `make bench`: instructions, latency and memory, as Markdown tables. It reads `/proc`, so it needs Linux.

mod budget;
mod burst;
mod check;
mod client;
mod growth;
mod kyverno;
mod large;
mod meter;
#[cfg(test)]
mod pairs;
mod process;
mod serve;
mod table;

use std::path::Path;
use std::{env, fs};

use anyhow::{Context, Result};
use harness::{Runtime, builtin};
use serde_json::{Map, Value};

use budget::Budget;
pub use growth::measure as measure_growth;
use meter::{GUARD, GUARD_REVIEWS};
pub use serve::measure_large_jobs;
use table::{grouped, print_row};

/// The figures that repeat exactly: sizes and instructions.
pub fn count() -> Result<Vec<Budget>> {
    let budgets = builtin::ALL.iter().map(Budget::of).collect::<Result<Vec<_>>>()?;
    let metered = Runtime::metered()?;
    print_modules(&metered, &budgets)?;
    println!("\n| Measure | batchwarden | Peer |\n|---|--:|--:|");
    print_guard(&metered)?;
    Ok(budgets)
}

pub fn run(batchwarden: &Path) -> Result<()> {
    let budgets = count()?;
    let scratch = tempfile::tempdir()?;
    let policy_server = env::var_os("POLICY_SERVER");
    serve::measure(batchwarden, policy_server.as_deref().map(Path::new), &budgets, scratch.path())?;
    check::measure(batchwarden, &budgets, scratch.path())?;
    if let Some(program) = env::var_os("KYVERNO") {
        kyverno::measure(batchwarden, Path::new(&program), scratch.path())?;
    }
    measure_growth(batchwarden)?;
    measure_large_jobs(batchwarden)
}

fn print_modules(metered: &Runtime, budgets: &[Budget]) -> Result<()> {
    println!("| Module | Bytes | Usual input | Instructions | At 10 times | At 100 times |");
    println!("|---|--:|---|--:|--:|--:|");
    for budget in budgets {
        let counts @ [usual, tenfold, hundredfold] = budget.instructions(metered)?;
        budget.overruns(counts)?.iter().for_each(|overrun| eprintln!("over budget: {overrun}"));
        let grown = |count| format!("{} ({:.1}×)", grouped(count), count as f64 / usual as f64);
        println!(
            "| `{}` | {} | {} | {} | {} | {} |",
            budget.module.id,
            grouped(budget.module.wasm()?.len() as u64),
            budget.usual_input(),
            grouped(usual),
            grown(tenfold),
            grown(hundredfold),
        );
    }
    Ok(())
}

fn print_guard(metered: &Runtime) -> Result<()> {
    let mut modules = vec![(builtin::find(GUARD)?.wasm()?, Map::new())];
    if let Some(file) = env::var_os("PEER_MODULE") {
        let settings = env::var("PEER_SETTINGS").unwrap_or_else(|_| "{}".to_owned());
        let settings: Map<String, Value> =
            serde_json::from_str(&settings).context("PEER_SETTINGS must be a JSON object")?;
        modules.push((fs::read(file).context("PEER_MODULE")?, settings));
    }
    print_row("Guard, bytes", modules.iter().map(|(wasm, _)| grouped(wasm.len() as u64)));
    for review in &GUARD_REVIEWS {
        let counts =
            modules.iter().map(|(wasm, settings)| review.instructions(metered, wasm, settings));
        let counts = counts.collect::<Result<Vec<_>>>()?;
        print_row(
            &format!("Guard, instructions for {}", review.title),
            counts.into_iter().map(grouped),
        );
    }
    Ok(())
}
