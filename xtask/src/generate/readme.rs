//! The settings table in a policy's README.

use anyhow::{Context, Result};
use harness::settings_table;

use super::source::Module;

const START: &str = "<!-- settings -->\n";
const END: &str = "<!-- /settings -->";

pub fn render(module: &Module) -> Result<String> {
    let readme = module.builtin.file("README.md").unwrap_or_default();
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
