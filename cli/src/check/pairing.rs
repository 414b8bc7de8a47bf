//! Finds a manifest's earlier version, and makes an update of the two.

use std::collections::HashMap;
use std::sync::Arc;

use anyhow::{Result, bail};
use harness::lookup::Cluster;
use serde_json::{Value, json};

use super::Options;
use super::api_server::{ApiServer, as_sent};
use super::kinds::{Identity, Kinds};
use super::manifest::Manifest;
use super::merge;

const LAST_APPLIED: &str = "kubectl.kubernetes.io/last-applied-configuration";

/// Of a Job, and of an MPIJob.
const SUSPEND_FIELDS: [&str; 2] = ["/spec/suspend", "/spec/runPolicy/suspend"];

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
    /// The field by which a mutator suspended the old job. Manifests cannot tell if it has been resumed since.
    pub suspension: Option<&'static str>,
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
            let mut object = as_sent(manifest, server.kinds)?;
            if options.client_side_apply && !manifest.is_dump {
                record_last_applied(&mut object);
            }
            anyhow::Ok(object)
        };
        let new = sent(manifest)?;
        let Some(earlier) = self.version_of(manifest, server.kinds)? else {
            return Ok(Change { object: new, old: None, caveat: None, suspension: None });
        };
        let written = sent(earlier)?;
        let mut suspension = None;
        let (object, mut old) = if manifest.is_dump {
            (new, written)
        } else {
            let live = server.assume_created(written.clone(), &options.old_user, &self.cluster)?;
            let is_set = |object: &Value, field| object.pointer(field) == Some(&Value::Bool(true));
            suspension = SUSPEND_FIELDS.into_iter().find(|field| {
                is_set(&live, field) && !is_set(&written, field) && !is_set(&new, field)
            });
            let mut object = merge::apply(&live, &written, &new);
            // Only the status subresource writes it.
            object.as_object_mut().map(|members| members.shift_remove("status"));
            (object, live)
        };
        let caveat = (earlier.kind != manifest.kind).then(|| {
            json_patch::merge(&mut old, &json!({"apiVersion": manifest.kind.api_version()}));
            format!(
                "the old object is {} and is not converted, so a renamed field looks like an edit",
                earlier.kind.api_version()
            )
        });
        Ok(Change { object, old: Some(old), caveat, suspension })
    }
}

fn record_last_applied(object: &mut Value) {
    let mut applied = object.clone();
    json_patch::merge(&mut applied, &json!({"metadata": {"annotations": {LAST_APPLIED: null}}}));
    applied.sort_all_objects();
    let annotations = json!({LAST_APPLIED: format!("{applied}\n")});
    json_patch::merge(object, &json!({"metadata": {"annotations": annotations}}));
}
