//! What a policy's lookups find: the input, over the live cluster if there is one.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use cluster::Snapshot;
use harness::lookup::{Cluster, ListFilter, ListQuery, LookupError, Offline, Query};
use harness::review::GroupVersionKind;
use serde_json::{Value, json};

use super::definitions::{Definitions, Overlay};
use crate::kinds::discovery::{Identity, Kinds};
use crate::sources::input::Input;
use crate::sources::manifest::Manifest;

/// Manifests as they are written, under whichever version of their API is asked for.
pub struct Store {
    definitions: BTreeMap<Identity, Definitions>,
    kinds: Arc<Kinds>,
    live: Option<Arc<Snapshot>>,
}

/// The store as one overlay has it.
pub struct View {
    store: Arc<Store>,
    overlay: Overlay,
    /// The overlays that define something that was looked up in another way.
    rivals: Mutex<BTreeSet<Overlay>>,
    met_unfinished: AtomicBool,
}

impl Store {
    /// What a later input defines replaces what the earlier ones do.
    pub fn new(inputs: &[&Input], kinds: &Arc<Kinds>, live: Option<&Arc<Snapshot>>) -> Arc<Self> {
        let mut definitions: BTreeMap<Identity, Definitions> = BTreeMap::new();
        for input in inputs {
            let mut own: BTreeMap<Identity, Vec<_>> = BTreeMap::new();
            for manifest in input.manifests() {
                let Some(identity) = kinds.identify(manifest) else { continue };
                own.entry(identity).or_default().push(manifest.clone());
            }
            for (identity, manifests) in own {
                definitions.entry(identity).or_default().replace(manifests);
            }
        }
        Arc::new(Self { definitions, kinds: kinds.clone(), live: live.cloned() })
    }

    pub fn view(self: &Arc<Self>, overlay: Overlay) -> Arc<View> {
        Arc::new(View {
            store: self.clone(),
            overlay,
            rivals: Mutex::default(),
            met_unfinished: false.into(),
        })
    }

    pub fn is_patched(&self, manifest: &Manifest) -> bool {
        let definitions = || self.definitions.get(&self.kinds.identify(manifest)?);
        manifest.provenance.treatment.is_rewritten
            || (manifest.provenance.was_found && definitions().is_some_and(Definitions::have_patch))
    }

    /// Why a live cluster would take no new object in this namespace: the HTTP status, and the message.
    pub fn namespace_refusal(&self, name: &str) -> Option<(u16, String)> {
        let (live, kind) = (self.live.as_ref()?, GroupVersionKind::new("v1", "Namespace"));
        let (api_version, namespace) = (kind.api_version(), None);
        let query =
            Query { api_version, kind: kind.kind.clone(), name: name.to_owned(), namespace };
        match live.get_cached(&query) {
            Ok(found) => found
                .pointer("/metadata/deletionTimestamp")
                .map(|_| (403, format!("the namespace {name:?} is being deleted"))),
            Err(LookupError::Absent) => {
                let is_given =
                    self.definitions.contains_key(&self.kinds.identity(&kind, None, name));
                (!is_given).then(|| (404, format!("namespaces {name:?} not found")))
            }
            Err(_) => None,
        }
    }
}

impl View {
    /// `None` if it is not even known in which ways something that was looked up may be defined.
    pub fn rivals(&self) -> Option<BTreeSet<Overlay>> {
        let rivals = self.rivals.lock().unwrap_or_else(PoisonError::into_inner);
        (!self.met_unfinished.load(Ordering::Relaxed)).then(|| rivals.clone())
    }

    fn choose(&self, definitions: &Definitions) -> Result<Arc<Value>, LookupError> {
        self.met_unfinished.fetch_or(definitions.are_unfinished(), Ordering::Relaxed);
        if definitions.differ() {
            let mut rivals = self.rivals.lock().unwrap_or_else(PoisonError::into_inner);
            rivals.extend(definitions.overlays());
        }
        definitions.in_overlay(&self.overlay, &self.store.kinds).map_err(LookupError::Failed)
    }

    fn find(&self, query: &Query, kind: &GroupVersionKind) -> Result<Arc<Value>, LookupError> {
        let Store { definitions, kinds, live } = &*self.store;
        let given = definitions.get(&kinds.identity(kind, query.namespace.as_deref(), &query.name));
        let stored = live.as_ref().map(|live| live.get_cached(query));
        match (given.map(|definitions| self.choose(definitions)).transpose()?, stored) {
            (Some(given), Some(Ok(stored))) => Ok(applied(&given, &stored)),
            (Some(given), _) => Ok(given),
            (None, stored) => stored.unwrap_or(Err(LookupError::Absent)),
        }
    }

    /// The objects of the input, whatever their labels.
    fn given(&self, query: &ListQuery) -> impl Iterator<Item = (&Identity, &Definitions)> {
        let GroupVersionKind { group, kind, .. } =
            GroupVersionKind::new(&query.api_version, &query.kind);
        let first =
            Identity { group, kind, namespace: query.namespace.clone(), name: String::new() };
        self.store.definitions.range(first.clone()..).take_while(move |(identity, _)| {
            let is_in_namespace =
                first.namespace.is_none() || identity.namespace == first.namespace;
            identity.group == first.group && identity.kind == first.kind && is_in_namespace
        })
    }
}

/// Applying a manifest leaves the labels and the status that others gave the object.
fn applied(given: &Value, stored: &Value) -> Arc<Value> {
    let mut object = json!({"metadata": {"labels": stored.pointer("/metadata/labels")}, "status": stored.get("status")});
    json_patch::merge(&mut object, given);
    Arc::new(object)
}

impl Cluster for View {
    fn get(&self, query: &Query) -> Result<Value, LookupError> {
        self.get_cached(query).map(Arc::unwrap_or_clone)
    }

    fn get_cached(&self, query: &Query) -> Result<Arc<Value>, LookupError> {
        let kind = GroupVersionKind::new(&query.api_version, &query.kind);
        let found = self.find(query, &kind);
        if !is_namespace(&kind) {
            return found;
        }
        // It knows what an API server makes of a Namespace, given or not.
        Offline::from_iter(found.map(Arc::unwrap_or_clone)).get_cached(query)
    }

    fn is_partial(&self) -> bool {
        self.store.live.is_none()
    }

    fn is_read_by_command(&self) -> bool {
        true
    }

    fn list(&self, query: &ListQuery) -> Result<Vec<Arc<Value>>, LookupError> {
        let kind = GroupVersionKind::new(&query.api_version, &query.kind);
        let mut objects = Vec::new();
        let filter = ListFilter::new(query)?;
        for (Identity { namespace, name, .. }, definitions) in self.given(query) {
            let object = match self.store.live.is_some() || is_namespace(&kind) {
                true => self.get_cached(&Query {
                    api_version: query.api_version.clone(),
                    kind: query.kind.clone(),
                    name: name.clone(),
                    namespace: namespace.clone(),
                }),
                false => self.choose(definitions),
            };
            objects.extend(Some(object?).filter(|object| filter.selects(object)));
            if Some(objects.len()) == query.limit {
                return Ok(objects);
            }
        }
        let stored = match self.store.live.as_ref().map(|live| live.list(query)) {
            Some(Err(LookupError::NotServed)) if self.store.kinds.has_crd(&kind) => Vec::new(),
            stored => stored.transpose()?.unwrap_or_default(),
        };
        objects.extend(stored.into_iter().filter(|object| {
            let text = |pointer| object.pointer(pointer).and_then(Value::as_str);
            let (namespace, name) = (text("/metadata/namespace"), text("/metadata/name"));
            let identity = self.store.kinds.identity(&kind, namespace, name.unwrap_or_default());
            !self.store.definitions.contains_key(&identity)
        }));
        Ok(objects)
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

impl WithOwner {
    fn is_owner(&self, query: &Query) -> bool {
        let text = |pointer| self.owner.pointer(pointer).and_then(Value::as_str);
        text("/kind") == Some(&query.kind)
            && text("/apiVersion") == Some(&query.api_version)
            && text("/metadata/name") == Some(&query.name)
            && text("/metadata/namespace") == query.namespace.as_deref()
    }
}

impl Cluster for WithOwner {
    fn get(&self, query: &Query) -> Result<Value, LookupError> {
        if self.is_owner(query) { Ok(self.owner.clone()) } else { self.rest.get(query) }
    }

    fn get_cached(&self, query: &Query) -> Result<Arc<Value>, LookupError> {
        match self.is_owner(query) {
            true => Ok(Arc::new(self.owner.clone())),
            false => self.rest.get_cached(query),
        }
    }

    fn is_partial(&self) -> bool {
        self.rest.is_partial()
    }

    fn is_read_by_command(&self) -> bool {
        self.rest.is_read_by_command()
    }

    fn list(&self, query: &ListQuery) -> Result<Vec<Arc<Value>>, LookupError> {
        self.rest.list(query)
    }
}
