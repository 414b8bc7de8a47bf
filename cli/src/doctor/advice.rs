//! Whether an advisory policy's warnings arrive. It works in monitor mode, so that mode is no excuse.

use anyhow::{Result, bail};
use cluster::Resource;
use kube::Client;
use serde_json::Value;

use super::Health;

/// A dry run that must draw a warning.
pub struct Advice {
    pub client: Client,
    pub resource: Resource,
    pub kind: String,
    pub object: Value,
    /// A part of the warning's text.
    pub expected: String,
}

impl Advice {
    /// What to say of a policy that does not fail.
    pub async fn verify(self, namespace: &str) -> Result<(Health, String)> {
        let Self { client, resource, kind, object, expected } = self;
        let warnings = match resource.dry_run_warnings(&client, Some(namespace), &object).await {
            // With `action: deny`, the same words come as a refusal.
            Err(cluster::Error::Client(kube::Error::Api(status)))
                if status.message.contains(&expected) =>
            {
                return Ok((Health::Ok, format!("it decides: a dry-run {kind} was refused")));
            }
            answer => answer?,
        };
        if warnings.iter().any(|warning| warning.contains(&expected)) {
            return Ok((Health::Ok, format!("it decides: a dry-run {kind} drew its warning")));
        }
        if let Some(lack) = warnings.iter().find(|it| it.starts_with("the cluster does not serve"))
        {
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
}
