//! The field that an unknown one was probably meant to be.

use shared::kube::field::Path;
use shared::kube::text::nearest;

use super::shape::{Shape, Shapes};

/// Of one object's unknown fields, so many get a suggestion.
pub const MAX_SEARCHES: usize = 50;

/// How far below its place a misplaced field is looked for. A Job's Pod spec lies so far below the Job.
const MAX_LEVELS: usize = 3;

/// A shorter name begins too many others.
const MIN_PREFIX_LENGTH: usize = 4;

/// A map in the object, with its shape.
pub struct Holder<'s> {
    pub shape: &'s Shape,
    pub path: Path,
}

/// A similar name in the same place, or else the path of the same name further out or further in.
pub fn meant(key: &str, holders: &[Holder<'_>], shapes: &Shapes) -> Option<String> {
    let (own, outer) = holders.split_last()?;
    let names = || own.shape.properties.keys().map(String::as_str);
    let respelt = names().find(|name| is_same_word(name, key)).or_else(|| nearest(key, names()));
    if let Some(name) = respelt {
        return Some(name.to_owned());
    }
    let further_out = outer.iter().rev().find(|holder| holder.shape.properties.contains_key(key));
    let moved = further_out.map(|holder| holder.path.field(key));
    if let Some(path) = moved.or_else(|| further_in(key, own, shapes)) {
        return Some(path.to_string());
    }
    let mut longer = names().filter(|name| key.len() >= MIN_PREFIX_LENGTH && name.starts_with(key));
    longer.next().map(str::to_owned)
}

/// As `restart_policy` and `RestartPolicy` are.
fn is_same_word(name: &str, key: &str) -> bool {
    let letters = key.bytes().filter(u8::is_ascii_alphanumeric);
    letters.map(|letter| letter.to_ascii_lowercase()).eq(name.to_ascii_lowercase().bytes())
}

/// Only a field that one place alone has at the nearest level counts.
fn further_in(key: &str, start: &Holder<'_>, shapes: &Shapes) -> Option<Path> {
    let mut level = vec![(start.shape, start.path.clone())];
    for _ in 0..MAX_LEVELS {
        let mut next = Vec::new();
        for (shape, path) in &level {
            for (name, inner) in shape.properties.iter().filter(|(name, _)| *name != "status") {
                next.push(match &inner.items {
                    Some(item) => (shapes.resolve(item), path.field(&format!("{name}[*]"))),
                    None => (shapes.resolve(inner), path.field(name)),
                });
            }
        }
        // The three lists of containers have the same fields, and the plain one comes first.
        let is_other_container = |path: &Path| path.to_string().contains("Containers[*]");
        next.retain(|(_, path)| !is_other_container(path));
        let mut found = next.iter().filter(|(shape, _)| shape.properties.contains_key(key));
        if let Some((_, path)) = found.next() {
            return found.next().is_none().then(|| path.field(key));
        }
        level = next;
    }
    None
}
