//! Finds a manifest's earlier version, and makes an update of the two.

use std::collections::HashMap;
use std::sync::Arc;

use anyhow::{Result, bail};
use harness::lookup::Cluster;
use serde_json::{Value, json};

use super::merge;
use super::stages::ApiServer;
use crate::kinds::discovery::{Identity, Kinds};
use crate::options::Options;
use crate::sources::manifest::Manifest;

const LAST_APPLIED: &str = "kubectl.kubernetes.io/last-applied-configuration";

/// What `--old` holds.
pub struct Earlier {
    /// An object's first manifest, and another that contradicts it.
    manifests: HashMap<Identity, (Arc<Manifest>, Option<Arc<Manifest>>)>,
    /// What lookups found when these were applied.
    cluster: Arc<dyn Cluster>,
}

/// The objects of one request.
pub struct Change {
    pub object: Value,
    pub old: Option<Value>,
    pub caveat: Option<String>,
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
        Self { manifests, cluster }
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
        server: &ApiServer<'_>,
        options: &Options,
    ) -> Result<Change> {
        let sent = |manifest: &Manifest| {
            let mut object = server.kinds.as_sent(manifest)?;
            if options.client_side_apply && !manifest.is_dump {
                record_last_applied(&mut object);
            }
            anyhow::Ok(object)
        };
        let new = sent(manifest)?;
        let Some(earlier) = self.version_of(manifest, server.kinds)? else {
            return Ok(Change { object: new, old: None, caveat: None, manifests: None });
        };
        let written = sent(earlier)?;
        let mut manifests = None;
        let (object, mut old) = if manifest.is_dump {
            (new, written)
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
        Ok(Change { object, old: Some(old), caveat, manifests })
    }
}

fn record_last_applied(object: &mut Value) {
    let mut applied = object.clone();
    json_patch::merge(&mut applied, &json!({"metadata": {"annotations": {LAST_APPLIED: null}}}));
    applied.sort_all_objects();
    let annotations = json!({LAST_APPLIED: format!("{applied}\n")});
    json_patch::merge(object, &json!({"metadata": {"annotations": annotations}}));
}
