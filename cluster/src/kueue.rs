//! The Kueue that runs in a cluster: its account and its configuration.

use harness::yaml::{self, Dialect};
use k8s_openapi::api::apps::v1::Deployment;
use k8s_openapi::api::core::v1::ConfigMap;
use kube::api::ListParams;
use kube::{Api, Client, ResourceExt};
use serde_json::Value;

use crate::error::Error;

/// Kueue's own manifests and its chart both give its Deployment these labels, and by default this name.
const LABELS: &str = "app.kubernetes.io/name=kueue,control-plane=controller-manager";
const NAME: &str = "metadata.name=kueue-controller-manager";

const CONFIGURATION_GROUP: &str = "config.kueue.x-k8s.io/";

/// What Kueue's Deployment says.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct DeployedKueue {
    /// Where it runs.
    pub namespace: String,
    /// The user that it acts as.
    pub account: String,
    /// Its `Configuration`. Empty if it has the defaults, and null if it reads a file that was not found.
    pub configuration: Value,
}

impl DeployedKueue {
    /// `None` if the cluster has no such Deployment.
    pub async fn find(client: &Client) -> Result<Option<Self>, Error> {
        let deployments = Api::<Deployment>::all(client.clone());
        for selector in [ListParams::default().labels(LABELS), ListParams::default().fields(NAME)] {
            if let Some(deployment) = deployments.list(&selector).await?.items.pop() {
                return Self::read(client, deployment).await.map(Some);
            }
        }
        Ok(None)
    }

    async fn read(client: &Client, deployment: Deployment) -> Result<Self, Error> {
        let namespace = deployment.namespace().unwrap_or_default();
        let pod = deployment.spec.and_then(|spec| spec.template.spec).unwrap_or_default();
        let account = pod.service_account_name.unwrap_or_else(|| "default".to_owned());
        let config_maps = Api::<ConfigMap>::namespaced(client.clone(), &namespace);
        let mut arguments =
            pod.containers.iter().flat_map(|container| container.args.iter().flatten());
        let reads_a_file = arguments.any(|argument| argument.starts_with("--config"));
        let defaults = (!reads_a_file).then(|| Value::Object(Default::default()));
        let mut configuration = None;
        for source in pod.volumes.into_iter().flatten().filter_map(|volume| volume.config_map) {
            let files = config_maps.get_opt(&source.name).await?.and_then(|found| found.data);
            configuration = configuration.or_else(|| files?.values().find_map(|it| parse(it)));
        }
        Ok(Self {
            account: format!("system:serviceaccount:{namespace}:{account}"),
            namespace,
            configuration: configuration.or(defaults).unwrap_or_default(),
        })
    }
}

fn parse(file: &str) -> Option<Value> {
    let document: Value = yaml::from_str(file, Dialect::Kubectl).ok()?;
    let is_kueues = document.get("apiVersion")?.as_str()?.starts_with(CONFIGURATION_GROUP);
    is_kueues.then_some(document)
}
