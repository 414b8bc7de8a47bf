use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use serde_json::json;

use super::TextOrJson;
use crate::Status;
use crate::doctor::{Doctor, Finding, Health, Target};
use crate::terminal::{BAD, GOOD, Inert, NOTICE, write_json};

/// Tell whether a live cluster really enforces what was installed. Every write is a dry run
#[derive(clap::Args)]
#[command(
    after_help = "Exit status: 0 nothing failed, 1 something failed or could not be verified, 2 bad usage.

Examples:
  batchwarden doctor
  batchwarden doctor --context hub -n team-a --timeout 120 -o json"
)]
pub struct Args {
    /// [default: as kubectl finds it]
    #[arg(long, value_name = "FILE")]
    kubeconfig: Option<PathBuf>,
    /// The kubeconfig's context to use
    #[arg(long)]
    context: Option<String>,
    #[command(flatten)]
    target: Target,
    /// How long to keep trying while something fails, as it does during a rollout
    #[arg(long, default_value_t = 15, value_name = "SECONDS")]
    timeout: u32,
    #[arg(short, long, value_enum, default_value = "text")]
    output: TextOrJson,
}

pub fn run(args: Args) -> Result<Status> {
    let tokio = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let findings = tokio.block_on(async {
        let config = cluster::config::as_kubectl(args.kubeconfig.as_deref(), args.context).await?;
        let doctor = Doctor::new(config, args.target)?;
        anyhow::Ok(doctor.examine_until(Duration::from_secs(args.timeout.into())).await)
    })?;

    let failures = findings.iter().filter(|finding| finding.status == Health::Failed).count();
    let mut out = anstream::stdout().lock();
    match args.output {
        TextOrJson::Json => {
            write_json(&mut out, &json!({"healthy": failures == 0, "findings": findings}))?
        }
        TextOrJson::Text => {
            for Finding { status, subject, detail, .. } in &findings {
                let (style, word) = match status {
                    Health::Ok => (GOOD, "ok"),
                    Health::Monitoring => (NOTICE, "monitoring"),
                    Health::Warning => (NOTICE, "warning"),
                    Health::Failed => (BAD, "FAILED"),
                };
                writeln!(out, "{style}{word:<10}{style:#} {}: {}", Inert(subject), Inert(detail))?;
            }
            writeln!(out, "{} checks, {failures} failed", findings.len())?;
        }
    }
    Ok(if failures == 0 { Status::Passed } else { Status::Failed })
}
