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
use super::table::{grouped, median, megabytes, print_row};

const QUEUED_JOBS: usize = 5_000;

pub fn measure(batchwarden: &Path, budgets: &[Budget], scratch: &Path) -> Result<()> {
    let objects = budgets.iter().filter_map(|budget| budget.cases[0].request.object.as_ref());
    let objects = objects.map(|object| serde_json::from_str(object.get()));
    let objects: Vec<Value> = objects.collect::<Result<_, _>>()?;
    let file = scratch.join("manifests.yaml");
    for (count, runs) in [(1, 21), (1_000, 5), (10_000, 3), (100_000, 1)] {
        fs::write(&file, manifests(&objects, count)?)?;
        let runs = (0..runs).map(|_| run(batchwarden, &file, count, scratch));
        let (times, peaks): (Vec<_>, Vec<_>) = runs.collect::<Result<_>>()?;
        let peak = megabytes(peaks.into_iter().max().unwrap_or_default());
        let figure = format!("{} ms, {peak}", grouped(median(times).as_millis() as u64));
        let noun = if count == 1 { "manifest" } else { "manifests" };
        print_row(&format!("`check`, {} {noun}", grouped(count as u64)), [figure]);
    }
    for queues in [10, 1_000] {
        let objects = queued_jobs(QUEUED_JOBS, queues);
        fs::write(&file, documents(&objects)?)?;
        let runs = (0..3).map(|_| Ok(run(batchwarden, &file, objects.len(), scratch)?.0));
        let time = median(runs.collect::<Result<_>>()?).as_millis() as u64;
        let [jobs, queues] = [QUEUED_JOBS, queues].map(|count| grouped(count as u64));
        print_row(&format!("`check`, {jobs} Jobs in {queues} queues"), [grouped(time) + " ms"]);
    }
    Ok(())
}

/// Jobs that fit their own queues, which are all in one cohort.
pub fn queued_jobs(jobs: usize, queues: usize) -> Vec<Value> {
    let kueues = |kind: &str, metadata: Value, spec: Value| json!({"apiVersion": "kueue.x-k8s.io/v1beta2", "kind": kind, "metadata": metadata, "spec": spec});
    let flavor = json!({"name": "any", "resources": [{"name": "cpu", "nominalQuota": 8}]});
    let groups = json!([{"coveredResources": ["cpu"], "flavors": [flavor]}]);
    let mut objects = vec![kueues("ResourceFlavor", json!({"name": "any"}), json!({}))];
    for name in (0..queues).map(|number| format!("queue-{number}")) {
        let spec = json!({"cohortName": "all", "namespaceSelector": {}, "resourceGroups": groups});
        objects.push(kueues("ClusterQueue", json!({"name": name}), spec));
        objects.push(kueues("LocalQueue", json!({"name": name}), json!({"clusterQueue": name})));
    }
    let container = json!({"name": "main", "image": "app:1", "resources": {"limits": {"cpu": 1}}});
    objects.extend((0..jobs).map(|number| {
        let labels = json!({"kueue.x-k8s.io/queue-name": format!("queue-{}", number % queues)});
        json!({"apiVersion": "batch/v1", "kind": "Job", "metadata": {"name": format!("job-{number}"), "labels": labels},
               "spec": {"template": {"spec": {"restartPolicy": "Never", "containers": [container]}}}})
    }));
    objects
}

/// The objects in turn, each under a name of its own.
fn manifests(objects: &[Value], count: usize) -> Result<String> {
    let documents = objects.iter().cloned().cycle().zip(0..count).map(|(mut object, index)| {
        json_patch::merge(&mut object, &json!({"metadata": {"name": format!("object-{index}")}}));
        document(&object)
    });
    documents.collect()
}

pub fn documents(objects: &[Value]) -> Result<String> {
    objects.iter().map(document).collect()
}

fn document(object: &Value) -> Result<String> {
    Ok(format!("---\n{}", yaml::to_string(object)?))
}

/// The time, and the peak resident memory as last seen before the end.
pub fn run(
    batchwarden: &Path,
    file: &Path,
    count: usize,
    scratch: &Path,
) -> Result<(Duration, u64)> {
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
