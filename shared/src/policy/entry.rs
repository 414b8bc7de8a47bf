//! The three functions that Kubewarden calls, and `explain`. None of them fails or traps: Kubewarden
//! would turn that into a denial that `failurePolicy` cannot rescue.

use kubewarden_policy_sdk::settings::SettingsValidationResponse;
use schemars::JsonSchema;
use serde::de::DeserializeOwned;

use super::release;
use super::request::{Purpose, Request};
use super::settings::{self, SettingsError};
use super::verdict::{Denial, Verdict, to_json};
use crate::json::{Document, Json};

/// On a dry run, the module that this annotation names says that it was reached. In monitor mode, nothing else shows that.
const ECHO: &str = "io.batchwarden.echo";

/// Parts the payloads of a batch. JSON cannot hold it.
const RECORD_SEPARATOR: u8 = 0x1e;

/// A rule. The implementing type is its settings.
pub trait Policy: DeserializeOwned + JsonSchema {
    /// Refuses settings that parse but make no sense.
    fn check_settings(&self) -> Result<(), SettingsError> {
        Ok(())
    }

    /// `Err` is for a request that cannot be judged, such as a malformed one.
    fn admit<'a>(&self, request: &Request<'a>) -> Result<Verdict<'a>, Denial>;
}

/// Makes the crate a Kubewarden module that runs the given [`Policy`].
#[macro_export]
macro_rules! export {
    ($policy:ty) => {
        #[unsafe(no_mangle)]
        pub extern "C" fn wapc_init() {
            $crate::policy::entry::register::<$policy>(
                |payload| {
                    Ok($crate::policy::entry::validate::<$policy>(env!("CARGO_PKG_NAME"), payload))
                },
                |batch| {
                    Ok($crate::policy::entry::explain::<$policy>(env!("CARGO_PKG_NAME"), batch))
                },
            );
        }

        #[test]
        fn settings_schema_is_current() {
            $crate::policy::schema::keep_current::<$policy>(env!("CARGO_MANIFEST_DIR")).unwrap();
        }
    };
}

type Handler = fn(&[u8]) -> Result<Vec<u8>, Box<dyn std::error::Error + Send + Sync>>;

/// Hands the functions to waPC, which exists on wasm32 only.
#[doc(hidden)]
#[cfg_attr(not(target_arch = "wasm32"), expect(unused_variables))]
pub fn register<P: Policy>(validate: Handler, explain: Handler) {
    #[cfg(target_arch = "wasm32")]
    {
        use kubewarden_policy_sdk::protocol_version_guest;
        use kubewarden_policy_sdk::wapc_guest::register_function;

        register_function("protocol_version", protocol_version_guest);
        register_function("validate_settings", |payload| Ok(validate_settings::<P>(payload)));
        register_function("validate", validate);
        register_function("explain", explain);
    }
}

/// Answers the bare settings with the SDK's `SettingsValidationResponse`.
pub fn validate_settings<P: Policy>(payload: &[u8]) -> Vec<u8> {
    let document = Document::parse(payload).map_err(SettingsError::from);
    let loaded = document.and_then(|document| load::<P>(document.root()));
    let message = loaded.err().map(|error| error.to_string());
    to_json(&SettingsValidationResponse { valid: message.is_none(), message })
}

/// Answers `{request, settings}` with the SDK's `ValidationResponse`, as the module named `id`.
pub fn validate<P: Policy>(id: &str, payload: &[u8]) -> Vec<u8> {
    // Kubewarden's audit says so only by naming no user.
    let purpose = |request: &Request<'_>| match request.user.name.is_empty() {
        true => Purpose::Audit,
        false => Purpose::Admit,
    };
    answer::<P>(id, payload, purpose).to_response()
}

/// Answers several payloads of [`validate`], each with its response and its findings as data.
pub fn explain<P: Policy>(id: &str, batch: &[u8]) -> Vec<u8> {
    let mut answers = Vec::new();
    for payload in batch.split(|byte| *byte == RECORD_SEPARATOR) {
        answers.extend(answer::<P>(id, payload, |request| request.purpose).to_explanation());
    }
    answers
}

type PurposeOf = fn(&Request<'_>) -> Purpose;

fn answer<P: Policy>(id: &str, payload: &[u8], purpose: PurposeOf) -> Verdict<'static> {
    let verdict = decide::<P>(id, payload, purpose).unwrap_or_else(Verdict::deny);
    if verdict.is_undecided() && release::only_unblocks_deletion(payload) {
        return Verdict::accept();
    }
    verdict
}

fn decide<P: Policy>(
    id: &str,
    payload: &[u8],
    purpose: PurposeOf,
) -> Result<Verdict<'static>, Denial> {
    let document = Document::parse(payload)?;
    let [request, settings] = document.root().pick(["request", "settings"])?;
    let policy = load::<P>(settings)
        .map_err(|error| Denial::undecided(format!("invalid settings: {error}")))?;
    let mut request = Request::parse(request)?;
    request.purpose = purpose(&request);
    let mut verdict = policy.admit(&request)?.detached();
    if asks_for_echo(id, &request) {
        verdict.echo([ECHO, ": ", id].concat());
    }
    Ok(verdict)
}

fn asks_for_echo(id: &str, request: &Request<'_>) -> bool {
    let named = || request.object.at(&["metadata", "annotations", ECHO]).ok()?.as_text();
    request.dry_run && named().is_some_and(|named| named == id)
}

fn load<P: Policy>(json: Json<'_>) -> Result<P, SettingsError> {
    let policy: P = settings::parse(json)?;
    policy.check_settings()?;
    Ok(policy)
}
