//! A module's lookups, answered by an API server or by a watch on it.

use std::collections::HashMap;
use std::sync::{Arc, OnceLock, PoisonError, RwLock};
use std::thread;
use std::time::{Duration, Instant};

use harness::lookup::{Cluster, ListFilter, ListQuery, LookupError, Query, SubjectAccessReview};
use harness::metadata::ResourceType;
use harness::review::GroupVersionKind;
use k8s_openapi::api::authorization::v1 as authorization;
use kube::api::{ListParams, PostParams};
use kube::{Api, Client, Config};
use serde_json::Value;
use tokio::runtime::Handle;

use crate::error::Error;
use crate::recent::Recent;
use crate::resource::Resource;
use crate::watch::{Watch, is_watched};

/// Less than a policy's default time limit, so that the module is still there to name the cause.
const LOOKUP_TIMEOUT: Duration = Duration::from_millis(1500);

/// A watch is taken to have all that was written this long before.
const WATCH_LAG: Duration = Duration::from_secs(1);

/// The answer only decides whether a message suggests a name, so it must not cost the message itself.
const ACCESS_TIMEOUT: Duration = Duration::from_millis(400);

/// As Kubewarden keeps them.
const ACCESS_LIFETIME: Duration = Duration::from_secs(5);

/// Its lookups block, so they must not be made on one of tokio's own workers.
pub struct LiveCluster {
    client: Client,
    tokio: Handle,
    /// By API version and kind. The grants bound its size.
    served: RwLock<HashMap<(String, String), Served>>,
    /// Of the watched kinds.
    reads: Recent<Query, Result<Value, LookupError>>,
    access: Recent<String, Result<bool, LookupError>>,
}

#[derive(Clone)]
struct Served {
    resource: Resource,
    /// Started by the first lookup that a cached answer would do for.
    watch: Arc<OnceLock<Watch>>,
}

impl LiveCluster {
    /// Its requests will run on the tokio runtime that this is called in.
    pub fn new(config: Config) -> Result<Self, Error> {
        let (served, reads, access) = Default::default();
        Ok(Self { client: config.try_into()?, tokio: Handle::current(), served, reads, access })
    }

    /// Starts the watches on those of `kinds` that get one, so that a first burst of calls need not ask the API server.
    pub async fn start_watches(&self, kinds: &[ResourceType]) {
        let mut started = Vec::new();
        for ResourceType { api_version, kind } in kinds {
            if is_watched(&GroupVersionKind::new(api_version, kind).group, kind)
                && !started.contains(&kind)
                && self.resource(api_version, kind).await.is_ok()
            {
                self.cached(api_version, kind, |_, _| Some(()));
                started.push(kind);
            }
        }
    }

    /// The object as it was at some moment after `since`, which is when a call arrived.
    pub fn get_since(&self, query: &Query, since: Instant) -> Result<Value, LookupError> {
        if self.in_watch(query).is_none() {
            return self.get(query);
        }
        let left = WATCH_LAG.saturating_sub(since.elapsed());
        if !left.is_zero() {
            let read =
                self.reads.get(query.clone(), since, || self.wait_for(left, self.fetch(query)));
            // A refusal stays a failure, so that `doctor` finds a missing grant.
            if read != Err(too_slow()) {
                return read;
            }
            thread::sleep(WATCH_LAG.saturating_sub(since.elapsed()));
        }
        self.get_cached(query).map(Arc::unwrap_or_clone)
    }

    /// The outer `None` means that the API server must be asked.
    fn in_watch(&self, query: &Query) -> Option<Option<Arc<Value>>> {
        self.cached(&query.api_version, &query.kind, |resource, watch| {
            let namespace = match resource.is_namespaced() {
                true => Some(query.namespace.as_deref()?),
                false => None,
            };
            watch.get(namespace, &query.name)
        })
    }

    fn known(&self, api_version: &str, kind: &str) -> Option<Served> {
        let served = self.served.read().unwrap_or_else(PoisonError::into_inner);
        served.get(&(api_version.to_owned(), kind.to_owned())).cloned()
    }

    async fn resource(&self, api_version: &str, kind: &str) -> Result<Resource, LookupError> {
        if let Some(known) = self.known(api_version, kind) {
            return Ok(known.resource);
        }
        let found =
            Resource::discover(&self.client, &GroupVersionKind::new(api_version, kind)).await;
        let resource = found.map_err(failed)?.ok_or(LookupError::NotServed)?;
        let mut served = self.served.write().unwrap_or_else(PoisonError::into_inner);
        let entry = served.entry((api_version.to_owned(), kind.to_owned()));
        Ok(entry.or_insert(Served { resource, watch: Arc::default() }).resource.clone())
    }

    /// What `read` finds in the watch on a kind, if the kind has one that is working.
    fn cached<T>(
        &self,
        api_version: &str,
        kind: &str,
        read: impl FnOnce(&Resource, &Watch) -> Option<T>,
    ) -> Option<T> {
        if !is_watched(&GroupVersionKind::new(api_version, kind).group, kind) {
            return None;
        }
        let Served { resource, watch } = self.known(api_version, kind)?;
        let start = || Watch::start(self.client.clone(), resource.clone(), &self.tokio);
        read(&resource, watch.get_or_init(start))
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
        let ListQuery { api_version, kind, namespace, label_selector, field_selector, .. } = query;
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

    async fn review_access(&self, question: &SubjectAccessReview) -> Result<bool, LookupError> {
        let review = authorization::SubjectAccessReview {
            spec: question.clone().into(),
            ..Default::default()
        };
        let reviews = Api::<authorization::SubjectAccessReview>::all(self.client.clone());
        let answer = reviews.create(&PostParams::default(), &review).await;
        let status = answer.map_err(|error| failed(error.into()))?.status;
        Ok(status.is_some_and(|status| status.allowed))
    }

    fn wait_for<T>(
        &self,
        limit: Duration,
        lookup: impl Future<Output = Result<T, LookupError>>,
    ) -> Result<T, LookupError> {
        let answer = self.tokio.block_on(async { tokio::time::timeout(limit, lookup).await });
        answer.map_err(|_| too_slow())?
    }
}

fn too_slow() -> LookupError {
    LookupError::Failed("the API server did not answer in time".to_owned())
}

fn failed(error: Error) -> LookupError {
    LookupError::Failed(error.to_string())
}

impl Cluster for LiveCluster {
    fn get(&self, query: &Query) -> Result<Value, LookupError> {
        self.wait_for(LOOKUP_TIMEOUT, self.fetch(query))
    }

    fn get_cached(&self, query: &Query) -> Result<Arc<Value>, LookupError> {
        match self.in_watch(query) {
            Some(found) => found.ok_or(LookupError::Absent),
            None => self.get(query).map(Arc::new),
        }
    }

    fn allows(&self, review: &SubjectAccessReview) -> Result<bool, LookupError> {
        let now = Instant::now();
        let since = now.checked_sub(ACCESS_LIFETIME).unwrap_or(now);
        self.access.get(format!("{review:?}"), since, || {
            self.wait_for(ACCESS_TIMEOUT, self.review_access(review))
        })
    }

    fn list(&self, query: &ListQuery) -> Result<Vec<Arc<Value>>, LookupError> {
        let cached = self.cached(&query.api_version, &query.kind, |resource, watch| {
            let is_sound = resource.is_namespaced() || query.namespace.is_none();
            watch.list(query.namespace.as_deref()).filter(|_| is_sound)
        });
        let Some(mut objects) = cached else {
            return self.wait_for(LOOKUP_TIMEOUT, self.fetch_all(query));
        };
        let filter = ListFilter::new(query)?;
        objects.retain(|object| filter.selects(object));
        Ok(objects)
    }
}
