//! A mutation as a diff of YAML.

use std::time::Duration;

use anyhow::Result;
use harness::yaml;
use serde_json::Value;
use similar::{ChangeTag, TextDiff};

/// Past this, the diff is still right but no longer the shortest.
const TIME_LIMIT: Duration = Duration::from_secs(1);

/// The changed lines under the keys that lead to them. Neighbouring lines would say less about the
/// place, and could bring a secret into a CI log.
pub fn outline(before: Value, after: Value) -> Result<String> {
    let [before, after] = [before, after].map(|mut object| {
        // A patch that removes a key may reorder the others.
        object.sort_all_objects();
        yaml::to_string(&object)
    });
    let (before, after) = (before?, after?);
    let diff = TextDiff::configure().timeout(TIME_LIMIT).diff_lines(&before, &after);

    let mut outline = String::new();
    let mut unshown_parents: Vec<&str> = Vec::new();
    for change in diff.iter_all_changes() {
        let line = change.value();
        unshown_parents.retain(|parent| depth(parent) < depth(line));
        if change.tag() == ChangeTag::Equal {
            unshown_parents.push(line);
        } else {
            outline.extend(unshown_parents.drain(..).flat_map(|parent| ["  ", parent]));
            outline += &format!("{} {line}", change.tag());
        }
    }
    Ok(outline)
}

/// A list's dash may stand right below its key, yet lies inside it.
fn depth(line: &str) -> usize {
    let content = line.trim_start_matches(' ');
    match content.trim_end() {
        "" => usize::MAX,
        _ => line.len() - content.len() + usize::from(content.starts_with("- ")),
    }
}
