//! The order of a text report, and which results only repeat another.

use std::collections::HashMap;

use check::{Effect, Judgement};

use super::wording::{Gravity, gravity, sentences};

/// A result, and those of which the same is said.
pub struct Group<'a> {
    pub first: &'a Judgement,
    pub repeats: Vec<&'a Judgement>,
}

/// The gravest come first, and otherwise they keep the order of the input.
pub fn each_by_itself(results: &[Judgement]) -> Vec<Group<'_>> {
    by_gravity(results.iter().map(|first| Group { first, repeats: Vec::new() }).collect())
}

/// As [`each_by_itself`], of the results that have findings.
pub fn folded(results: &[Judgement]) -> Vec<Group<'_>> {
    let mut groups: Vec<Group<'_>> = Vec::new();
    let mut positions = HashMap::new();
    for result in results.iter().filter(|result| result.findings().next().is_some()) {
        let position = *positions.entry(gist(result)).or_insert(groups.len());
        match groups.get_mut(position) {
            Some(group) => group.repeats.push(result),
            None => groups.push(Group { first: result, repeats: Vec::new() }),
        }
    }
    by_gravity(groups)
}

fn by_gravity(mut groups: Vec<Group<'_>>) -> Vec<Group<'_>> {
    let gravest = |group: &Group<'_>| group.first.findings().map(|(_, it)| gravity(it)).min();
    groups.sort_by_cached_key(|group| gravest(group).unwrap_or(Gravity::Nothing));
    groups
}

/// All that is said of an object, but its name.
fn gist(result: &Judgement) -> String {
    let (kind, name) = (&result.request.kind.kind, &result.request.name);
    let named = format!("{kind} \"{name}\"");
    let mut gist = kind.clone();
    for (finding, sentence) in sentences(result) {
        gist += &sentence.replace(&named, "");
        if let Effect::Mutate { patch, .. } = &finding.effect {
            gist += &patch.to_string();
        }
    }
    gist
}
