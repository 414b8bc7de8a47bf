//! The three functions that Kubewarden calls. None of them fails or traps: Kubewarden would turn
//! that into a denial that `failurePolicy` cannot rescue.

use kubewarden_policy_sdk::settings::SettingsValidationResponse;
use schemars::JsonSchema;
use serde::de::DeserializeOwned;

use super::request::Request;
use super::settings::{self, SettingsError};
use super::verdict::{Denial, Verdict, to_json};
use crate::json::{Document, Json};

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
            $crate::policy::entry::register::<$policy>();
        }

        #[test]
        fn settings_schema_is_current() {
            $crate::policy::schema::keep_current::<$policy>(env!("CARGO_MANIFEST_DIR")).unwrap();
        }
    };
}

/// Hands the functions to waPC, which exists on wasm32 only.
pub fn register<P: Policy>() {
    #[cfg(target_arch = "wasm32")]
    {
        use kubewarden_policy_sdk::protocol_version_guest;
        use kubewarden_policy_sdk::wapc_guest::register_function;

        register_function("protocol_version", protocol_version_guest);
        register_function("validate_settings", |payload| Ok(validate_settings::<P>(payload)));
        register_function("validate", |payload| Ok(validate::<P>(payload)));
    }
}

/// Answers the bare settings with the SDK's `SettingsValidationResponse`.
pub fn validate_settings<P: Policy>(payload: &[u8]) -> Vec<u8> {
    let document = Document::parse(payload).map_err(SettingsError::from);
    let loaded = document.and_then(|document| load::<P>(document.root()));
    let message = loaded.err().map(|error| error.to_string());
    to_json(&SettingsValidationResponse { valid: message.is_none(), message })
}

/// Answers `{request, settings}` with the SDK's `ValidationResponse`.
pub fn validate<P: Policy>(payload: &[u8]) -> Vec<u8> {
    respond::<P>(payload).unwrap_or_else(|denial| Verdict::deny(denial).into_response())
}

fn respond<P: Policy>(payload: &[u8]) -> Result<Vec<u8>, Denial> {
    let document = Document::parse(payload)?;
    let [request, settings] = document.root().pick(["request", "settings"])?;
    let policy = load::<P>(settings)
        .map_err(|error| Denial::undecided(format!("invalid settings: {error}")))?;
    Ok(policy.admit(&Request::parse(request)?)?.into_response())
}

fn load<P: Policy>(json: Json<'_>) -> Result<P, SettingsError> {
    let policy: P = settings::parse(json)?;
    policy.check_settings()?;
    Ok(policy)
}
