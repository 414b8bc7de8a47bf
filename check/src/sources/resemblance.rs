//! Whether a file that was found in a folder is meant for a cluster. One that is not never fails a run.

use std::collections::BTreeMap;

use serde::de::IgnoredAny;
use serde_json::Value;

const KUSTOMIZE: &str = "kustomize.config.k8s.io/";
const KUSTOMIZE_PLUGIN: &str = "builtin";

/// How Go's, Jinja's and ERB's actions begin.
const TEMPLATE_MARKS: [&str; 3] = ["{{", "{%", "<%"];

pub fn resembles_object(value: &Value) -> bool {
    let api_version = value.get("apiVersion").and_then(Value::as_str).unwrap_or_default();
    value.as_array().is_some_and(|items| items.iter().any(resembles_object))
        // A manifest with no-break spaces after its colons is one long string.
        || value.as_str().is_some_and(|text| text.starts_with("apiVersion:") || text.starts_with("kind:"))
        || (has_usual_keys(|key| value.get(key).is_some()) && !api_version.starts_with(KUSTOMIZE) && api_version != KUSTOMIZE_PLUGIN)
}

/// Two of them will do, so that a typing error in a third is reported rather than skipped.
fn has_usual_keys(has: impl Fn(&str) -> bool) -> bool {
    let usual = ["apiVersion", "kind", "metadata"].into_iter().filter(|key| has(key)).count();
    usual >= 2 && ["metadata", "spec", "request", "items"].into_iter().any(has)
}

/// For text that cannot be read, and so is judged by its outermost keys.
pub fn may_hold_objects(text: &str) -> bool {
    let text = text.replace(['\0', '\u{feff}', char::REPLACEMENT_CHARACTER], "");
    if let Ok(members) = serde_json::from_str::<BTreeMap<String, IgnoredAny>>(&text) {
        return has_usual_keys(|key| members.contains_key(key));
    }
    let keys = || text.lines().filter_map(key_of_line);
    let outermost = keys().map(|(indent, _)| indent).min();
    let has = |wanted: &str| keys().any(|(indent, key)| Some(indent) == outermost && key == wanted);
    let is_kustomization = || {
        let mut versions = text.lines().filter(|line| line.starts_with("apiVersion"));
        versions.clone().next().is_some() && versions.all(|line| line.contains(KUSTOMIZE))
    };
    // Broken JSON or flow YAML on one line has no indentation to go by.
    let is_inline = |line: &str| line.starts_with('{') && has_usual_keys(|key| line.contains(key));
    let is_cut_short = has("apiVersion") && has("kind");
    (is_cut_short || has_usual_keys(has) || text.lines().any(is_inline)) && !is_kustomization()
}

/// The indentation and the key of a line such as `kind: Job` or `"kind": "Job",`.
fn key_of_line(line: &str) -> Option<(usize, &str)> {
    let content = line.trim_start();
    let key = content.split_once(':')?.0.trim_end().trim_matches(['"', '\'']);
    let is_word = !key.is_empty() && key.chars().all(|it| it.is_alphanumeric() || it == '_');
    is_word.then(|| (line.len() - content.len(), key))
}

/// Whether the fault at this line, counted from 1, is an action of a template. A quoted `{{` is only text.
pub fn is_template(text: &str, line: usize) -> bool {
    let has_action = |line: &str| {
        let unquoted = line.split(['"', '\'', '#']).next().unwrap_or_default();
        TEMPLATE_MARKS.iter().any(|mark| unquoted.contains(mark))
    };
    // A parser may notice it only at the next line.
    text.lines().take(line).skip(line.saturating_sub(2)).any(has_action)
}
