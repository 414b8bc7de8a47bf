//! What a check found. A policy's ruling becomes findings here, and takes no further form.

use std::sync::Arc;

use harness::Mode;
use harness::chain::Ruling;
use harness::review::{AdmissionRequest, Decision, Denial, GroupVersionKind, Operation};
use json_patch::Patch;
use serde_json::Value;

use crate::api_server::merge::three_way;
use crate::sources::place::{InputError, Place};

/// The results of one run, in the order of the input.
#[derive(Debug)]
#[non_exhaustive]
pub struct Report {
    /// One for each object and AdmissionReview.
    pub results: Vec<Judgement>,
    /// What could not be judged.
    pub errors: Vec<InputError>,
    /// The files of a folder that hold no manifest.
    pub skipped: Vec<String>,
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
    /// The object as its author wrote it, as JSON.
    pub(crate) written: Option<Arc<str>>,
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

/// One thing that was said about a request.
#[derive(Debug)]
#[non_exhaustive]
pub struct Finding {
    /// `None` for a remark of the check's own.
    pub policy: Option<String>,
    /// The policy is in monitor mode, so this does not take effect.
    pub monitor: bool,
    /// What it says.
    pub effect: Effect,
}

/// What a finding says.
#[derive(Debug)]
pub enum Effect {
    /// The request is refused.
    Deny {
        /// The HTTP status.
        code: u16,
        /// What the user reads.
        message: String,
    },
    /// The object is changed.
    Mutate {
        /// The change.
        patch: Patch,
        /// The object that it applies to, as JSON, which takes a tenth of a parsed object's memory.
        before: Box<str>,
    },
    /// The user is warned.
    Warn {
        /// What the user reads.
        message: String,
    },
}

impl Judgement {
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
                if finding.policy.as_ref().is_some_and(|policy| advisers.contains(policy)) {
                    finding.monitor = false;
                    have_spoken.push(finding.policy.clone());
                }
            }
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

    pub(crate) fn remark(&mut self, message: String) {
        let effect = Effect::Warn { message };
        self.findings.push(Finding { policy: None, monitor: false, effect });
    }
}

impl Finding {
    fn all_in(ruling: Ruling) -> impl Iterator<Item = Self> {
        let Ruling { policy, mode, answer, rewrite } = ruling;
        let decision = match answer.decision {
            Decision::Allow => None,
            Decision::Patch(patch) => {
                let (before, _) = rewrite.unwrap_or_default();
                Some(Effect::Mutate { patch, before: before.to_string().into() })
            }
            Decision::Deny(Denial { code, message, .. }) => {
                Some(Effect::Deny { code: code.unwrap_or(400), message })
            }
        };
        let warnings = answer.warnings.into_iter().map(|message| Effect::Warn { message });
        let monitor = mode == Mode::Monitor;
        let effects = decision.into_iter().chain(warnings);
        effects.map(move |effect| Self { policy: Some(policy.clone()), monitor, effect })
    }

    /// Whether it is a denial that takes effect.
    pub fn refuses(&self) -> bool {
        !self.monitor && matches!(self.effect, Effect::Deny { .. })
    }

    /// Whether it is a warning.
    pub fn warns(&self) -> bool {
        matches!(self.effect, Effect::Warn { .. })
    }

    /// Whether it is a mutation that takes effect.
    pub fn mutates(&self) -> bool {
        !self.monitor && matches!(self.effect, Effect::Mutate { .. })
    }

    /// For a mutation, the object before and after it.
    pub fn rewrite(&self) -> Option<(Value, Value)> {
        let Effect::Mutate { patch, before } = &self.effect else { return None };
        let before: Value = serde_json::from_str(before).ok()?;
        let mut after = before.clone();
        json_patch::patch(&mut after, patch).ok()?;
        Some((before, after))
    }
}
