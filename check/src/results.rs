//! What a check found.

use std::sync::Arc;

use harness::chain::Ruling;
use harness::review::{AdmissionRequest, GroupVersionKind, Operation};
use serde_json::Value;

use crate::api_server::merge::three_way;
use crate::finding::{Effect, Finding, Origin};
use crate::sources::place::{InputError, Place};
use crate::sources::skipped::Skipped;

/// The results of one run, in the order of the input.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Report {
    /// One for each object and AdmissionReview.
    pub results: Vec<Judgement>,
    /// What could not be judged.
    pub errors: Vec<InputError>,
    /// The files and folders that were left unread.
    pub skipped: Vec<Skipped>,
}

/// One object or AdmissionReview of the input.
#[derive(Debug)]
pub struct Judgement {
    /// Where it stands.
    pub place: Place,
    /// The request that applies it.
    pub request: Request,
    /// What controllers then create, each for the one before it.
    pub derived: Vec<Request>,
    /// What could not be checked of it.
    pub gaps: Vec<Gap>,
    /// The object as its author wrote it, as JSON.
    pub(crate) written: Option<Arc<str>>,
}

/// Why a part of an object went unchecked. The policies judged it all the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gap {
    /// No CRD is at hand for its kind.
    NoSchema,
    /// A CEL rule or a pattern of its CRD could not be evaluated.
    Rules,
    /// It is a Kustomize patch, of which only the names and the types of fields are checked.
    Patch,
    /// It has values such as `${NAME}`.
    Placeholders,
}

/// What becomes of an object.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// It is stored as it is.
    Admitted,
    /// It is admitted, and changed.
    Mutated,
    /// It is refused, or one that a controller creates for it is.
    Denied,
}

/// A request that has been through admission.
#[derive(Debug)]
#[non_exhaustive]
pub struct Request {
    /// Its object's kind.
    pub kind: GroupVersionKind,
    /// `None` for a cluster-scoped object.
    pub namespace: Option<String>,
    /// Its object's name.
    pub name: String,
    /// Such as CREATE.
    pub operation: Operation,
    /// Such as `status`.
    pub subresource: Option<String>,
    /// Who sent it.
    pub user: String,
    /// What must happen before a controller sends it.
    pub once: Option<&'static str>,
    /// The policies that were called, in order.
    pub policies: Vec<String>,
    /// What they said, and the check's own remarks.
    pub findings: Vec<Finding>,
}

impl Judgement {
    pub(crate) fn new(place: Place, request: Request, written: Option<Arc<str>>) -> Self {
        Self { place, request, derived: Vec::new(), gaps: Vec::new(), written }
    }

    /// What becomes of the object.
    pub fn verdict(&self) -> Verdict {
        if self.requests().any(|request| !request.is_allowed()) {
            Verdict::Denied
        } else if self.request.findings.iter().any(Finding::mutates) {
            Verdict::Mutated
        } else {
            Verdict::Admitted
        }
    }

    /// Its own request, and then the derived ones.
    pub fn requests(&self) -> impl Iterator<Item = &Request> {
        [&self.request].into_iter().chain(&self.derived)
    }

    /// Each finding, with the request that it is about.
    pub fn findings(&self) -> impl Iterator<Item = (&Request, &Finding)> {
        self.requests()
            .flat_map(|request| request.findings.iter().map(move |finding| (request, finding)))
    }

    /// An advisory policy's warning is meant as one, whatever its mode. What it has said of an object, it
    /// would only say again of those made from it.
    pub(crate) fn tidy_advice(&mut self, advisers: &[String]) {
        let mut have_spoken = Vec::new();
        for request in [&mut self.request].into_iter().chain(&mut self.derived) {
            request
                .findings
                .retain(|finding| !(finding.warns() && have_spoken.contains(&finding.policy)));
            for finding in request.findings.iter_mut().filter(|finding| finding.warns()) {
                if finding.is_by(advisers) {
                    finding.monitor = false;
                    have_spoken.push(finding.policy.clone());
                }
            }
        }
    }

    pub(crate) fn has_advice(&self, advisers: &[String]) -> bool {
        self.findings().any(|(_, finding)| finding.is_by(advisers))
    }

    pub(crate) fn drop_advice(&mut self, advisers: &[String]) {
        for request in [&mut self.request].into_iter().chain(&mut self.derived) {
            request.findings.retain(|finding| !finding.is_by(advisers));
        }
    }

    /// The object as its author wrote it, plus what the mutators changed. `None` for a DELETE.
    pub fn mutated_object(&self) -> Option<Value> {
        let mut object = serde_json::from_str(self.written.as_ref()?).ok()?;
        for finding in self.request.findings.iter().filter(|finding| finding.mutates()) {
            let (before, after) = finding.rewrite()?;
            object = three_way(&object, &before, &after);
        }
        Some(object)
    }
}

impl Request {
    pub(crate) fn new(request: &AdmissionRequest, rulings: Vec<Ruling>) -> Self {
        let unless_empty = |text: &Option<String>| text.clone().filter(|text| !text.is_empty());
        let policies = rulings.iter().map(|ruling| ruling.policy.clone()).collect();
        let mut findings: Vec<_> = rulings.into_iter().flat_map(Finding::all_in).collect();
        findings.shrink_to_fit();
        Self {
            kind: request.kind.clone(),
            namespace: unless_empty(&request.namespace),
            name: request.name.clone().unwrap_or_default(),
            operation: request.operation,
            subresource: unless_empty(&request.sub_resource),
            user: request.user_info.username.clone().unwrap_or_default(),
            once: None,
            policies,
            findings,
        }
    }

    /// Whether nothing refuses it.
    pub fn is_allowed(&self) -> bool {
        !self.findings.iter().any(Finding::refuses)
    }

    pub(crate) fn server_denies(&mut self, code: u16, message: String, field: Option<String>) {
        self.findings.push(Finding::new(Origin::ApiServer, Effect::Deny { code, message }, field));
    }

    pub(crate) fn server_warns(&mut self, message: String, field: Option<String>) {
        self.findings.push(Finding::new(Origin::ApiServer, Effect::Warn { message }, field));
    }

    pub(crate) fn forecast(&mut self, message: String) {
        self.findings.push(Finding::new(Origin::Forecast, Effect::Warn { message }, None));
    }

    pub(crate) fn caveat(&mut self, message: String) {
        self.findings.push(Finding::new(Origin::Caveat, Effect::Warn { message }, None));
    }
}
