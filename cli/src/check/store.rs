//! What a policy's lookups find.

use std::collections::HashMap;
use std::sync::Arc;

use harness::lookup::{Cluster, LookupError, Offline, Query};
use harness::review::GroupVersionKind;
use serde_json::Value;

use super::api_server::as_sent;
use super::kinds::{Identity, Kinds};
use super::manifest::Manifest;

/// Manifests as they are written, under whichever version of their API is asked for.
pub struct Store {
    manifests: HashMap<Identity, Arc<Manifest>>,
    kinds: Arc<Kinds>,
}

impl Store {
    /// Of two manifests for one object, the later counts.
    pub fn new<'a>(manifests: impl Iterator<Item = &'a Arc<Manifest>>, kinds: &Arc<Kinds>) -> Self {
        let named = manifests.filter_map(|found| Some((kinds.identify(found)?, found.clone())));
        Self { manifests: named.collect(), kinds: kinds.clone() }
    }
}

impl Cluster for Store {
    fn get(&self, query: &Query) -> Result<Value, LookupError> {
        let kind = GroupVersionKind::new(&query.api_version, &query.kind);
        let identity = self.kinds.identity(&kind, query.namespace.as_deref(), &query.name);
        let found = self.manifests.get(&identity).map(|manifest| as_sent(manifest, &self.kinds));
        match found.transpose().map_err(|error| LookupError::Failed(error.to_string()))? {
            Some(object) if query.kind != "Namespace" || !kind.group.is_empty() => Ok(object),
            // It knows what an API server makes of a Namespace, given or not.
            found => Offline::from_iter(found).get(query),
        }
    }
}

/// A cluster in which a controller's parent object has just been stored.
pub struct WithOwner {
    pub owner: Value,
    pub rest: Arc<dyn Cluster>,
}

impl Cluster for WithOwner {
    fn get(&self, query: &Query) -> Result<Value, LookupError> {
        let text = |pointer| self.owner.pointer(pointer).and_then(Value::as_str);
        let is_owner = text("/apiVersion") == Some(&query.api_version)
            && text("/kind") == Some(&query.kind)
            && text("/metadata/name") == Some(&query.name)
            && text("/metadata/namespace") == query.namespace.as_deref();
        if is_owner { Ok(self.owner.clone()) } else { self.rest.get(query) }
    }
}
