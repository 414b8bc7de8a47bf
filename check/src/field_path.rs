//! Follows a field's path, as Kubernetes writes it, into an object.

use harness::yaml::Step;
use serde_json::Value;

/// As much of a path as an object has.
pub struct Reach<'a> {
    pub steps: Vec<Step<'a>>,
    /// At the end of those steps.
    pub value: &'a Value,
    pub is_whole: bool,
}

pub fn follow<'a>(mut path: &str, mut value: &'a Value) -> Reach<'a> {
    let mut steps = Vec::new();
    while let Some((step, inner, rest)) = first_step(path, value) {
        steps.push(step);
        (path, value) = (rest, inner);
    }
    Reach { steps, value, is_whole: path.is_empty() }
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
    let ends = path.match_indices(['.', '[']).map(|(end, _)| end);
    ends.chain([path.len()]).find_map(|end| member(path.get(..end)?, path.get(end..)?))
}
