//! What a policy's lookups find.

use std::collections::BTreeMap;
use std::sync::Arc;

use harness::lookup::{Cluster, ListFilter, ListQuery, LookupError, Offline, Query};
use harness::review::GroupVersionKind;
use serde_json::Value;

use crate::kinds::discovery::{Identity, Kinds};
use crate::sources::manifest::Manifest;

/// Manifests as they are written, under whichever version of their API is asked for.
pub struct Store {
    manifests: BTreeMap<Identity, Arc<Manifest>>,
    kinds: Arc<Kinds>,
}

impl Store {
    /// Of two manifests for one object, the later counts.
    pub fn new<'a>(manifests: impl Iterator<Item = &'a Arc<Manifest>>, kinds: &Arc<Kinds>) -> Self {
        let named = manifests.filter_map(|found| Some((kinds.identify(found)?, found.clone())));
        Self { manifests: named.collect(), kinds: kinds.clone() }
    }

    fn object(&self, manifest: &Manifest) -> Result<Value, LookupError> {
        self.kinds.as_sent(manifest).map_err(|error| LookupError::Failed(error.to_string()))
    }
}

impl Cluster for Store {
    fn get(&self, query: &Query) -> Result<Value, LookupError> {
        let kind = GroupVersionKind::new(&query.api_version, &query.kind);
        let identity = self.kinds.identity(&kind, query.namespace.as_deref(), &query.name);
        let found = self.manifests.get(&identity).map(|manifest| self.object(manifest));
        match found.transpose()? {
            Some(object) if !is_namespace(&kind) => Ok(object),
            // It knows what an API server makes of a Namespace, given or not.
            found => Offline::from_iter(found).get(query),
        }
    }

    fn is_partial(&self) -> bool {
        true
    }

    fn list(&self, query: &ListQuery) -> Result<Vec<Arc<Value>>, LookupError> {
        let wanted = GroupVersionKind::new(&query.api_version, &query.kind);
        let first = Identity {
            group: wanted.group.clone(),
            kind: wanted.kind.clone(),
            namespace: query.namespace.clone(),
            name: String::new(),
        };
        let is_in_range = |identity: &Identity| {
            let is_in_namespace =
                query.namespace.is_none() || identity.namespace == query.namespace;
            identity.group == wanted.group && identity.kind == wanted.kind && is_in_namespace
        };
        let manifests = self.manifests.range(first..).take_while(|(at, _)| is_in_range(at));
        let objects = manifests.map(|(_, manifest)| self.object(manifest));
        if is_namespace(&wanted) {
            return objects.collect::<Result<Offline, _>>()?.list(query);
        }
        let filter = ListFilter::new(query)?;
        let selected =
            objects.filter(|object| object.as_ref().map_or(true, |it| filter.selects(it)));
        selected
            .take(query.limit.unwrap_or(usize::MAX))
            .map(|object| object.map(Arc::new))
            .collect()
    }
}

fn is_namespace(kind: &GroupVersionKind) -> bool {
    kind.group.is_empty() && kind.kind == "Namespace"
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

    fn is_partial(&self) -> bool {
        self.rest.is_partial()
    }

    fn list(&self, query: &ListQuery) -> Result<Vec<Arc<Value>>, LookupError> {
        self.rest.list(query)
    }
}
