//! What the generators read, and what they give back.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::{Context, Result};
use harness::builtin::Builtin;
use harness::metadata::Metadata;
use serde_json::Value;

pub const GENERATED: &str = "# Written by `make generate`. Do not edit.\n";

/// Contents by path from the repository's root.
pub type Files = BTreeMap<PathBuf, String>;

pub struct Module {
    pub builtin: &'static Builtin,
    pub metadata: Metadata,
    pub schema: Value,
}

impl Module {
    pub fn annotation(&self, key: &str) -> Result<&str> {
        self.metadata
            .annotation(key)
            .with_context(|| format!("policies/{}/metadata.yml lacks {key}", self.builtin.id))
    }
}
