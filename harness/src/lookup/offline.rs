//! A cluster that is a fixed set of objects.

use std::collections::HashMap;
use std::sync::Arc;

use serde_json::{Value, json};

use super::cluster::{Cluster, ListQuery, LookupError, Query};
use super::selectors::ListFilter;

/// The API server keeps this label of a Namespace equal to its name.
pub const NAMESPACE_NAME_LABEL: &str = "kubernetes.io/metadata.name";

/// A fixed set of objects. Every Namespace exists, if need be with only its name label.
#[derive(Debug, Default)]
pub struct Offline {
    objects: HashMap<Query, Arc<Value>>,
}

impl Offline {
    /// Adds an object that has an `apiVersion`, a `kind` and a name, and passes over any other.
    pub fn add(&mut self, mut object: Value) {
        let text = |pointer| Some(object.pointer(pointer)?.as_str()?.to_owned());
        let (Some(api_version), Some(kind), Some(name)) =
            (text("/apiVersion"), text("/kind"), text("/metadata/name"))
        else {
            return;
        };
        let query = Query { api_version, kind, name, namespace: text("/metadata/namespace") };
        if is_for_namespace(&query) {
            json_patch::merge(&mut object, &bare_namespace(&query.name));
        }
        self.objects.insert(query, Arc::new(object));
    }
}

impl FromIterator<Value> for Offline {
    fn from_iter<I: IntoIterator<Item = Value>>(objects: I) -> Self {
        let mut cluster = Self::default();
        objects.into_iter().for_each(|object| cluster.add(object));
        cluster
    }
}

impl Cluster for Offline {
    fn get(&self, query: &Query) -> Result<Value, LookupError> {
        match self.objects.get(query) {
            Some(object) => Ok(Value::clone(object)),
            None if is_for_namespace(query) => Ok(bare_namespace(&query.name)),
            None => Err(LookupError::Absent),
        }
    }

    fn list(&self, query: &ListQuery) -> Result<Vec<Arc<Value>>, LookupError> {
        let filter = ListFilter::new(query)?;
        let mut found = Vec::new();
        for (stored, object) in &self.objects {
            let is_of_kind = stored.api_version == query.api_version && stored.kind == query.kind;
            if is_of_kind && filter.selects(object) {
                found.push((&stored.namespace, &stored.name, object));
            }
        }
        // So that a case always runs the same.
        found.sort_by_key(|(namespace, name, _)| (*namespace, *name));
        Ok(found.into_iter().map(|(.., object)| object.clone()).collect())
    }
}

fn is_for_namespace(query: &Query) -> bool {
    query.api_version == "v1" && query.kind == "Namespace"
}

/// A Namespace with no label but its name.
pub fn bare_namespace(name: &str) -> Value {
    let metadata = json!({"name": name, "labels": {NAMESPACE_NAME_LABEL: name}});
    json!({"apiVersion": "v1", "kind": "Namespace", "metadata": metadata})
}
