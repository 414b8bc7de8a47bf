//! What a cluster has installed, and whether it works. What cannot be verified is never `Ok`.

mod advice;
mod inventory;
mod native;
mod probe;

use std::time::{Duration, Instant};

use anyhow::Result;
use harness::metadata::annotation;
use harness::{Mode, Runtime, builtin};
use kube::{Client, Config};
use serde::Serialize;
use serde_json::{Map, Value};

#[derive(Clone, Copy, Debug, Serialize, PartialEq, Eq)]
#[serde(rename_all = "lowercase")]
pub enum Health {
    Ok,
    /// Installed in monitor mode, and so not meant to refuse anything.
    Monitoring,
    Warning,
    Failed,
}

#[derive(Clone, Copy, Debug, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Check {
    NativeApi,
    Installed,
    #[serde(rename = "type-check")]
    Types,
    Binding,
    PolicyStatus,
    Decides,
}

#[derive(Debug, Serialize)]
pub struct Finding {
    pub check: Check,
    pub subject: String,
    pub status: Health,
    pub detail: String,
}

impl Check {
    fn found(self, status: Health, subject: &str, detail: impl Into<String>) -> Finding {
        Finding { check: self, subject: subject.to_owned(), status, detail: detail.into() }
    }

    /// A check that could not be made.
    fn failed(self, subject: &str, error: &anyhow::Error) -> Finding {
        let detail = match error.downcast_ref::<cluster::Error>() {
            Some(error) => error.explain(),
            None => format!("{error:#}"),
        };
        self.found(Health::Failed, subject, detail)
    }
}

/// One of our policies, however it was installed.
struct Installed {
    name: String,
    /// What the API server's denials call it, or a part of that.
    name_in_denials: String,
    module: String,
    settings: Map<String, Value>,
    mode: Mode,
}

#[derive(Default)]
struct Examination {
    findings: Vec<Finding>,
    installed: Vec<Installed>,
}

/// What the dry runs are made with, so that the cluster's other policies let them through.
#[derive(clap::Args)]
pub struct Target {
    /// Where to aim the dry runs: an ordinary namespace, neither reserved nor exempt
    #[arg(short, long, default_value = "default")]
    namespace: String,
    /// The container image that they name. It is never pulled
    #[arg(long, default_value = "probe")]
    image: String,
}

pub struct Doctor {
    config: Config,
    client: Client,
    target: Target,
    runtime: Runtime,
}

impl Doctor {
    pub fn new(mut config: Config, target: Target) -> Result<Self> {
        // Above the 30 s for which the API server may wait for a webhook.
        (config.connect_timeout, config.read_timeout) =
            (Some(Duration::from_secs(10)), Some(Duration::from_secs(40)));
        Ok(Self { client: config.clone().try_into()?, config, target, runtime: Runtime::new()? })
    }

    /// A fresh installation takes a moment to be type-checked and enforced, so failures are tried again.
    pub async fn examine_until(&self, patience: Duration) -> Vec<Finding> {
        let deadline = Instant::now() + patience;
        loop {
            let findings = self.examine().await;
            if Instant::now() >= deadline
                || findings.iter().all(|finding| finding.status != Health::Failed)
            {
                return findings;
            }
            tokio::time::sleep(Duration::from_secs(1)).await;
        }
    }

    async fn examine(&self) -> Vec<Finding> {
        let mut examination = Examination::default();
        if let Err(error) = self.examine_native(&mut examination).await {
            examination.findings.push(Check::NativeApi.failed("ValidatingAdmissionPolicy", &error));
        }
        self.examine_webhooks(&mut examination).await;

        let Examination { mut findings, installed } = examination;
        if installed.is_empty() && findings.iter().all(|finding| finding.status != Health::Failed) {
            findings.push(Check::Installed.found(
                Health::Failed,
                "batchwarden",
                "none of its policies is installed",
            ));
        }
        findings.extend(installed.iter().filter_map(|policy| unmet_reliance(policy, &installed)));
        for policy in &installed {
            findings.push(match self.probe(policy).await {
                Ok((status, detail)) => Check::Decides.found(status, &policy.name, detail),
                Err(error) => Check::Decides.failed(&policy.name, &error),
            });
        }
        findings
    }
}

/// A warning, if `policy` enforces but the one that it relies on does not.
fn unmet_reliance(policy: &Installed, installed: &[Installed]) -> Option<Finding> {
    let metadata = builtin::find(&policy.module).ok()?.metadata().ok()?;
    let needed = metadata.annotation(annotation::RELIES_ON)?;
    let enforces = |other: &Installed| other.mode == Mode::Protect;
    let is_met = installed.iter().any(|other| other.module == needed && enforces(other));
    if is_met || !enforces(policy) {
        return None;
    }
    let or_else = metadata.annotation(annotation::RELIES_ON_OR_ELSE)?;
    let detail = format!("{needed} does not enforce, so {or_else}");
    Some(Check::Installed.found(Health::Warning, &policy.name, detail))
}
