//! What a failed call to a registry means, and the registry's own word on it.

use std::error::Error;
use std::io::{self, ErrorKind};
use std::iter::successors;

use oci_client::errors::{OciDistributionError as OciError, OciEnvelope, OciErrorCode};
use oci_client::secrets::RegistryAuth;

const MAX_REASON_CHARS: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// No connection came about.
    Unreachable,
    /// A connection broke off.
    Dropped,
    /// It answered 429 or 5xx.
    Busy,
    /// It does not take the login, or wants one.
    Unauthorized,
    /// It knows the user, and refuses all the same.
    Denied,
    NotFound,
    /// What it sent does not match its digest.
    Damaged,
    /// Something else answers at its address, such as a proxy's login page.
    NoRegistry,
    Other,
}

#[derive(Debug)]
pub struct Failure {
    pub cause: Cause,
    /// On one line, and short. It may be empty.
    reason: String,
}

impl Failure {
    pub fn new(cause: Cause, reason: &str) -> Self {
        let words = reason.split_whitespace().collect::<Vec<_>>().join(" ");
        let mut reason: String = words.chars().take(MAX_REASON_CHARS).collect();
        if reason.len() < words.len() {
            reason += "...";
        }
        Self { cause, reason }
    }

    /// For a body that is not what a registry sends.
    pub fn foreign_answer(body: &str) -> Self {
        Self::new(Cause::NoRegistry, &gist(body))
    }

    fn answered(status: u16, body: &str) -> Self {
        let cause = match status {
            401 => Cause::Unauthorized,
            403 => Cause::Denied,
            404 => Cause::NotFound,
            408 | 429 => Cause::Busy,
            // Insufficient Storage does not pass by itself.
            500.. if status != 507 => Cause::Busy,
            _ => Cause::Other,
        };
        match gist(body) {
            gist if gist.is_empty() => Self::new(cause, &format!("HTTP {status}")),
            gist => Self::new(cause, &format!("HTTP {status}, {gist}")),
        }
    }

    fn of_envelope(envelope: &OciEnvelope) -> Self {
        let cause = match envelope.errors.first().map(|error| &error.code) {
            Some(OciErrorCode::Toomanyrequests) => Cause::Busy,
            Some(OciErrorCode::Unauthorized) => Cause::Unauthorized,
            Some(OciErrorCode::Denied) => Cause::Denied,
            Some(
                OciErrorCode::BlobUnknown
                | OciErrorCode::ManifestUnknown
                | OciErrorCode::NameUnknown
                | OciErrorCode::NotFound,
            ) => Cause::NotFound,
            _ => Cause::Other,
        };
        Self::new(cause, envelope.errors.first().map_or("", |error| &error.message))
    }

    /// Of a failed request for a token, the client keeps only the body.
    fn of_token_request(body: &str) -> Self {
        let letters = body.to_lowercase().replace(' ', "");
        let busy = ["toomanyrequests", "serviceunavailable", "badgateway", "gatewaytime"];
        let is_busy = busy.iter().any(|words| letters.contains(words));
        Self::new(if is_busy { Cause::Busy } else { Cause::Unauthorized }, &gist(body))
    }

    fn of_transport(error: &(dyn Error + 'static), is_connect: bool) -> Self {
        let causes = || successors(Some(error), |it| inner_error(*it));
        let was_cut = causes()
            .filter_map(|it| it.downcast_ref::<io::Error>())
            .any(|it| matches!(it.kind(), ErrorKind::ConnectionReset | ErrorKind::UnexpectedEof));
        let cause = if is_connect && !was_cut { Cause::Unreachable } else { Cause::Dropped };
        Self::new(cause, &causes().last().map(ToString::to_string).unwrap_or_default())
    }

    pub fn is_refusal(&self) -> bool {
        matches!(self.cause, Cause::Unauthorized | Cause::Denied)
    }

    /// With advice, where the cause leaves no doubt what it should be.
    pub fn explain(&self, host: &str, auth: &RegistryAuth) -> String {
        let reason = match self.reason.as_str() {
            "" => String::new(),
            reason => format!(" ({reason})"),
        };
        match (self.cause, auth) {
            (Cause::Unreachable, _) => format!(
                "cannot reach the registry {host}{reason}. A registry without TLS needs --plain-http, and one with a \
                 private CA needs --sources-path"
            ),
            (Cause::Dropped, _) => format!("the connection to {host} keeps breaking off{reason}"),
            (Cause::Busy, _) => format!("{host} stays busy or failing{reason}"),
            (Cause::Unauthorized, RegistryAuth::Basic(user, _)) => format!(
                "{host} refused the user {user:?}{reason}: check the password and the user's rights"
            ),
            (Cause::Unauthorized, _) => format!(
                "{host} wants a login{reason}, and Docker's configuration has none for it: run `docker login {host}`"
            ),
            (Cause::Denied, RegistryAuth::Basic(user, _)) => {
                format!("{host} denied the request of the user {user:?}{reason}")
            }
            (Cause::Denied, _) => format!("{host} denied the request, which had no login{reason}"),
            (Cause::NotFound, _) => format!("{host} has no such repository or module{reason}"),
            (Cause::Damaged, _) => {
                format!("the registry sent bytes that do not match their digest{reason}")
            }
            (Cause::NoRegistry, _) => format!(
                "{host} does not answer as a registry does{reason}: check the address, and any proxy on the way"
            ),
            (Cause::Other, _) => format!("{host} refused the request{reason}"),
        }
    }
}

impl From<OciError> for Failure {
    fn from(error: OciError) -> Self {
        match &error {
            OciError::ServerError { code, message, .. } => Self::answered(*code, message),
            OciError::RegistryError { envelope, .. } => Self::of_envelope(envelope),
            OciError::UnauthorizedError { .. } => Self::new(Cause::Unauthorized, ""),
            OciError::AuthenticationFailure(body) => Self::of_token_request(body),
            OciError::ImageManifestNotFoundError(_) => Self::new(Cause::NotFound, ""),
            OciError::RequestError(request) => match request.status() {
                Some(status) => Self::answered(status.as_u16(), ""),
                None if request.is_redirect() => Self::new(Cause::NoRegistry, "endless redirects"),
                None => Self::of_transport(request, request.is_connect()),
            },
            OciError::DigestError(mismatch) => Self::new(Cause::Damaged, &mismatch.to_string()),
            OciError::IoError(cause) if cause.kind() == ErrorKind::WriteZero => {
                Self::new(Cause::Damaged, "there are more than the manifest says")
            }
            OciError::SpecViolationError(violation) => Self::new(Cause::NoRegistry, violation),
            OciError::RegistryTokenDecodeError(_) => {
                Self::new(Cause::NoRegistry, "it gave no token")
            }
            _ => Self::new(Cause::Other, &error.to_string()),
        }
    }
}

/// An `io::Error` skips what it wraps when it is asked for its source.
fn inner_error<'e>(error: &'e (dyn Error + 'static)) -> Option<&'e (dyn Error + 'static)> {
    match error.downcast_ref::<io::Error>().and_then(io::Error::get_ref) {
        Some(wrapped) => Some(wrapped),
        None => error.source(),
    }
}

/// The message of a registry's error, the title of a web page, or else the text itself.
fn gist(body: &str) -> String {
    let json: serde_json::Value = serde_json::from_str(body).unwrap_or_default();
    if let Some(message) = json.pointer("/errors/0/message").and_then(|it| it.as_str()) {
        return message.to_owned();
    }
    if !body.trim_start().starts_with('<') {
        return body.trim().to_owned();
    }
    match body.split_once("<title>").and_then(|(_, rest)| rest.split_once("</title>")) {
        Some((title, _)) => format!("a web page titled {:?}", title.trim()),
        None => "a web page".to_owned(),
    }
}
