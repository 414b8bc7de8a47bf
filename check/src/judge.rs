//! Takes one entry of the input through admission, and then what controllers make of it.

use std::collections::BTreeSet;
use std::sync::Arc;

use anyhow::Result;
use harness::declared::JobKind;
use harness::lookup::Cluster;
use harness::review::AdmissionRequest;
use serde_json::Value;

use crate::api_server::definitions::{MAX_OVERLAYS, Overlay};
use crate::api_server::inspection::Inspection;
use crate::api_server::pairing::{Change, Earlier};
use crate::api_server::stages::ApiServer;
use crate::api_server::store::{Store, WithOwner};
use crate::controllers::{Reaction, reaction};
use crate::finding::Effect;
use crate::options::Options;
use crate::results::{Judgement, Request};
use crate::schema::Catalog;
use crate::sources::input::Entry;
use crate::sources::locate::locate;
use crate::sources::manifest::Manifest;
use crate::sources::place::{InputError, Place};
use crate::{user, validation};

pub struct Judge<'a> {
    pub server: ApiServer<'a>,
    pub catalog: Catalog<'a>,
    pub store: Arc<Store>,
    pub earlier: Earlier,
    pub job_kinds: &'a [JobKind],
    pub advisers: &'a [String],
    pub options: &'a Options,
}

impl Judge<'_> {
    pub fn judge(&self, entry: &Entry) -> Result<Judgement, InputError> {
        let own = self.store.view(Overlay::around(&entry.place().file));
        let mut judgement = self.judge_in(entry, &(own.clone() as Arc<dyn Cluster>))?;
        if judgement.has_advice(self.advisers) && !self.advice_always_holds(entry, own.rivals())? {
            judgement.drop_advice(self.advisers);
        }
        if let Entry::Manifest(manifest) = entry {
            locate(&mut judgement.request.findings, manifest);
        }
        Ok(judgement)
    }

    /// Where overlays define an object in several ways, it is not known which the cluster gets.
    fn advice_always_holds(
        &self,
        entry: &Entry,
        rivals: Option<BTreeSet<Overlay>>,
    ) -> Result<bool, InputError> {
        let is_unfinished =
            matches!(entry, Entry::Manifest(manifest) if self.store.is_patched(manifest));
        let Some(mut untried) = rivals.filter(|_| !is_unfinished) else { return Ok(false) };
        let mut tried = BTreeSet::new();
        while let Some(overlay) = untried.pop_first() {
            if tried.len() + untried.len() >= MAX_OVERLAYS {
                return Ok(false);
            }
            let view = self.store.view(overlay.clone());
            if !self.judge_in(entry, &(view.clone() as Arc<dyn Cluster>))?.has_advice(self.advisers)
            {
                return Ok(false);
            }
            tried.insert(overlay);
            let Some(rivals) = view.rivals() else { return Ok(false) };
            untried.extend(rivals.difference(&tried).cloned());
        }
        Ok(true)
    }

    fn judge_in(&self, entry: &Entry, cluster: &Arc<dyn Cluster>) -> Result<Judgement, InputError> {
        let judgement = match entry {
            Entry::Manifest(manifest) => self.manifest(manifest, cluster),
            Entry::Review(place, request) => self.review(place, request, cluster),
        };
        let mut judgement = judgement.map_err(|cause| entry.place().error(cause))?;
        judgement.tidy_advice(self.advisers);
        Ok(judgement)
    }

    fn review(
        &self,
        place: &Place,
        sent: &AdmissionRequest,
        cluster: &Arc<dyn Cluster>,
    ) -> Result<Judgement> {
        let request = self.server.replay(sent.clone(), cluster)?;
        let written = sent.object.as_ref().map(|object| object.get().into());
        Ok(Judgement::new(place.clone(), request, written))
    }

    fn manifest(&self, manifest: &Manifest, cluster: &Arc<dyn Cluster>) -> Result<Judgement> {
        let sent = self.server.kinds.as_sent(manifest)?;
        let mut inspection = Inspection::begin(manifest, &sent, &self.catalog);
        inspection.is_patched = self.store.is_patched(manifest);
        let change = self.earlier.change(manifest, sent, &self.server, self.options)?;
        self.inspect_place(manifest, &change, &mut inspection);
        let once_started = self.refusal_once_started(manifest, &change, cluster)?;
        let Change { object, old, caveat, .. } = change;
        let user = &self.options.user;
        let (mut request, stored) =
            self.server.write(object, old.as_ref(), user, cluster, Some(&mut inspection))?;
        let gaps = inspection.report(&mut request);

        caveat.into_iter().for_each(|caveat| request.caveat(caveat));
        if let Some(refusal) = once_started.filter(|_| request.is_allowed()) {
            request.forecast(refusal);
        }
        let derived = match stored.filter(|_| self.options.expand && request.is_allowed()) {
            Some(stored) => self.follow_controllers(stored, old, &mut request, cluster.clone())?,
            None => Vec::new(),
        };
        let judgement =
            Judgement::new(manifest.place.clone(), request, Some(manifest.json.clone()));
        Ok(Judgement { derived, gaps, ..judgement })
    }

    /// What only a live cluster can tell. An object among `--old` may be long gone from it.
    fn inspect_place(&self, manifest: &Manifest, change: &Change, inspection: &mut Inspection<'_>) {
        let namespace = self.server.kinds.namespace(&manifest.kind, manifest.namespace.as_deref());
        match (&change.old, namespace) {
            _ if manifest.is_patch() => {}
            (Some(stored), _) if change.is_of_stored_object => {
                inspection.add(validation::forbidden_edits(&change.object, stored, &manifest.kind));
            }
            (None, Some(namespace)) => {
                if let Some((code, message)) = self.store.namespace_refusal(namespace) {
                    inspection.refuse(code, message);
                }
            }
            _ => {}
        }
    }

    /// A remark, if the update would be refused to a queued job that has started since it was applied.
    /// Manifests cannot tell whether it has.
    fn refusal_once_started(
        &self,
        manifest: &Manifest,
        change: &Change,
        cluster: &Arc<dyn Cluster>,
    ) -> Result<Option<String>> {
        let kind = || self.job_kinds.iter().find(|job| job.is(&manifest.kind));
        let Some(old) = &change.old else { return Ok(None) };
        let Some(JobKind { suspend_field: Some(suspend_field), .. }) = kind() else {
            return Ok(None);
        };
        if !change.only_a_mutator_set(suspend_field) {
            return Ok(None);
        }
        let [object, old] = [&change.object, old].map(|job| resumed(job, suspend_field));
        let (request, _) =
            self.server.write(object, Some(&old), &self.options.user, cluster, None)?;
        let refusal = request.findings.into_iter().find(|finding| finding.refuses());
        Ok(refusal.and_then(|refusal| match (refusal.policy?, refusal.effect) {
            (policy, Effect::Deny { message, .. }) => Some(format!(
                "once Kueue has started this job, {policy} denies the update: {message}"
            )),
            _ => None,
        }))
    }

    /// Ends at the first refusal, since nothing comes of an object that is never stored.
    fn follow_controllers(
        &self,
        mut parent: Value,
        mut old: Option<Value>,
        root: &mut Request,
        mut cluster: Arc<dyn Cluster>,
    ) -> Result<Vec<Request>> {
        let mut derived = Vec::new();
        let mut awaited = None;
        loop {
            let next = reaction(&parent, old.take().as_ref());
            cluster = Arc::new(WithOwner { owner: parent, rest: cluster });
            parent = match next {
                Reaction::Nothing => break,
                Reaction::LeftTo(manager) => {
                    root.caveat(format!("Pods are not checked: the Job is managed by {manager}"));
                    break;
                }
                Reaction::Scales(child) => {
                    let creator = user::controller("deployment-controller");
                    self.server.assume_created(child, &creator, &cluster)?
                }
                Reaction::Creates { object, controller, once } => {
                    let creator = user::controller(controller);
                    let (request, stored) =
                        self.server.write(object, None, &creator, &cluster, None)?;
                    awaited = awaited.or(once);
                    derived.push(Request { once: awaited, ..request });
                    let Some(stored) = stored else { break };
                    stored
                }
            };
        }
        derived.shrink_to_fit();
        Ok(derived)
    }
}

fn resumed(job: &Value, suspend_field: &str) -> Value {
    let mut job = job.clone();
    if let Some(suspend) = job.pointer_mut(suspend_field) {
        *suspend = false.into();
    }
    job
}
