//! The three functions that Kubewarden calls. None of them fails or traps: Kubewarden would turn
//! that into a denial that `failurePolicy` cannot rescue.

use kubewarden_policy_sdk::settings::SettingsValidationResponse;
use schemars::JsonSchema;
use serde::de::DeserializeOwned;

use super::release;
use super::request::Request;
use super::settings::{self, SettingsError};
use super::verdict::{Denial, Verdict, to_json};
use crate::json::{Document, Json, Text};

/// On a dry run, the module that this annotation names says that it was reached. In monitor mode, nothing else shows that.
const ECHO: &str = "io.batchwarden.echo";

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
            $crate::policy::entry::register::<$policy>(|payload| {
                Ok($crate::policy::entry::validate::<$policy>(env!("CARGO_PKG_NAME"), payload))
            });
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
pub fn register<P: Policy>(validate: Handler) {
    #[cfg(target_arch = "wasm32")]
    {
        use kubewarden_policy_sdk::protocol_version_guest;
        use kubewarden_policy_sdk::wapc_guest::register_function;

        register_function("protocol_version", protocol_version_guest);
        register_function("validate_settings", |payload| Ok(validate_settings::<P>(payload)));
        register_function("validate", validate);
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
    match decide::<P>(id, payload).unwrap_or_else(Verdict::deny) {
        verdict if verdict.is_undecided() && release::only_lets_go(payload) => Verdict::accept(),
        verdict => verdict,
    }
    .into_response()
}

fn decide<P: Policy>(id: &str, payload: &[u8]) -> Result<Verdict<'static>, Denial> {
    let document = Document::parse(payload)?;
    let [request, settings] = document.root().pick(["request", "settings"])?;
    let policy = load::<P>(settings)
        .map_err(|error| Denial::undecided(format!("invalid settings: {error}")))?;
    let request = Request::parse(request)?;
    Ok(policy.admit(&request)?.detached().and_warning(echo(id, &request)))
}

fn echo(id: &str, request: &Request<'_>) -> Option<String> {
    let asked = request.dry_run.then(|| request.object.at(&["metadata", "annotations", ECHO]))?;
    let named: Text<'_> = asked.ok()?.as_text()?;
    (named == id).then(|| [ECHO, ": ", id].concat())
}

fn load<P: Policy>(json: Json<'_>) -> Result<P, SettingsError> {
    let policy: P = settings::parse(json)?;
    policy.check_settings()?;
    Ok(policy)
}
