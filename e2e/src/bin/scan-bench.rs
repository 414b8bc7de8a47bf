//! `make bench-scan`: `scan` of waiting Jobs on a real control plane, with its peak memory.

use std::process::Stdio;
use std::time::{Duration, Instant};
use std::{fs, thread};

use anyhow::{Context, Result, ensure};
use batchwarden_e2e::dice::number_from_env;
use batchwarden_e2e::jobs::{JobKind, Pods, in_queue};
use batchwarden_e2e::objects::with;
use batchwarden_e2e::queues::{self, GPU};
use batchwarden_e2e::{ControlPlane, Controllers, Options, batchwarden};
use serde_json::json;

const WRITERS: u64 = 16;

fn main() -> Result<()> {
    let options =
        Options { controllers: Controllers::Off, crds: &["kueue.x-k8s.io"], ..Options::default() };
    let plane = ControlPlane::start(options)?;
    queues::create(&plane, "team", "gpu", 8)?;
    // So that the modules' code is in the cache.
    scan(&plane, 0)?;
    let (jobs, mut stored) = (number_from_env("JOBS", 10_000), 0);
    println!("| Measure | Time | Memory |\n|---|--:|--:|");
    for count in [jobs, jobs * 10] {
        thread::scope(|scope| {
            let writer = |first| {
                let (plane, numbers) = (&plane, (stored + first..count).step_by(WRITERS as usize));
                scope.spawn(move || {
                    numbers.into_iter().try_for_each(|number| store_job(plane, number))
                })
            };
            let writers: Vec<_> = (0..WRITERS).map(writer).collect();
            writers
                .into_iter()
                .try_for_each(|writer| writer.join().ok().context("a writer failed")?)
        })?;
        stored = count;
        let (time, peak) = scan(&plane, count)?;
        println!(
            "| `scan`, {count} Jobs | {:.1} s | {:.0} MB |",
            time.as_secs_f64(),
            peak as f64 / 1e6
        );
    }
    Ok(())
}

/// Every tenth needs more than its queue has.
fn store_job(plane: &ControlPlane, number: u64) -> Result<()> {
    let pods =
        Pods::with_limits(json!({"cpu": 2, GPU: if number.is_multiple_of(10) { 9 } else { 1 }}));
    let job = JobKind::named("Job")
        .context("Job")?
        .build("team", &format!("job-{number}"), &pods, &[])
        .job;
    plane
        .admin
        .create(&with(&in_queue(&job, "gpu"), json!({"spec": {"suspend": true}})))?
        .ok()
        .map(drop)
}

fn scan(plane: &ControlPlane, jobs: u64) -> Result<(Duration, u64)> {
    let start = Instant::now();
    let mut command = batchwarden();
    let child = command
        .args(["scan", "-A", "--kubeconfig"])
        .arg(plane.file("kubeconfig"))
        .stdout(Stdio::piped())
        .spawn()?;
    let status = format!("/proc/{}/status", child.id());
    let peak = move || -> Option<u64> {
        let status = fs::read_to_string(&status).ok()?;
        status
            .lines()
            .find_map(|line| line.strip_prefix("VmHWM:"))?
            .trim_end_matches("kB")
            .trim()
            .parse()
            .ok()
    };
    let watcher = thread::spawn(|| {
        std::iter::from_fn(peak).inspect(|_| thread::sleep(Duration::from_millis(5))).last()
    });
    let (report, time) = (String::from_utf8(child.wait_with_output()?.stdout)?, start.elapsed());
    let summary = report.lines().last().unwrap_or_default();
    ensure!(summary.starts_with(&format!("{} objects scanned", jobs + 3)), "{summary}");
    ensure!(jobs == 0 || summary.ends_with(&format!("; {} warnings", jobs / 10)), "{summary}");
    Ok((time, watcher.join().ok().flatten().context("its memory could not be read")? * 1024))
}
