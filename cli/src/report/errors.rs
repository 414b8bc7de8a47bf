//! The errors for a terminal, one for each cause.

use std::collections::HashMap;

use check::InputError;

/// Of the other places with the same cause, so many are named.
const MAX_NAMED_PLACES: usize = 10;

/// With `verbose`, each has a line of its own.
pub fn lines(errors: &[InputError], verbose: bool) -> Vec<String> {
    if verbose {
        return errors.iter().map(ToString::to_string).collect();
    }
    let mut groups: Vec<(&InputError, Vec<String>)> = Vec::new();
    let mut positions = HashMap::new();
    for error in errors {
        let position = *positions.entry(&error.cause).or_insert(groups.len());
        match groups.get_mut(position) {
            Some((_, others)) => others.push(error.place.to_string()),
            None => groups.push((error, Vec::new())),
        }
    }
    groups.into_iter().map(|(first, others)| line(first, others)).collect()
}

fn line(first: &InputError, mut others: Vec<String>) -> String {
    if others.is_empty() {
        return first.to_string();
    }
    if let unnamed @ 1.. = others.len().saturating_sub(MAX_NAMED_PLACES) {
        others.truncate(MAX_NAMED_PLACES);
        others.push(format!("and {unnamed} that -v lists"));
    }
    format!("{first} (the same for {})", others.join(", "))
}
