//! batchwarden's own modules, as the build script compiled them.

use anyhow::{Context, Result};

use crate::metadata::{self, Metadata, annotation};
use crate::yaml::{self, Dialect};

pub const VERSION: &str = env!("CARGO_PKG_VERSION");

/// Stands where the operator's own registry goes. `.invalid` never resolves.
pub const PLACEHOLDER_REGISTRY: &str = "registry.invalid/batchwarden";

/// In name order.
pub const ALL: &[Builtin] = include!(concat!(env!("OUT_DIR"), "/builtin.rs"));

pub struct Builtin {
    pub id: &'static str,
    code: &'static [u8],
    /// Names and texts of files in the policy's folder.
    files: &'static [(&'static str, &'static str)],
}

pub fn find(id: &str) -> Result<&'static Builtin> {
    ALL.iter().find(|builtin| builtin.id == id).with_context(|| {
        let ids: Vec<_> = ALL.iter().map(|builtin| builtin.id).collect();
        format!("{id:?} is not a built-in policy; those are {}", ids.join(", "))
    })
}

impl Builtin {
    /// A file of the policy's folder, if the build script embeds those of that name.
    pub fn file(&self, wanted: &str) -> Option<&'static str> {
        self.files.iter().find(|(name, _)| *name == wanted).map(|(_, text)| *text)
    }

    /// `metadata.yml`, plus the annotations that come from the workspace and from the files beside it.
    pub fn metadata(&self) -> Result<Metadata> {
        let file = |name| self.file(name);
        let mut metadata: Metadata =
            yaml::from_str(file("metadata.yml").unwrap_or_default(), Dialect::Core)
                .with_context(|| format!("policies/{}/metadata.yml", self.id))?;
        let derived = [
            (annotation::TITLE, Some(self.id)),
            (annotation::VERSION, Some(VERSION)),
            (annotation::LICENSE, Some(env!("CARGO_PKG_LICENSE"))),
            (annotation::USAGE, file("README.md")),
            (annotation::SETTINGS_SCHEMA, file("settings.schema.json")),
            (annotation::MATCH_CONDITION, file("match.cel")),
        ];
        metadata
            .annotations
            .extend(derived.into_iter().filter_map(|(key, text)| Some((key.into(), text?.into()))));
        Ok(metadata)
    }

    /// The module as it is published, with its metadata section.
    pub fn wasm(&self) -> Result<Vec<u8>> {
        self.wasm_with(&self.metadata()?)
    }

    pub(crate) fn wasm_with(&self, metadata: &Metadata) -> Result<Vec<u8>> {
        metadata::append(self.code, metadata)
    }
}
