//! What a policy answers, and its form on the wire.

use crate::json::{Draft, Malformed, write_string};

#[must_use]
#[derive(Debug)]
pub struct Verdict<'a> {
    decision: Decision<'a>,
    warnings: Vec<String>,
}

#[derive(Debug)]
enum Decision<'a> {
    Accept,
    Mutate(Draft<'a>),
    Deny(Denial),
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
}

impl From<Malformed> for Denial {
    fn from(fault: Malformed) -> Self {
        Self { code: 400, message: format!("malformed request: {fault}") }
    }
}

impl<'a> Verdict<'a> {
    pub fn accept() -> Self {
        Self { decision: Decision::Accept, warnings: Vec::new() }
    }

    /// An untouched draft is a plain accept, so that the object is not sent back to the host.
    pub fn mutate(object: Draft<'a>) -> Self {
        let decision =
            if object.is_untouched() { Decision::Accept } else { Decision::Mutate(object) };
        Self { decision, warnings: Vec::new() }
    }

    pub fn deny(denial: Denial) -> Self {
        Self { decision: Decision::Deny(denial), warnings: Vec::new() }
    }

    pub fn with_warnings(self, warnings: Vec<String>) -> Self {
        Self { warnings, ..self }
    }

    /// Kubewarden's `ValidationResponse`.
    pub(crate) fn to_response(&self) -> Vec<u8> {
        let mut out = Vec::with_capacity(512);
        match &self.decision {
            Decision::Accept => out.extend_from_slice(br#"{"accepted":true"#),
            Decision::Mutate(object) => {
                out.extend_from_slice(br#"{"accepted":true,"mutated_object":"#);
                object.write(&mut out);
            }
            Decision::Deny(Denial { code, message }) => {
                out.extend_from_slice(br#"{"accepted":false,"code":"#);
                out.extend_from_slice(code.to_string().as_bytes());
                out.extend_from_slice(br#","message":"#);
                write_string(&mut out, message);
            }
        }
        if !self.warnings.is_empty() {
            out.extend_from_slice(br#","warnings":"#);
            let warnings: Vec<Draft<'_>> =
                self.warnings.iter().map(|warning| warning.as_str().into()).collect();
            Draft::from(warnings).write(&mut out);
        }
        out.push(b'}');
        out
    }
}
