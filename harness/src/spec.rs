//! A policy that is configured, but not yet compiled.

use anyhow::{Context, Result};

use crate::builtin::{self, Builtin};
use crate::metadata::{Metadata, annotation};
use crate::policy::{Policy, PolicyConfig};
use crate::registration::Registration;
use crate::runtime::Runtime;

/// A module, its settings, and the requests that it is to see.
pub struct PolicySpec {
    /// The name under which it is served and reported.
    pub id: String,
    /// The module's bytes.
    pub wasm: Vec<u8>,
    /// The module's metadata section.
    pub metadata: Metadata,
    /// Its settings, mode and grants.
    pub config: PolicyConfig,
    /// Which requests the API server sends it.
    pub registration: Registration,
}

impl PolicySpec {
    /// The built-in policies that are on unless they are turned off, with their default settings.
    pub fn default_set() -> Result<Vec<Self>> {
        let mut specs = builtin::ALL.iter().map(Self::with_defaults).collect::<Result<Vec<_>>>()?;
        specs.retain(|spec| !spec.metadata.is_set(annotation::OPT_IN));
        Ok(specs)
    }

    /// A built-in policy with its default settings.
    pub fn with_defaults(builtin: &Builtin) -> Result<Self> {
        let metadata = builtin.metadata()?;
        let config = PolicyConfig::requested_by(&metadata);
        let registration = Registration::for_module(&metadata, &config.settings)?;
        let (id, wasm) = (builtin.id.to_owned(), builtin.wasm_with(&metadata)?);
        Ok(Self { id, wasm, metadata, config, registration })
    }

    /// Compiles the module and has it check its settings.
    pub fn start(&self, runtime: &Runtime) -> Result<Policy> {
        let module = runtime.compile(&self.wasm).with_context(|| format!("policy {}", self.id))?;
        Policy::load(&self.id, module, self.config.clone())
    }

    /// The chart gives policies longer names, so a module's title names them too.
    pub fn answers_to(&self, name: &str) -> bool {
        self.id == name || self.metadata.annotation(annotation::TITLE) == Some(name)
    }
}
