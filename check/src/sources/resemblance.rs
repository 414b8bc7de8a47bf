//! Whether a file that was found in a folder is meant for a cluster. One that is not never fails a run.

use std::collections::BTreeMap;

use harness::review::GroupVersionKind;
use serde::de::IgnoredAny;
use serde_json::Value;

use crate::kinds::builtin::BuiltinKind;
use crate::kinds::known;

const KUSTOMIZE: &str = "kustomize.config.k8s.io/";
const KUSTOMIZE_PLUGIN: &str = "builtin";

/// How Go's, Jinja's and ERB's actions begin.
const TEMPLATE_MARKS: [&str; 3] = ["{{", "{%", "<%"];

pub fn resembles_object(value: &Value) -> bool {
    match value {
        Value::Array(items) => items.iter().any(resembles_object),
        // A manifest with no-break spaces after its colons is one long string.
        Value::String(text) => text.starts_with("apiVersion:") || text.starts_with("kind:"),
        _ => has_usual_keys(|key| value.get(key).is_some()) && !is_tools_own(value),
    }
}

/// Kustomize, kubeadm and others give their own files a kind too.
fn is_tools_own(value: &Value) -> bool {
    let text = |key| value.get(key).and_then(Value::as_str).unwrap_or_default();
    let has = |pointer: &str| value.pointer(pointer).is_some();
    let kind = GroupVersionKind::new(text("apiVersion"), text("kind"));
    let is_for_cluster =
        ["/metadata/name", "/metadata/generateName", "/spec", "/request", "/items"]
            .into_iter()
            .any(has)
            || BuiltinKind::at_any_version(&kind).is_some()
            || known::is_listed(&kind);
    !is_for_cluster
        || text("apiVersion").starts_with(KUSTOMIZE)
        || text("apiVersion") == KUSTOMIZE_PLUGIN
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
    let lines: Vec<_> = text.lines().take(line).collect();
    let is_at = |end: usize| {
        let Some((last, above)) = lines.get(..end).and_then(<[_]>::split_last) else {
            return false;
        };
        has_action(last) && !is_in_block_scalar(last, above)
    };
    // A parser may notice it only at the next line.
    is_at(lines.len()) || is_at(lines.len().saturating_sub(1))
}

fn is_in_block_scalar(line: &str, above: &[&str]) -> bool {
    let indent = |line: &str| line.len() - line.trim_start().len();
    let mut least = indent(line);
    let mut holders = above.iter().rev().filter(|it| !it.trim().is_empty()).filter(|holder| {
        let holds = indent(holder) < least;
        least = least.min(indent(holder));
        holds
    });
    holders.any(|holder| holder.trim_end_matches(['-', '+', ' ', '\r']).ends_with(['|', '>']))
}
