//! A live cluster: how to reach it, and the lookups that it answers.

use std::collections::HashMap;
use std::path::Path;
use std::sync::{PoisonError, RwLock};
use std::time::Duration;

use anyhow::{Context, Result};
use harness::lookup::{Cluster, LookupError, Query};
use k8s_openapi::apimachinery::pkg::apis::meta::v1::{APIResource, APIResourceList};
use kube::config::{KubeConfigOptions, Kubeconfig};
use kube::{Client, Config};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use serde::de::DeserializeOwned;
use serde_json::Value;
use tokio::runtime::Handle;

/// Less than a policy's default time limit, so that the module is still there to name the cause.
const LOOKUP_TIMEOUT: Duration = Duration::from_millis(1500);

pub async fn config_from_file(file: &Path, options: &KubeConfigOptions) -> Result<Config> {
    let config =
        async { Config::from_custom_kubeconfig(Kubeconfig::read_from(file)?, options).await };
    config.await.with_context(|| file.display().to_string())
}

/// The named cluster, or the one that this Pod runs in. The user's own kubeconfig is never picked up.
pub async fn for_lookups(kubeconfig: Option<&Path>) -> Result<Option<LiveCluster>> {
    let config = match kubeconfig {
        Some(file) => config_from_file(file, &KubeConfigOptions::default()).await?,
        None if std::env::var_os("KUBERNETES_SERVICE_HOST").is_some() => Config::incluster()
            .context("this looks like a Pod, but its service account cannot be read")?,
        None => return Ok(None),
    };
    tracing::info!("lookups go to {}", config.cluster_url);
    Ok(Some(LiveCluster {
        client: config.try_into()?,
        tokio: Handle::current(),
        served: RwLock::default(),
    }))
}

/// `None` for a 404.
pub async fn get<T: DeserializeOwned>(client: &Client, path: &str) -> kube::Result<Option<T>> {
    let request = hyper::Request::get(path).body(Vec::new()).map_err(kube::Error::HttpError)?;
    match client.request(request).await {
        Err(kube::Error::Api(status)) if status.code == 404 => Ok(None),
        other => other.map(Some),
    }
}

pub fn collection_path(api_version: &str, resource: &str, namespace: Option<&str>) -> String {
    let scope = namespace
        .map(|namespace| format!("/namespaces/{}", segment(namespace)))
        .unwrap_or_default();
    format!("{}{scope}/{resource}", api_path(api_version))
}

fn segment(name: &str) -> impl std::fmt::Display {
    utf8_percent_encode(name, NON_ALPHANUMERIC)
}

fn api_path(api_version: &str) -> String {
    if api_version == "v1" { "/api/v1".to_owned() } else { format!("/apis/{api_version}") }
}

/// Asks about one API version only, so a broken API elsewhere does not matter.
pub async fn discover(
    client: &Client,
    api_version: &str,
    kind: &str,
) -> kube::Result<Option<APIResource>> {
    let list: Option<APIResourceList> = get(client, &api_path(api_version)).await?;
    let mut resources = list.unwrap_or_default().resources.into_iter();
    Ok(resources.find(|resource| resource.kind == kind && !resource.name.contains('/')))
}

pub struct LiveCluster {
    client: Client,
    tokio: Handle,
    /// By API version and kind. The grants bound its size; objects are never cached.
    served: RwLock<HashMap<(String, String), APIResource>>,
}

impl LiveCluster {
    async fn resource(&self, query: &Query) -> Result<APIResource, LookupError> {
        let key = (query.api_version.clone(), query.kind.clone());
        if let Some(known) = self.served.read().unwrap_or_else(PoisonError::into_inner).get(&key) {
            return Ok(known.clone());
        }
        let found = discover(&self.client, &key.0, &key.1)
            .await
            .map_err(failed)?
            .ok_or(LookupError::NotServed)?;
        self.served.write().unwrap_or_else(PoisonError::into_inner).insert(key, found.clone());
        Ok(found)
    }

    async fn fetch(&self, query: &Query) -> Result<Value, LookupError> {
        let resource = self.resource(query).await?;
        let namespace = query.namespace.as_deref().filter(|_| resource.namespaced);
        if resource.namespaced && namespace.is_none() {
            return Err(LookupError::Failed(format!(
                "a {} is namespaced, and no namespace was given",
                query.kind
            )));
        }
        // Such a name would be another step of the path, or none, and names no object.
        if namespace
            .into_iter()
            .chain([&*query.name])
            .any(|name| matches!(name, "" | "." | "..") || name.contains('/'))
        {
            return Err(LookupError::Absent);
        }
        let path = format!(
            "{}/{}",
            collection_path(&query.api_version, &resource.name, namespace),
            segment(&query.name)
        );
        get(&self.client, &path).await.map_err(failed)?.ok_or(LookupError::Absent)
    }
}

fn failed(error: kube::Error) -> LookupError {
    LookupError::Failed(error.to_string())
}

impl Cluster for LiveCluster {
    fn get(&self, query: &Query) -> Result<Value, LookupError> {
        let fetched = self
            .tokio
            .block_on(async { tokio::time::timeout(LOOKUP_TIMEOUT, self.fetch(query)).await });
        fetched.unwrap_or_else(|_| {
            Err(LookupError::Failed("the API server did not answer in time".to_owned()))
        })
    }
}
