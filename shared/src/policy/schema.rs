//! `settings.schema.json`: a policy's settings type, for the tools that cannot link its crate.

use std::io;
use std::path::Path;

use schemars::generate::SchemaSettings;

use super::entry::Policy;
use super::generated;

/// Fails if the schema in `folder` is stale. With `BATCHWARDEN_GENERATE` set, rewrites it instead.
pub fn keep_current<P: Policy>(folder: &str) -> io::Result<()> {
    let generator = SchemaSettings::draft07()
        .with(|settings| settings.inline_subschemas = true)
        .into_generator();
    let schema = serde_json::to_string_pretty(&generator.into_root_schema_for::<P>())? + "\n";
    generated::keep_current(&Path::new(folder).join("settings.schema.json"), &schema)
}
