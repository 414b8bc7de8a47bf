//! `check`, from the start of the process to its end, with the modules' code already in the cache.

use std::path::Path;
use std::process::Stdio;
use std::time::{Duration, Instant};
use std::{fs, iter, thread};

use anyhow::{Context, Result, ensure};
use harness::yaml;
use serde_json::{Value, json};

use super::budget::Budget;
use super::process::{isolated, resident};
use super::{grouped, median, megabytes, print_row};

pub fn measure(batchwarden: &Path, budgets: &[Budget], scratch: &Path) -> Result<()> {
    let objects = budgets.iter().filter_map(|budget| budget.cases[0].request.object.as_ref());
    let objects = objects.map(|object| serde_json::from_str(object.get()));
    let objects: Vec<Value> = objects.collect::<Result<_, _>>()?;
    let file = scratch.join("manifests.yaml");
    for (count, runs) in [(1, 21), (1_000, 5), (10_000, 3)] {
        fs::write(&file, manifests(&objects, count)?)?;
        let runs = (0..runs).map(|_| run(batchwarden, &file, count, scratch));
        let (times, peaks): (Vec<_>, Vec<_>) = runs.collect::<Result<_>>()?;
        let peak = megabytes(peaks.into_iter().max().unwrap_or_default());
        let figure = format!("{} ms, {peak}", grouped(median(times).as_millis() as u64));
        let noun = if count == 1 { "manifest" } else { "manifests" };
        print_row(&format!("`check`, {} {noun}", grouped(count as u64)), [figure]);
    }
    Ok(())
}

/// The objects in turn, each under a name of its own.
fn manifests(objects: &[Value], count: usize) -> Result<String> {
    let documents = objects.iter().cloned().cycle().zip(0..count).map(|(mut object, index)| {
        json_patch::merge(&mut object, &json!({"metadata": {"name": format!("object-{index}")}}));
        Ok(format!("---\n{}", yaml::to_string(&object)?))
    });
    documents.collect()
}

/// The time, and the peak resident memory as last seen before the end.
fn run(batchwarden: &Path, file: &Path, count: usize, scratch: &Path) -> Result<(Duration, u64)> {
    let mut command = isolated(batchwarden, scratch);
    let start = Instant::now();
    let child = command.arg("check").arg(file).stdout(Stdio::piped()).spawn()?;
    let pid = child.id();
    let watcher = thread::spawn(move || {
        let peaks = iter::from_fn(|| Some(resident(pid).ok()?.peak));
        peaks.inspect(|_| thread::sleep(Duration::from_millis(2))).last()
    });
    let (output, time) = (child.wait_with_output()?, start.elapsed());
    let report = String::from_utf8(output.stdout)?;
    let summary = report.lines().last().unwrap_or_default();
    ensure!(
        matches!(output.status.code(), Some(0 | 1)) && summary.starts_with(&format!("{count} ")),
        "check did not judge {count} manifests: {summary}"
    );
    Ok((time, watcher.join().ok().flatten().context("its memory could not be read")?))
}
