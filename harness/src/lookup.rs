//! A module's calls to its host: Kubewarden's two allow lists, its error texts, and what answers a lookup.

use std::collections::HashMap;
use std::sync::Arc;

use serde::Deserialize;
use serde_json::{Value, json};

use crate::metadata::ResourceType;
use crate::registration::NAMESPACE_NAME_LABEL;

pub const GET_RESOURCE: &str = "kubernetes/get_resource";

/// One object, by name.
#[derive(Clone, Debug, Deserialize, PartialEq, Eq, Hash)]
pub struct Query {
    pub api_version: String,
    pub kind: String,
    pub name: String,
    pub namespace: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LookupError {
    Absent,
    NotServed,
    /// The Kubernetes client's own text.
    Failed(String),
}

/// Where lookups are answered.
pub trait Cluster: Send + Sync {
    fn get(&self, query: &Query) -> Result<Value, LookupError>;
}

/// A fixed set of objects. Every Namespace exists, if need be with only its name label.
#[derive(Debug, Default)]
pub struct Offline {
    objects: HashMap<Query, Value>,
}

impl Offline {
    /// Adds an object that has an `apiVersion`, a `kind` and a name, and passes over any other.
    pub fn add(&mut self, object: Value) {
        let text = |pointer| Some(object.pointer(pointer)?.as_str()?.to_owned());
        if let (Some(api_version), Some(kind), Some(name)) =
            (text("/apiVersion"), text("/kind"), text("/metadata/name"))
        {
            self.objects.insert(
                Query { api_version, kind, name, namespace: text("/metadata/namespace") },
                object,
            );
        }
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
        let found = self.objects.get(query).cloned();
        if (&*query.api_version, &*query.kind) != ("v1", "Namespace") {
            return found.ok_or(LookupError::Absent);
        }
        let mut namespace =
            found.unwrap_or_else(|| json!({"apiVersion": "v1", "kind": "Namespace"}));
        let name = &query.name;
        json_patch::merge(
            &mut namespace,
            &json!({"metadata": {"name": name, "labels": {NAMESPACE_NAME_LABEL: name}}}),
        );
        Ok(namespace)
    }
}

/// What a deployment lets a policy ask. By default, nothing.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Grants {
    /// Patterns such as `kubernetes/get_resource`, `kubernetes/*` and `*`.
    pub host_capabilities: Vec<String>,
    pub context_aware_resources: Vec<ResourceType>,
}

impl Grants {
    fn allow_capability(&self, capability: &str) -> bool {
        let matches = |pattern: &String| {
            pattern.strip_suffix('*').is_some_and(|prefix| capability.starts_with(prefix))
        };
        self.host_capabilities.iter().any(|pattern| pattern == capability || matches(pattern))
    }
}

/// The host, as one call of one policy sees it.
#[derive(Clone)]
pub struct Host {
    pub grants: Arc<Grants>,
    pub cluster: Arc<dyn Cluster>,
}

impl Default for Host {
    fn default() -> Self {
        Self { grants: Arc::default(), cluster: Arc::new(Offline::default()) }
    }
}

impl Host {
    /// Errors are plain text, worded as Kubewarden words them, since modules match on that.
    pub(crate) fn call(&self, capability: &str, payload: &[u8]) -> Result<Vec<u8>, String> {
        let violation = |what| {
            format!(
                "Policy has not been granted access to {what}. The violation has been reported."
            )
        };
        if capability == "tracing/log" {
            return Ok(Vec::new());
        }
        if !self.grants.allow_capability(capability) {
            return Err(violation(format!("the '{capability}' host capability")));
        }
        if capability != GET_RESOURCE {
            return Err(format!("batchwarden answers {GET_RESOURCE} only, not {capability}"));
        }
        let query: Query = serde_json::from_slice(payload).map_err(|error| error.to_string())?;
        let Query { api_version, kind, name, namespace } = &query;
        let mut granted = self.grants.context_aware_resources.iter();
        if !granted.any(|granted| granted.api_version == *api_version && granted.kind == *kind) {
            return Err(violation(format!("Kubernetes {api_version}/{kind} resources")));
        }
        let cause = match self.cluster.get(&query) {
            Ok(object) => return Ok(object.to_string().into_bytes()),
            Err(LookupError::Absent) => {
                format!(
                    "Cannot find {api_version}/{kind} named '{name}' inside of namespace '{namespace:?}'"
                )
            }
            Err(LookupError::NotServed) => format!("Cannot find resource {api_version}/{kind}"),
            Err(LookupError::Failed(cause)) => cause,
        };
        Err(format!("Callback evaluation failure: {cause}"))
    }
}
