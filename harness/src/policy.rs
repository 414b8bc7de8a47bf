//! A module with its settings, answering as Kubewarden's policy-server would.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use kubewarden_policy_sdk::response::ValidationResponse;
use kubewarden_policy_sdk::settings::SettingsValidationResponse;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use serde_json::{Map, Value};

use crate::explanation::Purpose;
use crate::lookup::{Cluster, Grants, Host, Offline};
use crate::metadata::Metadata;
use crate::patch;
use crate::review::{AdmissionRequest, Answer, Decision, Denial};
use crate::runtime::{CallError, Module};

#[derive(Clone, Copy, Debug, Default, Deserialize, Serialize, PartialEq, Eq)]
#[serde(rename_all = "lowercase")]
pub enum Mode {
    #[default]
    Protect,
    /// Decide, then admit the request unchanged.
    Monitor,
}

impl Mode {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Protect => "protect",
            Self::Monitor => "monitor",
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct PolicyConfig {
    pub settings: Map<String, Value>,
    pub mode: Mode,
    pub allowed_to_mutate: bool,
    /// Replaces the text of every denial.
    pub message: Option<String>,
    pub time_limit: Duration,
    pub grants: Arc<Grants>,
}

impl Default for PolicyConfig {
    fn default() -> Self {
        Self {
            settings: Map::new(),
            mode: Mode::Protect,
            allowed_to_mutate: false,
            message: None,
            time_limit: Duration::from_secs(2),
            grants: Arc::default(),
        }
    }
}

impl PolicyConfig {
    /// Default settings, and all that the module's metadata asks for: to mutate, and its lookups.
    pub fn requested_by(metadata: &Metadata) -> Self {
        let grants = Grants {
            host_capabilities: metadata.host_capabilities.clone(),
            context_aware_resources: metadata.context_aware_resources.clone(),
        };
        Self { allowed_to_mutate: metadata.mutating, grants: Arc::new(grants), ..Self::default() }
    }
}

pub struct Policy {
    pub id: String,
    pub config: PolicyConfig,
    pub(crate) module: Module,
}

/// Asks the module about its settings. `Some` is its reason for refusing them.
pub fn check_settings(module: &Module, config: &PolicyConfig) -> Result<Option<String>> {
    let payload = serde_json::to_vec(&config.settings)?;
    let output = module.call("validate_settings", payload, Host::default(), config.time_limit)?;
    let response: SettingsValidationResponse =
        serde_json::from_slice(&output.bytes).context("unreadable answer")?;
    Ok((!response.valid).then(|| response.message.unwrap_or_default()))
}

impl Policy {
    /// Fails if the module refuses its settings.
    pub fn load(id: &str, module: Module, config: PolicyConfig) -> Result<Self> {
        if let Some(reason) =
            check_settings(&module, &config).with_context(|| format!("policy {id}"))?
        {
            bail!("policy {id}: invalid settings: {reason}");
        }
        Ok(Self { id: id.to_owned(), config, module })
    }

    /// The module's own verdict, as `/audit` gives it. [`Self::enforce`] makes it the answer of `/validate`.
    ///
    /// A fault during the call is a denial with code 500. `Err` means that the module never saw the
    /// request, which is for the webhook's `failurePolicy` to handle.
    pub fn evaluate(
        &self,
        request: &AdmissionRequest,
        cluster: Arc<dyn Cluster>,
    ) -> Result<Answer> {
        self.evaluate_payload(self.payload_for(request, None, &*cluster)?, request, cluster)
    }

    /// What the module's `validate` function receives.
    pub fn payload(&self, request: &AdmissionRequest) -> Result<Vec<u8>> {
        self.payload_for(request, None, &Offline::default())
    }

    pub(crate) fn payload_for(
        &self,
        request: &AdmissionRequest,
        purpose: Option<Purpose>,
        cluster: &dyn Cluster,
    ) -> Result<Vec<u8>> {
        #[derive(Serialize)]
        #[serde(rename_all = "camelCase")]
        struct Request<'a> {
            #[serde(flatten)]
            sent: &'a AdmissionRequest,
            #[serde(skip_serializing_if = "std::ops::Not::not")]
            partial_cluster: bool,
            #[serde(skip_serializing_if = "std::ops::Not::not")]
            by_command: bool,
            #[serde(skip_serializing_if = "Option::is_none")]
            purpose: Option<Purpose>,
        }
        #[derive(Serialize)]
        struct Payload<'a> {
            request: Request<'a>,
            settings: &'a Map<String, Value>,
        }
        let mut payload = Vec::with_capacity(2048 + request.object_bytes());
        let request = Request {
            sent: request,
            partial_cluster: cluster.is_partial(),
            by_command: cluster.is_read_by_command(),
            purpose,
        };
        serde_json::to_writer(&mut payload, &Payload { request, settings: &self.config.settings })?;
        Ok(payload)
    }

    /// As [`Self::evaluate`], with the payload spelt in another way.
    pub fn evaluate_payload(
        &self,
        payload: Vec<u8>,
        request: &AdmissionRequest,
        cluster: Arc<dyn Cluster>,
    ) -> Result<Answer> {
        let host = Host::new(self.config.grants.clone(), cluster);
        let answer = match self.module.call("validate", payload, host, self.config.time_limit) {
            Ok(output) => read_response(&output.bytes, request),
            Err(error @ CallError::Start(_)) => return Err(error.into()),
            Err(error) => Err(error.into()),
        };
        Ok(answer.unwrap_or_else(|error| fault_as_answer(&error)))
    }

    /// Applies the mode, `allowedToMutate` and the configured message.
    pub fn enforce(&self, answer: Answer) -> Answer {
        let denial = match answer.decision {
            _ if self.config.mode == Mode::Monitor => {
                return Answer { decision: Decision::Allow, ..answer };
            }
            Decision::Deny(denial) => denial,
            Decision::Patch(_) if !self.config.allowed_to_mutate => {
                let message = format!(
                    "policy {} tried to mutate the request, but allowedToMutate is off",
                    self.id
                );
                Denial { code: None, message, cause: None }
            }
            Decision::Allow | Decision::Patch(_) => return answer,
        };
        let denial = match self.config.message.clone() {
            Some(message) => Denial { code: denial.code, message, cause: Some(denial.message) },
            None => denial,
        };
        Answer { decision: Decision::Deny(denial), ..answer }
    }
}

/// The SDK's response, but for the object, which stays text.
#[derive(Deserialize)]
struct Response<'a> {
    #[serde(borrow)]
    mutated_object: Option<&'a RawValue>,
    #[serde(flatten)]
    verdict: ValidationResponse,
}

pub(crate) fn fault_as_answer(fault: &anyhow::Error) -> Answer {
    Answer::denial(Some(500), format!("internal server error: {fault:#}"))
}

pub(crate) fn read_response(output: &[u8], request: &AdmissionRequest) -> Result<Answer> {
    let Response { mutated_object, verdict } =
        serde_json::from_slice(output).context("unreadable answer")?;
    let deny = |code, message| Decision::Deny(Denial { code, message, cause: None });
    let decision = match (mutated_object, &request.object) {
        _ if !verdict.accepted => deny(verdict.code, verdict.message.unwrap_or_default()),
        (None, _) => Decision::Allow,
        (Some(_), None) => {
            deny(None, "the policy tried to mutate a request that has no object".to_owned())
        }
        (Some(mutated), Some(object)) => match patch::between(object, mutated)? {
            patch if patch.is_empty() => Decision::Allow,
            patch => Decision::Patch(patch),
        },
    };
    Ok(Answer {
        decision,
        warnings: verdict.warnings.unwrap_or_default(),
        audit_annotations: verdict.audit_annotations.into_iter().flatten().collect(),
    })
}
