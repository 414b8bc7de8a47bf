//! `settings.schema.json`: a policy's settings type, for the tools that cannot link its crate.

use std::path::Path;
use std::{env, fs, io};

use schemars::generate::SchemaSettings;

use crate::Policy;

/// Fails if the schema in `folder` is stale. With `BATCHWARDEN_GENERATE` set, rewrites it instead.
pub fn keep_current<P: Policy>(folder: &str) -> io::Result<()> {
    let generator = SchemaSettings::draft07()
        .with(|settings| settings.inline_subschemas = true)
        .into_generator();
    let schema = serde_json::to_string_pretty(&generator.into_root_schema_for::<P>())? + "\n";
    let file = Path::new(folder).join("settings.schema.json");
    if env::var_os("BATCHWARDEN_GENERATE").is_some() {
        fs::write(file, schema)
    } else if fs::read_to_string(&file)? == schema {
        Ok(())
    } else {
        Err(io::Error::other(format!("{} is stale: run `make generate`", file.display())))
    }
}
