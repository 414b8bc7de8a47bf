//! Whether an advisory policy's warnings arrive. It works in monitor mode, so that mode is no excuse.

use anyhow::{Result, bail};

use super::findings::Health;
use super::trial::Trial;

/// What to say of a policy that does not fail. `expected` is a part of the warning's text.
pub async fn verify(trial: &Trial, expected: &str) -> Result<(Health, String)> {
    let Trial { kind, namespace, .. } = trial;
    let warnings = match trial.send().await {
        // With `action: deny`, the same words come as a refusal.
        Err(cluster::Error::Client(kube::Error::Api(status)))
            if status.message.contains(expected) =>
        {
            return Ok((Health::Ok, format!("it decides: a dry-run {kind} was refused")));
        }
        answer => answer?.warnings,
    };
    if warnings.iter().any(|warning| warning.contains(expected)) {
        return Ok((Health::Ok, format!("it decides: a dry-run {kind} drew its warning")));
    }
    if let Some(lack) = warnings.iter().find(|it| it.starts_with("the cluster does not serve")) {
        return Ok((Health::Warning, format!("it is reached, but {lack}")));
    }
    if let Some(failure) = warnings.iter().find(|warning| warning.starts_with("cannot ")) {
        bail!("it stays silent, since it {failure}");
    }
    bail!(
        "it does not decide: a dry-run {kind} in namespace {namespace} drew no warning. Is its webhook registered, \
         its server up, the namespace within its selector, and the server's account granted list and watch?"
    )
}
