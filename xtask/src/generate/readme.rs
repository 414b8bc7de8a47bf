//! The settings table in a policy's README.

use std::fs;

use anyhow::{Context, Result};
use harness::settings_table;

use super::source::Module;
use crate::repository;

const START: &str = "<!-- settings -->\n";
const END: &str = "<!-- /settings -->";

pub fn render(module: &Module) -> Result<String> {
    let readme = fs::read_to_string(
        repository::root().join("policies").join(module.builtin.id).join("README.md"),
    )?;
    let (before, after) = readme
        .split_once(START)
        .and_then(|(before, rest)| Some((before, rest.split_once(END)?.1)))
        .with_context(|| {
            format!(
                "policies/{}/README.md needs the lines {START:?} and {END:?}",
                module.builtin.id
            )
        })?;
    Ok(format!("{before}{START}{}{END}{after}", settings_table::render(&module.schema)))
}
