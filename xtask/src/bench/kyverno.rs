//! The CPU time of `check`, beside that of Kyverno's CLI with one rule.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use super::check::{documents, queued_jobs};
use super::process::{children_cpu_ms, isolated};
use super::table::{grouped, print_row};

/// The first thing that `managed-label-guard` asks of a Job.
const ONE_RULE: &str = r#"
apiVersion: kyverno.io/v1
kind: ClusterPolicy
metadata: {name: no-managed-label}
spec:
  rules:
    - name: no-managed-label
      match: {any: [{resources: {kinds: [Job]}}]}
      validate:
        failureAction: Enforce
        message: leave the managed label out
        pattern: {metadata: {=(labels): {X(fleet.azure.com/reconcile): "null"}}}
"#;

pub fn measure(batchwarden: &Path, kyverno: &Path, scratch: &Path) -> Result<()> {
    fs::write(scratch.join("rule.yaml"), ONE_RULE)?;
    for (count, runs) in [(1, 40), (1_000, 5)] {
        let (jobs, queues): (Vec<_>, Vec<_>) =
            queued_jobs(count, 1).into_iter().partition(|it| it["kind"] == "Job");
        fs::write(scratch.join("jobs.yaml"), documents(&jobs)?)?;
        fs::write(scratch.join("queues.yaml"), documents(&queues)?)?;
        let mut figures = Vec::new();
        for (program, arguments, proof) in [
            (batchwarden, "check --context queues.yaml jobs.yaml", format!(": {count} admitted")),
            (kyverno, "apply rule.yaml --resource jobs.yaml", format!("pass: {count}, fail: 0")),
        ] {
            let mut command = isolated(&fs::canonicalize(program)?, scratch);
            command.args(arguments.split(' ')).current_dir(scratch);
            figures.push(grouped(mean_cpu_ms(&mut command, &proof, runs)?) + " ms");
        }
        let noun = if count == 1 { "Job" } else { "Jobs" };
        print_row(&format!("CPU for {} {noun}", grouped(count as u64)), figures);
    }
    Ok(())
}

/// `proof` is what the command prints if it has judged every Job.
fn mean_cpu_ms(command: &mut Command, proof: &str, runs: u64) -> Result<u64> {
    let report = String::from_utf8(command.output().context("cannot run the program")?.stdout)?;
    ensure!(report.contains(proof), "{command:?} did not judge every Job: {report}");
    let before = children_cpu_ms()?;
    for _ in 0..runs {
        command.output()?;
    }
    Ok((children_cpu_ms()? - before) / runs)
}
