//! The cluster that `check --cluster` and `scan` read, and the settings that its Kueue implies.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result};
use cluster::{DeployedKueue, Snapshot};
use harness::PolicySpec;
use harness::declared::Declared;
use harness::lookup::LookupError;
use harness::registration::Registration;
use harness::review::GroupVersionKind;

const KUEUE_VERSIONS: [&str; 2] = ["kueue.x-k8s.io/v1beta2", "kueue.x-k8s.io/v1beta1"];

#[derive(clap::Args)]
#[command(next_help_heading = "Cluster")]
pub struct ClusterArgs {
    /// [default: as kubectl finds it]
    #[arg(long, value_name = "FILE")]
    pub kubeconfig: Option<PathBuf>,
    /// The kubeconfig's context to use
    #[arg(long, value_name = "NAME")]
    pub kube_context: Option<String>,
}

impl ClusterArgs {
    pub fn connect(self) -> Result<Arc<Snapshot>> {
        Ok(Arc::new(Snapshot::connect(self.kubeconfig.as_deref(), self.kube_context)?))
    }
}

/// Gives the policies the settings of the cluster's Kueue. Returns a note if there are none to be had.
pub fn follow_kueue(policies: &mut [PolicySpec], cluster: &Snapshot) -> Result<Option<String>> {
    let answer = |version| cluster.resource(&GroupVersionKind::new(version, "ClusterQueue"));
    if KUEUE_VERSIONS.into_iter().all(|it| matches!(answer(it), Err(LookupError::NotServed))) {
        return Ok(Some("the cluster's queues, since it has no Kueue".to_owned()));
    }
    let cause = match cluster.kueue() {
        Ok(Some(kueue)) => {
            policies.iter_mut().try_for_each(|policy| follow(policy, &kueue))?;
            return Ok(None);
        }
        Ok(None) => "its Deployment was not found".to_owned(),
        Err(error @ cluster::Error::SeveralKueues(_)) => return Err(error.into()),
        Err(error) => error.explain(),
    };
    Ok(Some(format!("Kueue's configuration, so its defaults are assumed: {cause}")))
}

fn follow(policy: &mut PolicySpec, kueue: &DeployedKueue) -> Result<()> {
    let PolicySpec { id, metadata, config, registration, .. } = policy;
    config
        .settings
        .extend(kueue.settings_for(&Declared::by(metadata)?, &metadata.settings_schema()?));
    let own = Registration::for_module(metadata, &config.settings);
    let own = own.with_context(|| format!("policy {id}, with Kueue's configuration"))?;
    registration.namespace_selector = own.namespace_selector;
    Ok(())
}
