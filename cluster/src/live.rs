//! A module's lookups, answered by an API server.

use std::collections::HashMap;
use std::sync::{Arc, PoisonError, RwLock};
use std::time::Duration;

use harness::lookup::{Cluster, ListQuery, LookupError, Query};
use harness::review::GroupVersionKind;
use kube::api::ListParams;
use kube::{Client, Config};
use serde_json::Value;
use tokio::runtime::Handle;

use crate::error::Error;
use crate::resource::Resource;

/// Less than a policy's default time limit, so that the module is still there to name the cause.
const LOOKUP_TIMEOUT: Duration = Duration::from_millis(1500);

/// Its lookups block, so they must not be made on one of tokio's own workers.
pub struct LiveCluster {
    client: Client,
    tokio: Handle,
    /// By API version and kind. The grants bound its size.
    served: RwLock<HashMap<(String, String), Resource>>,
}

impl LiveCluster {
    /// Its requests will run on the tokio runtime that this is called in.
    pub fn new(config: Config) -> Result<Self, Error> {
        Ok(Self { client: config.try_into()?, tokio: Handle::current(), served: RwLock::default() })
    }

    async fn resource(&self, api_version: &str, kind: &str) -> Result<Resource, LookupError> {
        let key = (api_version.to_owned(), kind.to_owned());
        if let Some(known) = self.served.read().unwrap_or_else(PoisonError::into_inner).get(&key) {
            return Ok(known.clone());
        }
        let found =
            Resource::discover(&self.client, &GroupVersionKind::new(api_version, kind)).await;
        let found = found.map_err(failed)?.ok_or(LookupError::NotServed)?;
        self.served.write().unwrap_or_else(PoisonError::into_inner).insert(key, found.clone());
        Ok(found)
    }

    async fn fetch(&self, query: &Query) -> Result<Value, LookupError> {
        let Query { api_version, kind, name, namespace } = query;
        let resource = self.resource(api_version, kind).await?;
        let namespace = namespace.as_deref().filter(|_| resource.is_namespaced());
        if resource.is_namespaced() && namespace.is_none() {
            let cause = format!("a {kind} is namespaced, and no namespace was given");
            return Err(LookupError::Failed(cause));
        }
        let found = resource.get(&self.client, namespace, name).await.map_err(failed)?;
        found.ok_or(LookupError::Absent)
    }

    async fn fetch_all(&self, query: &ListQuery) -> Result<Vec<Arc<Value>>, LookupError> {
        let ListQuery { api_version, kind, namespace, label_selector, field_selector } = query;
        let resource = self.resource(api_version, kind).await?;
        if !resource.is_namespaced() && namespace.is_some() {
            return Err(LookupError::Failed(format!("a {kind} lies in no namespace")));
        }
        let selectors = ListParams {
            label_selector: label_selector.clone(),
            field_selector: field_selector.clone(),
            ..ListParams::default()
        };
        let objects = resource.list(&self.client, namespace.as_deref(), &selectors).await;
        Ok(objects.map_err(failed)?.into_iter().map(Arc::new).collect())
    }

    fn wait_for<T>(
        &self,
        lookup: impl Future<Output = Result<T, LookupError>>,
    ) -> Result<T, LookupError> {
        let answer =
            self.tokio.block_on(async { tokio::time::timeout(LOOKUP_TIMEOUT, lookup).await });
        answer
            .map_err(|_| LookupError::Failed("the API server did not answer in time".to_owned()))?
    }
}

fn failed(error: Error) -> LookupError {
    LookupError::Failed(error.to_string())
}

impl Cluster for LiveCluster {
    fn get(&self, query: &Query) -> Result<Value, LookupError> {
        self.wait_for(self.fetch(query))
    }

    fn list(&self, query: &ListQuery) -> Result<Vec<Arc<Value>>, LookupError> {
        self.wait_for(self.fetch_all(query))
    }
}
