//! What a check found. These types are the JSON output, so docs/check.md binds their names.

use harness::Mode;
use harness::chain::Ruling;
use harness::review::{Decision, Denial, Operation};
use json_patch::Patch;
use serde::Serialize;

use super::api_server::Admission;
use super::input::Place;

/// One object or AdmissionReview of the input.
#[derive(Serialize)]
pub struct Judgement {
    #[serde(flatten)]
    pub place: Place,
    pub verdict: Verdict,
    #[serde(flatten)]
    pub request: Request,
    /// Each is created for the one before it.
    pub derived: Vec<Derived>,
    /// With its mutations, for `-o yaml`.
    #[serde(skip)]
    pub manifest: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Admitted,
    /// Admitted, and changed.
    Mutated,
    /// The object itself, or one that a controller creates for it.
    Denied,
}

#[derive(Serialize)]
pub struct Derived {
    #[serde(flatten)]
    pub request: Request,
    /// What must happen before the controller tries.
    pub once: Option<&'static str>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Request {
    pub api_version: String,
    pub kind: String,
    pub namespace: Option<String>,
    pub name: String,
    pub operation: Operation,
    pub subresource: Option<String>,
    pub user: String,
    pub allowed: bool,
    /// Those that were called, in order.
    pub policies: Vec<String>,
    pub findings: Vec<Finding>,
}

#[derive(Serialize)]
pub struct Finding {
    /// `None` for a remark of the check's own.
    pub policy: Option<String>,
    /// The policy is in monitor mode, so this does not take effect.
    pub monitor: bool,
    #[serde(flatten)]
    pub effect: Effect,
}

#[derive(Serialize)]
#[serde(tag = "effect", rename_all = "lowercase")]
pub enum Effect {
    Deny {
        code: u16,
        message: String,
    },
    Mutate {
        patch: Patch,
        #[serde(skip)]
        diff: Option<String>,
    },
    Warn {
        message: String,
    },
}

impl Judgement {
    pub fn new(place: Place, request: Request, derived: Vec<Derived>) -> Self {
        let mutates =
            |finding: &Finding| !finding.monitor && matches!(finding.effect, Effect::Mutate { .. });
        let verdict = if !request.allowed || derived.iter().any(|child| !child.request.allowed) {
            Verdict::Denied
        } else if request.findings.iter().any(mutates) {
            Verdict::Mutated
        } else {
            Verdict::Admitted
        };
        Self { place, verdict, request, derived, manifest: None }
    }

    /// Each finding, with the derived request that it is about.
    pub fn findings(&self) -> impl Iterator<Item = (Option<&Derived>, &Finding)> {
        let own = self.request.findings.iter().map(|finding| (None, finding));
        own.chain(self.derived.iter().flat_map(|child| {
            child.request.findings.iter().map(move |finding| (Some(child), finding))
        }))
    }
}

impl Request {
    pub fn new(admission: Admission, diff: impl Fn(&Ruling) -> Option<String>) -> Self {
        let allowed = admission.is_allowed();
        let Admission { request, rulings } = admission;
        let mut findings = Vec::new();
        let mut policies = Vec::with_capacity(rulings.len());
        for ruling in rulings {
            let diff = diff(&ruling);
            let Ruling { policy, mode, answer, .. } = ruling;
            let decided = match answer.decision {
                Decision::Allow => None,
                Decision::Patch(patch) => Some(Effect::Mutate { patch, diff }),
                Decision::Deny(Denial { code, message, .. }) => {
                    Some(Effect::Deny { code: code.unwrap_or(400), message })
                }
            };
            let warnings = answer.warnings.into_iter().map(|message| Effect::Warn { message });
            findings.extend(decided.into_iter().chain(warnings).map(|effect| Finding {
                policy: Some(policy.clone()),
                monitor: mode == Mode::Monitor,
                effect,
            }));
            policies.push(policy);
        }
        findings.shrink_to_fit();
        Self {
            api_version: request.kind.api_version(),
            kind: request.kind.kind,
            namespace: request.namespace.filter(|namespace| !namespace.is_empty()),
            name: request.name.unwrap_or_default(),
            operation: request.operation,
            subresource: request.sub_resource.filter(|name| !name.is_empty()),
            user: request.user_info.username.unwrap_or_default(),
            allowed,
            policies,
            findings,
        }
    }

    pub fn remark(&mut self, message: String) {
        self.findings.push(Finding {
            policy: None,
            monitor: false,
            effect: Effect::Warn { message },
        });
    }
}
