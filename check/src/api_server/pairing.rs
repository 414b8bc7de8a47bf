//! Finds a manifest's earlier version, and makes an update of the two.

use std::collections::HashMap;
use std::sync::Arc;

use anyhow::{Result, bail};
use cluster::Snapshot;
use harness::lookup::{Cluster, Query};
use harness::review::Operation;
use serde_json::{Value, json};

use super::merge;
use super::stages::ApiServer;
use super::stored::{self, LAST_APPLIED};
use crate::kinds::discovery::{Identity, Kinds};
use crate::live;
use crate::options::Options;
use crate::sources::manifest::Manifest;

/// What `--old` and a live cluster hold.
pub struct Earlier {
    /// An object's first manifest, and another that contradicts it.
    manifests: HashMap<Identity, (Arc<Manifest>, Option<Arc<Manifest>>)>,
    /// What lookups found when these were applied.
    cluster: Arc<dyn Cluster>,
    live: Option<Arc<Snapshot>>,
}

/// The objects of one request.
#[derive(Default)]
pub struct Change {
    pub object: Value,
    pub old: Option<Value>,
    pub caveat: Option<String>,
    /// Whether `old` was read from a live cluster.
    pub is_of_stored_object: bool,
    /// For an update of plain manifests, both as they are written.
    manifests: Option<[Value; 2]>,
}

impl Change {
    /// Whether the flag at `pointer` is true in the old object, though neither manifest says so.
    pub fn only_a_mutator_set(&self, pointer: &str) -> bool {
        let is_set = |object: &Value| object.pointer(pointer) == Some(&Value::Bool(true));
        let (Some(old), Some(manifests)) = (&self.old, &self.manifests) else { return false };
        is_set(old) && !manifests.iter().any(is_set)
    }
}

impl Earlier {
    pub fn new<'a>(
        old: impl Iterator<Item = &'a Arc<Manifest>>,
        kinds: &Kinds,
        cluster: Arc<dyn Cluster>,
    ) -> Self {
        let mut manifests = HashMap::new();
        for (identity, manifest) in old.filter_map(|old| Some((kinds.identify(old)?, old))) {
            let (first, rival) = manifests.entry(identity).or_insert((manifest.clone(), None));
            if !first.same_as(manifest) {
                *rival = Some(manifest.clone());
            }
        }
        Self { manifests, cluster, live: None }
    }

    /// From now on, an object is new unless this cluster has it.
    pub fn read_stored<'a>(
        &mut self,
        new: impl Iterator<Item = &'a Arc<Manifest>>,
        server: &ApiServer<'_>,
        live: &Arc<Snapshot>,
    ) {
        live.prefetch(&new.filter_map(|manifest| stored_as(manifest, server)).collect::<Vec<_>>());
        self.live = Some(live.clone());
    }

    fn version_of(&self, manifest: &Manifest, kinds: &Kinds) -> Result<Option<&Manifest>> {
        match kinds.identify(manifest).and_then(|identity| self.manifests.get(&identity)) {
            None => Ok(None),
            Some((first, Some(rival))) => {
                bail!(
                    "--old has two versions of this object, at {} and {}",
                    first.place,
                    rival.place
                )
            }
            Some((old, None)) if old.is_dump != manifest.is_dump => {
                let (dump, plain) =
                    if old.is_dump { (&**old, manifest) } else { (manifest, &**old) };
                bail!(
                    "{} is a dump from a cluster and {} is a plain manifest, so the server's defaults \
                     would look like edits; compare two manifests or two dumps",
                    dump.place,
                    plain.place
                )
            }
            Some((old, None)) => Ok(Some(old)),
        }
    }

    /// The request that applying `manifest` makes.
    pub fn change(
        &self,
        manifest: &Manifest,
        sent: Value,
        server: &ApiServer<'_>,
        options: &Options,
    ) -> Result<Change> {
        let recorded = |manifest: &Manifest, mut object| {
            if options.client_side_apply && !manifest.is_dump {
                record_last_applied(&mut object);
            }
            object
        };
        let new = recorded(manifest, sent);
        let earlier = self.version_of(manifest, server.kinds)?;
        let written =
            earlier.map(|earlier| anyhow::Ok(recorded(earlier, server.kinds.as_sent(earlier)?)));
        let written = written.transpose()?;
        if let Some(live) = &self.live {
            let old = stored_as(manifest, server).and_then(|query| live.get(&query).ok());
            let object = match &old {
                Some(old) => stored::apply(old, written.or_else(|| stored::last_applied(old)), new),
                None => new,
            };
            return Ok(Change {
                object,
                is_of_stored_object: old.is_some(),
                old,
                ..Change::default()
            });
        }
        let (Some(earlier), Some(written)) = (earlier, written) else {
            return Ok(Change { object: new, ..Change::default() });
        };
        let mut manifests = None;
        let (object, mut old) = if manifest.is_dump {
            (with_managed_fields_of(&written, new), written)
        } else {
            let old_user = options.old_user.as_ref().unwrap_or(&options.user);
            let live = server.assume_created(written.clone(), old_user, &self.cluster)?;
            let mut object = merge::apply(&live, &written, &new);
            // Only the status subresource writes it.
            object.as_object_mut().map(|members| members.shift_remove("status"));
            manifests = Some([written, new]);
            (object, live)
        };
        let caveat = (earlier.kind != manifest.kind).then(|| {
            json_patch::merge(&mut old, &json!({"apiVersion": manifest.kind.api_version()}));
            format!(
                "the old object is {} and is not converted, so a renamed field looks like an edit",
                earlier.kind.api_version()
            )
        });
        Ok(Change { object, old: Some(old), caveat, manifests, is_of_stored_object: false })
    }
}

/// `None` for an object whose update no policy judges, so that a check need not be allowed to read Secrets.
fn stored_as(manifest: &Manifest, server: &ApiServer<'_>) -> Option<Query> {
    let resource = server.kinds.resource(&manifest.kind);
    let is_judged =
        [Operation::Create, Operation::Update].map(|it| server.chain.covers(&resource, it));
    let identity = server.kinds.identify(manifest).filter(|_| is_judged.contains(&true))?;
    Some(live::query(&manifest.kind, identity))
}

/// An API server keeps them unless the request has its own, and `kubectl get` leaves them out.
fn with_managed_fields_of(old: &Value, mut new: Value) -> Value {
    let [stored, sent] =
        [old, &new].map(|object| object.pointer("/metadata/managedFields").cloned());
    let kept = if stored.is_some() { sent.or(stored) } else { None };
    json_patch::merge(&mut new, &json!({"metadata": {"managedFields": kept}}));
    new
}

fn record_last_applied(object: &mut Value) {
    let mut applied = object.clone();
    json_patch::merge(&mut applied, &json!({"metadata": {"annotations": {LAST_APPLIED: null}}}));
    applied.sort_all_objects();
    let annotations = json!({LAST_APPLIED: format!("{applied}\n")});
    json_patch::merge(object, &json!({"metadata": {"annotations": annotations}}));
}
