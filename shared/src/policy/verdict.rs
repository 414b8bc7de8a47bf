//! What a policy answers, and its form on the wire.

use std::marker::PhantomData;

use kubewarden_policy_sdk::response::ValidationResponse;
use serde::Serialize;
use serde_json::value::RawValue;

use crate::json::{Draft, Malformed};
use crate::kube::field::FieldErrors;

/// A policy's answer to one request.
#[must_use]
#[derive(Debug)]
pub struct Verdict<'a> {
    decision: Decision,
    warnings: Vec<String>,
    request: PhantomData<Draft<'a>>,
}

#[derive(Debug)]
enum Decision {
    Accept,
    Mutate(Box<RawValue>),
    Deny(Denial),
}

/// The SDK's response holds its object as a `Value`, which would respell numbers.
#[derive(Serialize)]
struct MutationResponse {
    accepted: bool,
    mutated_object: Box<RawValue>,
    warnings: Option<Vec<String>>,
}

/// A refusal: an HTTP status code and the message that the user will read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Denial {
    code: u16,
    message: String,
}

impl Denial {
    /// 403: this user may not do that.
    pub fn forbidden(message: String) -> Self {
        Self { code: 403, message }
    }

    /// 422: nobody may store that object.
    pub fn invalid(message: String) -> Self {
        Self { code: 422, message }
    }

    /// 500: the policy could not find out.
    pub fn undecided(message: String) -> Self {
        Self { code: 500, message }
    }

    /// What the user reads.
    pub fn message(&self) -> &str {
        &self.message
    }
}

impl From<Malformed> for Denial {
    fn from(fault: Malformed) -> Self {
        Self { code: 400, message: format!("malformed request: {fault}") }
    }
}

impl<'a> Verdict<'a> {
    fn new(decision: Decision) -> Self {
        Self { decision, warnings: Vec::new(), request: PhantomData }
    }

    /// Admits the request as it is.
    pub fn accept() -> Self {
        Self::new(Decision::Accept)
    }

    /// An untouched draft is a plain accept, so that the object is not sent back to the host.
    pub fn mutate(object: Draft<'a>) -> Self {
        if object.is_untouched() {
            return Self::accept();
        }
        let mut written = Vec::new();
        object.write(&mut written);
        match serde_json::from_slice(&written) {
            Ok(object) => Self::new(Decision::Mutate(object)),
            Err(_) => Self::deny(Malformed::at("request.object", "UTF-8").into()),
        }
    }

    /// Refuses the request.
    pub fn deny(denial: Denial) -> Self {
        Self::new(Decision::Deny(denial))
    }

    /// The user reads these whether or not the request is admitted.
    pub fn with_warnings(self, warnings: Vec<String>) -> Self {
        Self { warnings, ..self }
    }

    /// Whether it is a denial for want of a judgement: past a limit, malformed, or after a failed lookup.
    pub(super) fn is_undecided(&self) -> bool {
        matches!(self.decision, Decision::Deny(Denial { code: 400 | 500, .. }))
    }

    pub(super) fn and_warning(mut self, warning: Option<String>) -> Self {
        self.warnings.extend(warning);
        self
    }

    /// It owns all that it holds.
    pub(super) fn detached(self) -> Verdict<'static> {
        Verdict { decision: self.decision, warnings: self.warnings, request: PhantomData }
    }

    pub(super) fn into_response(self) -> Vec<u8> {
        let warnings = Some(self.warnings).filter(|warnings| !warnings.is_empty());
        let (code, message) = match self.decision {
            Decision::Accept => (None, None),
            Decision::Deny(denial) => (Some(denial.code), Some(denial.message)),
            Decision::Mutate(mutated_object) => {
                return to_json(&MutationResponse { accepted: true, mutated_object, warnings });
            }
        };
        to_json(&ValidationResponse {
            accepted: code.is_none(),
            message,
            code,
            mutated_object: None,
            audit_annotations: None,
            warnings,
        })
    }
}

impl FieldErrors {
    /// Accepts if there is no error, and otherwise denies with code 422.
    pub fn into_verdict<'a>(self) -> Verdict<'a> {
        match self.into_message() {
            Some(message) => Verdict::deny(Denial::invalid(message)),
            None => Verdict::accept(),
        }
    }
}

/// Only a map whose keys are not text can fail, and nothing that goes to the host has one.
pub(super) fn to_json(message: &impl Serialize) -> Vec<u8> {
    serde_json::to_vec(message).unwrap_or_default()
}
