//! The settings table in a policy's README.

use anyhow::{Context, Result};
use harness::metadata::annotation;
use serde_json::Value;

use super::{Module, properties, text};

const START: &str = "<!-- settings -->\n";
const END: &str = "<!-- /settings -->";

pub fn render(module: &Module) -> Result<String> {
    let readme = module.annotation(annotation::USAGE)?;
    let (before, after) = readme
        .split_once(START)
        .and_then(|(before, rest)| Some((before, rest.split_once(END)?.1)))
        .with_context(|| {
            format!(
                "policies/{}/README.md needs the lines {START:?} and {END:?}",
                module.builtin.id
            )
        })?;
    let table = match rows("", &module.schema) {
        rows if rows.is_empty() => "This policy has no settings.\n".to_owned(),
        rows => format!("| Key | Default | Meaning |\n|---|---|---|\n{rows}"),
    };
    Ok(format!("{before}{START}{table}{END}{after}"))
}

fn rows(prefix: &str, schema: &Value) -> String {
    let row = |(key, setting): (&String, &Value)| {
        let key = format!("{prefix}{key}");
        let default = match setting.get("default") {
            _ if setting.get("properties").is_some() => "see below".to_owned(),
            Some(default) => format!("`{}`", default.to_string().replace("\",\"", "\", \"")),
            None => "required".to_owned(),
        };
        let entry = setting.get("items").unwrap_or(setting);
        let mut meaning = text(setting, "description").replace('\n', " ");
        if let Some(choices) = entry.get("enum").and_then(Value::as_array) {
            let choices: Vec<_> = choices.iter().filter_map(Value::as_str).collect();
            meaning += &format!(" Out of `{}`.", choices.join("`, `"));
        }
        let below = rows(
            &if setting.get("items").is_some() { format!("{key}[].") } else { format!("{key}.") },
            entry,
        );
        format!("| `{key}` | {default} | {meaning} |\n{below}")
    };
    properties(schema).map(row).collect()
}
