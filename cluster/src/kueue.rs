//! The Kueue that runs in a cluster: its account and its configuration.

use std::collections::BTreeSet;

use harness::yaml::{self, Dialect};
use k8s_openapi::api::apps::v1::Deployment;
use k8s_openapi::api::core::v1::ConfigMap;
use k8s_openapi::api::rbac::v1::ClusterRoleBinding;
use kube::api::ListParams;
use kube::{Api, Client, ResourceExt};
use serde_json::Value;

use crate::error::Error;
use crate::webhooks;

/// Kueue's own manifests and its chart both give its Deployment these labels, and by default this name.
const LABELS: [(&str, &str); 2] =
    [("app.kubernetes.io/name", "kueue"), ("control-plane", "controller-manager")];
const NAME: &str = "kueue-controller-manager";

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
    ///
    /// A tenant can give a Deployment any name and labels, so it is looked for only where cluster-scoped objects say it is.
    pub async fn find(client: &Client) -> Result<Option<Self>, Error> {
        let mut namespaces = webhooks::KUEUE.namespaces(client).await?;
        if namespaces.is_empty() {
            namespaces = namespaces_of_bound_accounts(client).await?;
        }
        let mut candidates = Vec::new();
        for namespace in namespaces {
            let deployments = Api::<Deployment>::namespaced(client.clone(), &namespace);
            let deployments = deployments.list(&ListParams::default()).await?;
            candidates.extend(deployments.into_iter().filter(looks_like_kueue));
        }
        if candidates.len() > 1 {
            let name = |it: &Deployment| {
                format!("{}/{}", it.namespace().unwrap_or_default(), it.name_any())
            };
            return Err(Error::SeveralKueues(candidates.iter().map(name).collect()));
        }
        match candidates.pop() {
            Some(deployment) => Self::read(client, deployment).await.map(Some),
            None => Ok(None),
        }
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

/// Where the accounts live that have the role of Kueue's controller.
async fn namespaces_of_bound_accounts(client: &Client) -> Result<BTreeSet<String>, Error> {
    let bindings = Api::<ClusterRoleBinding>::all(client.clone());
    let mut namespaces = BTreeSet::new();
    for binding in bindings.list(&ListParams::default()).await? {
        let role = &binding.role_ref.name;
        if role.contains("kueue") && role.ends_with("-manager-role") {
            namespaces.extend(binding.subjects.into_iter().flatten().filter_map(|it| it.namespace));
        }
    }
    Ok(namespaces)
}

fn looks_like_kueue(deployment: &Deployment) -> bool {
    let has =
        |(key, value): &(&str, &str)| deployment.labels().get(*key).is_some_and(|it| it == value);
    deployment.name_any() == NAME || LABELS.iter().all(has)
}

fn parse(file: &str) -> Option<Value> {
    let document: Value = yaml::from_str(file, Dialect::Kubectl).ok()?;
    let is_kueues = document.get("apiVersion")?.as_str()?.starts_with(CONFIGURATION_GROUP);
    is_kueues.then_some(document)
}
