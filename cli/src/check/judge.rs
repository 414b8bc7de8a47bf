//! Takes one entry of the input through admission, and then what controllers make of it.

use std::sync::Arc;

use anyhow::Result;
use harness::chain::Ruling;
use harness::lookup::Cluster;
use harness::review::{AdmissionRequest, Decision};
use harness::yaml;
use serde_json::Value;

use super::api_server::{Admission, ApiServer};
use super::controllers::{Sequel, sequel};
use super::input::{Entry, InputError, Place};
use super::manifest::Manifest;
use super::merge::three_way;
use super::outcome::{Derived, Judgement, Request};
use super::pairing::{Change, Earlier};
use super::report::diff;
use super::store::WithOwner;
use super::{Format, Options, user};

pub struct Judge<'a> {
    pub server: ApiServer<'a>,
    pub cluster: Arc<dyn Cluster>,
    pub earlier: Earlier,
    pub options: &'a Options,
}

impl Judge<'_> {
    pub fn judge(&self, entry: &Entry) -> Result<Judgement, InputError> {
        let (place, judgement) = match entry {
            Entry::Manifest(manifest) => (&manifest.place, self.manifest(manifest)),
            Entry::Review(place, request) => (place, self.review(place, request)),
        };
        judgement.map_err(|cause| place.error(cause))
    }

    fn review(&self, place: &Place, request: &AdmissionRequest) -> Result<Judgement> {
        let admission = self.server.replay(request.clone(), &self.cluster)?;
        let is_wanted = self.options.format == Format::Yaml && request.object.is_some();
        let manifest = is_wanted.then(|| yaml::to_string(&admission.object()?)).transpose()?;
        let judgement = Judgement::new(place.clone(), self.describe(admission), Vec::new());
        Ok(Judgement { manifest, ..judgement })
    }

    fn manifest(&self, manifest: &Manifest) -> Result<Judgement> {
        let change = self.earlier.change(manifest, &self.server, self.options)?;
        let once_started = self.refusal_once_started(&change)?;
        let Change { object, old, caveat, .. } = change;
        let admission =
            self.server.write(object, old.as_ref(), &self.options.user, &self.cluster)?;
        let mutated = (self.options.format == Format::Yaml)
            .then(|| with_mutations(manifest, &admission))
            .transpose()?;
        let follows = self.options.expand && admission.is_allowed();
        let stored = follows.then(|| admission.object()).transpose()?;

        let once_started = once_started.filter(|_| admission.is_allowed());
        let mut request = self.describe(admission);
        caveat.into_iter().chain(once_started).for_each(|caveat| request.remark(caveat));
        let derived = match stored {
            Some(stored) => self.follow_controllers(stored, old, &mut request)?,
            None => Vec::new(),
        };
        let judgement = Judgement::new(manifest.place.clone(), request, derived);
        Ok(Judgement { manifest: mutated, ..judgement })
    }

    /// A remark, if the update would be refused to a queued job that has started since it was applied.
    fn refusal_once_started(&self, change: &Change) -> Result<Option<String>> {
        let (Some(field), Some(old)) = (change.suspension, &change.old) else { return Ok(None) };
        let [object, old] = [&change.object, old].map(|job| {
            let mut job = job.clone();
            job.pointer_mut(field).into_iter().for_each(|suspend| *suspend = false.into());
            job
        });
        let admission = self.server.write(object, Some(&old), &self.options.user, &self.cluster)?;
        Ok(admission.rulings.iter().find_map(|ruling| match &ruling.answer.decision {
            Decision::Deny(denial) if ruling.refuses() => Some(format!(
                "once Kueue has started this job, {} denies the update: {}",
                ruling.policy, denial.message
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
    ) -> Result<Vec<Derived>> {
        let mut derived = Vec::new();
        let mut cluster = self.cluster.clone();
        let mut awaited = None;
        loop {
            let next = sequel(&parent, old.take().as_ref());
            cluster = Arc::new(WithOwner { owner: parent, rest: cluster });
            parent = match next {
                Sequel::Nothing => break,
                Sequel::LeftTo(manager) => {
                    root.remark(format!("Pods are not checked: the Job is managed by {manager}"));
                    break;
                }
                Sequel::Scales(child) => {
                    let creator = user::controller("deployment-controller");
                    self.server.assume_created(child, &creator, &cluster)?
                }
                Sequel::Creates { object, controller, once } => {
                    let creator = user::controller(controller);
                    let admission = self.server.write(object, None, &creator, &cluster)?;
                    let stored = admission.is_allowed().then(|| admission.object()).transpose()?;
                    awaited = awaited.or(once);
                    derived.push(Derived { request: self.describe(admission), once: awaited });
                    let Some(stored) = stored else { break };
                    stored
                }
            };
        }
        derived.shrink_to_fit();
        Ok(derived)
    }

    fn describe(&self, admission: Admission) -> Request {
        let unasked = self.server.chain.needing_conversion(&admission.request).join(", ");
        let mut request = Request::new(admission, |ruling| {
            let (before, after) = ruling.rewrite.as_ref()?;
            (self.options.format == Format::Text).then(|| diff::outline(before, after).ok())?
        });
        if !unasked.is_empty() {
            let version = &request.api_version;
            request
                .remark(format!("not checked by {unasked}: no rule names the version {version}"));
        }
        request
    }
}

/// The manifest as its author wrote it, plus what the mutators changed.
fn with_mutations(manifest: &Manifest, admission: &Admission) -> Result<String> {
    let rewrites = admission.rulings.iter().filter_map(Ruling::applied);
    yaml::to_string(
        &rewrites
            .fold(manifest.object()?, |object, (before, after)| three_way(&object, before, after)),
    )
}
