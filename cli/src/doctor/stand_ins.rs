//! Whether somebody does the work of Kueue's webhooks: Kueue itself, or the policies that stand in for them.

use anyhow::Result;
use cluster::{DeployedKueue, webhooks};
use harness::declared::Declared;
use harness::metadata::{Metadata, annotation};
use harness::{Mode, builtin};
use kube::Client;

use super::findings::{Check, Finding, Health, Installed};
use super::integrations::is_any_enabled;

/// `kueue` is `None` if it was not found.
pub async fn examine(
    client: &Client,
    installed: &[Installed],
    kueue: Option<&DeployedKueue>,
) -> Result<Option<Finding>> {
    let mutates = webhooks::KUEUE.mutates(client).await?;
    let validates = webhooks::KUEUE.validates(client).await?;
    let mut missing = Vec::new();
    for builtin in builtin::ALL {
        let metadata = builtin.metadata()?;
        let is_done_by_kueue = if metadata.mutating { mutates } else { validates };
        let is_done_by_us =
            installed.iter().any(|it| it.module == builtin.id && it.mode == Mode::Protect);
        if !is_done_by_kueue && !is_done_by_us && is_needed(&metadata, kueue)? {
            missing.push(builtin.id);
        }
    }
    if missing.is_empty() {
        return Ok(None);
    }
    let detail = format!(
        "nobody does the work of its admission webhooks, so queued jobs may start without quota; register Kueue's own, \
         or enforce {}",
        missing.join(", ")
    );
    Ok(Some(Check::Kueue.found(Health::Failed, "Kueue", detail)))
}

fn is_needed(metadata: &Metadata, kueue: Option<&DeployedKueue>) -> Result<bool> {
    if metadata.annotation(annotation::UPSTREAM) != Some("Kueue") {
        return Ok(false);
    }
    let kinds = Declared::by(metadata)?.job_kinds;
    Ok(metadata.is_set(annotation::UPSTREAM_CORE)
        || kueue.is_some_and(|kueue| is_any_enabled(&kinds, &kueue.configuration)))
}
