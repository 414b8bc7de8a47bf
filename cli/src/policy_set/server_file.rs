//! Kubewarden policy-server's `policies.yml`.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use harness::job_kinds::JobKinds;
use harness::lookup::Grants;
use harness::metadata::ResourceType;
use harness::registration::Registration;
use harness::yaml::{self, Dialect};
use harness::{Mode, PolicyConfig, PolicySpec};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::source::ModuleSource;

/// Unlike Kubewarden, we refuse an unknown key: a misspelt `settings` would quietly mean the defaults.
#[derive(Default, Deserialize, Serialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct ServerEntry {
    pub module: String,
    #[serde(default)]
    pub policy_mode: Mode,
    #[serde(default)]
    pub allowed_to_mutate: bool,
    #[serde(default)]
    pub settings: Map<String, Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub message: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub timeout_eval_seconds: Option<u16>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub context_aware_resources: Vec<ResourceType>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub host_capabilities: Vec<String>,
    /// Our own key, which Kubewarden passes over.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub job_kinds: Option<JobKinds>,
}

impl ServerEntry {
    /// An entry with default settings, and the mode and permissions of `config`.
    pub fn permitted_as(module: String, config: &PolicyConfig) -> Self {
        let Grants { host_capabilities, context_aware_resources } = Grants::clone(&config.grants);
        Self {
            module,
            policy_mode: config.mode,
            allowed_to_mutate: config.allowed_to_mutate,
            host_capabilities,
            context_aware_resources,
            ..Self::default()
        }
    }

    /// Without a `registration`, the module's metadata gives one.
    pub(super) fn into_spec(
        self,
        id: &str,
        registration: Option<Registration>,
        source: &ModuleSource<'_>,
    ) -> Result<PolicySpec> {
        ensure!(!id.is_empty() && !id.contains('/'), "an id must not be empty or hold a '/'");
        ensure!(self.timeout_eval_seconds != Some(0), "timeoutEvalSeconds: must be at least 1");
        let (wasm, metadata) = source.fetch(&self.module)?;
        let registration =
            registration.map_or_else(|| Registration::for_module(&metadata, &self.settings), Ok)?;
        let grants = Grants {
            host_capabilities: self.host_capabilities,
            context_aware_resources: self.context_aware_resources,
        };
        let time_limit =
            self.timeout_eval_seconds.map(|seconds| Duration::from_secs(seconds.into()));
        let config = PolicyConfig {
            settings: self.settings,
            mode: self.policy_mode,
            allowed_to_mutate: self.allowed_to_mutate,
            message: self.message,
            time_limit: time_limit.unwrap_or(PolicyConfig::default().time_limit),
            grants: Arc::new(grants),
        };
        Ok(PolicySpec { id: id.to_owned(), wasm, metadata, config, registration })
    }
}

pub(super) fn parse(
    text: &str,
    source: &ModuleSource<'_>,
    default_kinds: &JobKinds,
) -> Result<Vec<PolicySpec>> {
    let entries: Map<String, Value> = yaml::from_str(text, Dialect::Core)?;
    let read = |id: &str, entry: Value| {
        ensure!(entry.get("policies").is_none(), "policy groups are not supported");
        let mut entry: ServerEntry = yaml::from_value(without_unset_keys(entry))?;
        let kinds = entry.job_kinds.take();
        let mut spec = entry.into_spec(id, None, source)?;
        spec.turn_on(kinds.as_ref().unwrap_or(default_kinds))?;
        Ok(spec)
    };
    entries
        .into_iter()
        .map(|(id, entry)| read(&id, entry).with_context(|| format!("policy {id}")))
        .collect()
}

/// `settings:` with nothing after it is null, which means unset.
pub(super) fn without_unset_keys(mut entry: Value) -> Value {
    if let Some(members) = entry.as_object_mut() {
        members.retain(|_, value| !value.is_null());
    }
    entry
}
