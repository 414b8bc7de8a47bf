//! An AdmissionReview sent straight to a webhook, as an API server would send it.

use anyhow::{Context, Result};
use base64::prelude::{BASE64_STANDARD, Engine};
use harness::review::{AdmissionRequest, GroupVersionKind, Operation, UserInfo};
use serde_json::{Value, json};

use crate::Api;
use crate::objects::text;

/// What a webhook answered.
#[derive(Debug)]
pub struct Ruling {
    /// `None` if the request is allowed.
    pub denial: Option<String>,
    pub patch: json_patch::Patch,
    pub warnings: Vec<String>,
}

/// The review of a CREATE or, given `old`, of an UPDATE.
pub fn review(object: &Value, old: Option<&Value>) -> Result<Value> {
    let kind = GroupVersionKind::of(object).context("the object has no kind")?;
    let operation = if old.is_some() { Operation::Update } else { Operation::Create };
    let user = UserInfo::new("alice", vec!["system:authenticated".to_owned()]);
    let request = AdmissionRequest::new(kind, operation, user, Some(object), old)?;
    Ok(json!({"apiVersion": "admission.k8s.io/v1", "kind": "AdmissionReview", "request": request}))
}

impl Api {
    /// The webhook must serve the control plane's certificate.
    pub fn call_webhook(&self, url: &str, review: &Value) -> Result<Ruling> {
        let answer: Value =
            self.client.post(url).json(review).send()?.error_for_status()?.json()?;
        let response = answer.get("response").context("there is no response")?;
        let is_allowed = response.get("allowed") == Some(&Value::Bool(true));
        let patch = match text(response, "/patch") {
            "" => json_patch::Patch::default(),
            patch => serde_json::from_slice(&BASE64_STANDARD.decode(patch)?)?,
        };
        let warnings: Option<_> = serde_json::from_value(response.get("warnings").cloned().into())?;
        Ok(Ruling {
            denial: (!is_allowed).then(|| text(response, "/status/message").to_owned()),
            patch,
            warnings: warnings.unwrap_or_default(),
        })
    }
}
