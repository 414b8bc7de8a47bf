//! What a cluster's discovery would tell: each kind's scope and resource name.

use std::collections::HashMap;
use std::sync::Arc;

use anyhow::Result;
use harness::review::{GroupVersionKind, GroupVersionResource};
use serde_json::{Value, json};

use super::known;
use crate::sources::manifest::Manifest;

/// What makes two objects the same one. The version is no part of it.
#[derive(PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Identity {
    pub group: String,
    pub kind: String,
    pub namespace: Option<String>,
    pub name: String,
}

pub struct Kinds {
    /// By group and kind.
    defined: HashMap<(String, String), Definition>,
    default_namespace: String,
}

struct Definition {
    plural: String,
    is_cluster_scoped: bool,
}

impl Kinds {
    pub fn new<'a>(
        manifests: impl Iterator<Item = &'a Arc<Manifest>>,
        default_namespace: &str,
    ) -> Self {
        let crds = manifests.filter(|manifest| manifest.kind.kind == "CustomResourceDefinition");
        let defined = crds.filter_map(|crd| {
            let crd = crd.object().ok()?;
            let text = |pointer| Some(crd.pointer(pointer)?.as_str()?.to_owned());
            let definition = Definition {
                plural: text("/spec/names/plural")?,
                is_cluster_scoped: text("/spec/scope")? == "Cluster",
            };
            Some(((text("/spec/group")?, text("/spec/names/kind")?), definition))
        });
        Self { defined: defined.collect(), default_namespace: default_namespace.to_owned() }
    }

    fn definition(&self, kind: &GroupVersionKind) -> Option<&Definition> {
        self.defined.get(&(kind.group.clone(), kind.kind.clone()))
    }

    pub fn resource(&self, kind: &GroupVersionKind) -> GroupVersionResource {
        let mut resource = kind.conventional_resource();
        if let Some(definition) = self.definition(kind) {
            resource.resource.clone_from(&definition.plural);
        }
        resource
    }

    /// Where an object lands that names the namespace `given`.
    pub fn namespace<'a>(
        &'a self,
        kind: &GroupVersionKind,
        given: Option<&'a str>,
    ) -> Option<&'a str> {
        let is_cluster_scoped = match self.definition(kind) {
            Some(definition) => definition.is_cluster_scoped,
            None => known::is_cluster_scoped(kind),
        };
        (!is_cluster_scoped).then(|| given.unwrap_or(&self.default_namespace))
    }

    pub fn identity(
        &self,
        kind: &GroupVersionKind,
        namespace: Option<&str>,
        name: &str,
    ) -> Identity {
        Identity {
            group: kind.group.clone(),
            kind: kind.kind.clone(),
            namespace: self.namespace(kind, namespace).map(Into::into),
            name: name.to_owned(),
        }
    }

    /// The manifest in the namespace that kubectl would send it to.
    pub fn as_sent(&self, manifest: &Manifest) -> Result<Value> {
        let namespace = self.namespace(&manifest.kind, manifest.namespace.as_deref());
        let mut object = manifest.object()?;
        let metadata = json!({"namespace": namespace, "name": manifest.name});
        json_patch::merge(&mut object, &json!({"metadata": metadata}));
        Ok(object)
    }

    /// `None` with a `generateName`, which makes a new object each time.
    pub fn identify(&self, manifest: &Manifest) -> Option<Identity> {
        let Manifest { kind, namespace, name, .. } = manifest;
        Some(self.identity(kind, namespace.as_deref(), name.as_deref()?))
    }
}
