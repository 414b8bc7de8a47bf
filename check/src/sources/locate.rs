//! The field of a manifest that a finding is about, and its line. A policy names it only in its message.

use std::collections::HashMap;

use harness::yaml::Step;
use serde_json::Value;
use shared::kube::field::Path;

use super::manifest::Manifest;
use crate::finding::{Effect, Finding, Origin};

const ROOTS: [&str; 3] = ["metadata.", "spec.", "status."];

pub fn locate(findings: &mut [Finding], manifest: &Manifest) {
    let is_about_field = |finding: &&mut Finding| {
        finding.origin != Origin::Caveat && !matches!(finding.effect, Effect::Mutate { .. })
    };
    let mut findings = findings.iter_mut().filter(is_about_field).peekable();
    let Some(Ok(object)) = findings.peek().map(|_| manifest.object()) else { return };
    for finding in findings {
        let steps = match (&finding.field, finding.origin) {
            (Some(field), _) => follow(field, &object).0,
            (None, Origin::ApiServer) => Vec::new(),
            (None, _) => named_in(finding.message(), &object, manifest),
        };
        finding.line = manifest.lines.line_of(&steps);
        if finding.field.is_none() && !steps.is_empty() {
            finding.field = Some(path_of(&steps).to_string());
        }
    }
}

/// The first path in the message. Within that, or else anywhere, the first key or quoted value that it names.
fn named_in<'a>(message: &str, object: &'a Value, manifest: &Manifest) -> Vec<Step<'a>> {
    let path = message.split([' ', '(']).find(|word| ROOTS.iter().any(|it| word.starts_with(it)));
    let (mut steps, within) = follow(path.unwrap_or_default(), object);
    if path.is_some() && !within.is_object() {
        return steps;
    }
    let mut ranks = HashMap::new();
    let is_own_name =
        |text| [&manifest.name, &manifest.namespace].iter().any(|it| it.as_deref() == Some(text));
    for (rank, word) in message.split([' ', '=', '[', ']']).enumerate() {
        let word = word.trim_end_matches([',', ':', ';', '?', '.']);
        let text = word.trim_matches('"');
        if (text != word || text.contains('/')) && !is_own_name(text) {
            ranks.entry(text).or_insert(rank);
        }
    }
    steps.extend(first_named(within, &ranks).into_iter().flat_map(|(_, steps)| steps).rev());
    steps
}

/// The rank of the word, and the steps to it from the innermost on.
fn first_named<'a>(
    value: &'a Value,
    ranks: &HashMap<&str, usize>,
) -> Option<(usize, Vec<Step<'a>>)> {
    let below = |step: Step<'a>, inner: &'a Value| {
        let by_key = match step {
            Step::Key("apiVersion" | "kind") => return None,
            Step::Key(key) => ranks.get(key).map(|rank| (*rank, Vec::new())),
            Step::Index(_) => None,
        };
        let (rank, mut steps) = by_key.or_else(|| first_named(inner, ranks))?;
        steps.push(step);
        Some((rank, steps))
    };
    let found: Vec<_> = match value {
        Value::String(text) => return ranks.get(text.as_str()).map(|rank| (*rank, Vec::new())),
        Value::Object(members) => {
            members.iter().filter_map(|(key, it)| below(Step::Key(key), it)).collect()
        }
        Value::Array(items) => {
            (0..).zip(items).filter_map(|(index, it)| below(Step::Index(index), it)).collect()
        }
        _ => return None,
    };
    found.into_iter().min_by_key(|(rank, _)| *rank)
}

/// As many steps of a written path as the object has, and the value at their end.
fn follow<'a>(mut path: &str, mut value: &'a Value) -> (Vec<Step<'a>>, &'a Value) {
    let mut steps = Vec::new();
    while let Some((step, inner, rest)) = first_step(path, value) {
        steps.push(step);
        (path, value) = (rest, inner);
    }
    (steps, value)
}

fn first_step<'a, 'p>(path: &'p str, value: &'a Value) -> Option<(Step<'a>, &'a Value, &'p str)> {
    let member = |key: &str, rest| {
        let (key, inner) = value.as_object()?.get_key_value(key)?;
        Some((Step::Key(key), inner, rest))
    };
    if let Some((key, rest)) = path.strip_prefix('[').and_then(|path| path.split_once(']')) {
        return match key.parse() {
            Ok(index) if value.is_array() => Some((Step::Index(index), value.get(index)?, rest)),
            _ => member(key, rest),
        };
    }
    // A key may hold dots itself, so each place where it could end is tried.
    let path = path.strip_prefix('.').unwrap_or(path);
    let ends = path.match_indices(['.', '[', ':', ',', ';', ')']).map(|(end, _)| end);
    ends.chain([path.len()]).find_map(|end| member(path.get(..end)?, path.get(end..)?))
}

fn path_of(steps: &[Step<'_>]) -> Path {
    steps.iter().fold(Path::root(), |path, step| match step {
        Step::Key(key) => path.member(key),
        Step::Index(index) => path.index(*index),
    })
}
