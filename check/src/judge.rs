//! Takes one entry of the input through admission, and then what controllers make of it.

use std::sync::Arc;

use anyhow::Result;
use harness::declared::JobKind;
use harness::lookup::Cluster;
use harness::review::AdmissionRequest;
use serde_json::Value;

use crate::api_server::pairing::{Change, Earlier};
use crate::api_server::stages::ApiServer;
use crate::api_server::store::WithOwner;
use crate::controllers::{Reaction, reaction};
use crate::options::Options;
use crate::results::{Effect, Judgement, Request};
use crate::sources::input::Entry;
use crate::sources::manifest::Manifest;
use crate::sources::place::{InputError, Place};
use crate::user;

pub struct Judge<'a> {
    pub server: ApiServer<'a>,
    pub cluster: Arc<dyn Cluster>,
    pub earlier: Earlier,
    pub job_kinds: &'a [JobKind],
    pub advisers: &'a [String],
    pub options: &'a Options,
}

impl Judge<'_> {
    pub fn judge(&self, entry: &Entry) -> Result<Judgement, InputError> {
        let (place, judgement) = match entry {
            Entry::Manifest(manifest) => (&manifest.place, self.manifest(manifest)),
            Entry::Review(place, request) => (place, self.review(place, request)),
        };
        let mut judgement = judgement.map_err(|cause| place.error(cause))?;
        judgement.tidy_advice(self.advisers);
        Ok(judgement)
    }

    fn review(&self, place: &Place, sent: &AdmissionRequest) -> Result<Judgement> {
        let request = self.server.replay(sent.clone(), &self.cluster)?;
        let written = sent.object.as_ref().map(|object| object.get().into());
        Ok(Judgement { place: place.clone(), request, derived: Vec::new(), written })
    }

    fn manifest(&self, manifest: &Manifest) -> Result<Judgement> {
        let change = self.earlier.change(manifest, &self.server, self.options)?;
        let once_started = self.refusal_once_started(manifest, &change)?;
        let Change { object, old, caveat, .. } = change;
        let (mut request, stored) =
            self.server.write(object, old.as_ref(), &self.options.user, &self.cluster)?;

        let once_started = once_started.filter(|_| request.is_allowed());
        for remark in caveat.into_iter().chain(once_started) {
            request.remark(remark);
        }
        let derived = match stored.filter(|_| self.options.expand) {
            Some(stored) => self.follow_controllers(stored, old, &mut request)?,
            None => Vec::new(),
        };
        let (place, written) = (manifest.place.clone(), Some(manifest.json.clone()));
        Ok(Judgement { place, request, derived, written })
    }

    /// A remark, if the update would be refused to a queued job that has started since it was applied.
    /// Manifests cannot tell whether it has.
    fn refusal_once_started(&self, manifest: &Manifest, change: &Change) -> Result<Option<String>> {
        let kind = self.job_kinds.iter().find(|job| job.is(&manifest.kind));
        let (Some(JobKind { suspend_field: Some(suspend_field), .. }), Some(old)) =
            (kind, &change.old)
        else {
            return Ok(None);
        };
        if !change.only_a_mutator_set(suspend_field) {
            return Ok(None);
        }
        let [object, old] = [&change.object, old].map(|job| resumed(job, suspend_field));
        let (request, _) =
            self.server.write(object, Some(&old), &self.options.user, &self.cluster)?;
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
    ) -> Result<Vec<Request>> {
        let mut derived = Vec::new();
        let mut cluster = self.cluster.clone();
        let mut awaited = None;
        loop {
            let next = reaction(&parent, old.take().as_ref());
            cluster = Arc::new(WithOwner { owner: parent, rest: cluster });
            parent = match next {
                Reaction::Nothing => break,
                Reaction::LeftTo(manager) => {
                    root.remark(format!("Pods are not checked: the Job is managed by {manager}"));
                    break;
                }
                Reaction::Scales(child) => {
                    let creator = user::controller("deployment-controller");
                    self.server.assume_created(child, &creator, &cluster)?
                }
                Reaction::Creates { object, controller, once } => {
                    let creator = user::controller(controller);
                    let (request, stored) = self.server.write(object, None, &creator, &cluster)?;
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
