//! The three functions that Kubewarden calls. None of them fails or traps: Kubewarden would turn
//! that into a denial that `failurePolicy` cannot rescue.

use schemars::JsonSchema;
use serde::de::DeserializeOwned;

use crate::json::{Document, Json, write_string};
use crate::settings::{self, SettingsError};
use crate::{Denial, Request, Verdict};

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
            $crate::entry::register::<$policy>();
        }

        #[test]
        fn settings_schema_is_current() {
            $crate::schema::keep_current::<$policy>(env!("CARGO_MANIFEST_DIR")).unwrap();
        }
    };
}

/// Hands the functions to waPC, which exists on wasm32 only.
pub fn register<P: Policy>() {
    #[cfg(target_arch = "wasm32")]
    {
        wapc_guest::register_function("protocol_version", |_| Ok(br#""v1""#.to_vec()));
        wapc_guest::register_function("validate_settings", |payload| {
            Ok(validate_settings::<P>(payload))
        });
        wapc_guest::register_function("validate", |payload| Ok(validate::<P>(payload)));
    }
}

pub fn validate_settings<P: Policy>(payload: &[u8]) -> Vec<u8> {
    let document = Document::parse(payload).map_err(SettingsError::from);
    match document.and_then(|document| load::<P>(document.root())) {
        Ok(_) => br#"{"valid":true}"#.to_vec(),
        Err(error) => {
            let mut out = br#"{"valid":false,"message":"#.to_vec();
            write_string(&mut out, &error.to_string());
            out.push(b'}');
            out
        }
    }
}

pub fn validate<P: Policy>(payload: &[u8]) -> Vec<u8> {
    respond::<P>(payload).unwrap_or_else(|denial| Verdict::deny(denial).to_response())
}

fn respond<P: Policy>(payload: &[u8]) -> Result<Vec<u8>, Denial> {
    let document = Document::parse(payload)?;
    let [request, settings] = document.root().pick(["request", "settings"])?;
    let policy = load::<P>(settings)
        .map_err(|error| Denial::undecided(format!("invalid settings: {error}")))?;
    Ok(policy.admit(&Request::parse(request)?)?.to_response())
}

fn load<P: Policy>(json: Json<'_>) -> Result<P, SettingsError> {
    let policy: P = settings::parse(json)?;
    policy.check_settings()?;
    Ok(policy)
}
