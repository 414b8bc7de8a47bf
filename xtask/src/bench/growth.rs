//! `check` on inputs in which each object could cost as much as all the others, at one size and at ten times that.

use std::fs;
use std::path::Path;

use anyhow::{Result, ensure};
use serde_json::{Value, json};

use super::check::{documents, queued_jobs, run};
use super::table::{grouped, median};

const SIZE: usize = 1_500;

/// A quadratic cost would give 100.
const MAX_GROWTH: f64 = 15.0;

/// Changes one of the objects that [`queued_jobs`] makes, given the number of its queue.
type Edit = fn(&str, usize) -> Value;

const INPUTS: [(&str, Edit); 4] = [
    ("Jobs that fit their own queues", |_, _| json!({})),
    ("Jobs with a mistyped queue, each in its own namespace", |kind, number| match kind {
        "Job" => json!({"metadata": {"namespace": format!("team-{number}"),
                                     "labels": {"kueue.x-k8s.io/queue-name": format!("qeueu-{number}")}}}),
        _ => json!({"metadata": {"namespace": format!("team-{number}")}}),
    }),
    ("LocalQueues whose ClusterQueue is missing", |kind, number| match kind {
        "LocalQueue" => json!({"spec": {"clusterQueue": format!("qeueu-{number}")}}),
        _ => json!({}),
    }),
    ("Jobs that borrow, all in one cohort", |kind, _| match kind {
        "Job" => json!({"spec": {"parallelism": 9}}),
        _ => json!({}),
    }),
];

pub fn measure(batchwarden: &Path) -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let file = scratch.path().join("manifests.yaml");
    let [small, large] = [SIZE, 10 * SIZE].map(|size| grouped(size as u64));
    println!("\n| Input | {small} | {large} | Growth |\n|---|--:|--:|--:|");
    for (name, edit) in INPUTS {
        let time = |size, runs| {
            let objects = edited(size, edit);
            fs::write(&file, documents(&objects)?)?;
            let runs =
                (0..runs).map(|_| Ok(run(batchwarden, &file, objects.len(), scratch.path())?.0));
            anyhow::Ok(median(runs.collect::<Result<_>>()?).as_secs_f64())
        };
        let (small, large) = (time(SIZE, 3)?, time(10 * SIZE, 1)?);
        println!("| {name} | {small:.2} s | {large:.2} s | {:.1}× |", large / small);
        ensure!(large / small <= MAX_GROWTH, "{name}: the time grows faster than the input");
    }
    Ok(())
}

/// So many Jobs, each with a LocalQueue and a ClusterQueue of its own.
fn edited(size: usize, edit: Edit) -> Vec<Value> {
    let mut objects = queued_jobs(size, size);
    for object in &mut objects {
        let text = |pointer| object.pointer(pointer).and_then(Value::as_str).unwrap_or_default();
        let number = text("/metadata/name").rsplit('-').next().and_then(|it| it.parse().ok());
        let patch = edit(text("/kind"), number.unwrap_or(0));
        json_patch::merge(object, &patch);
    }
    objects
}
