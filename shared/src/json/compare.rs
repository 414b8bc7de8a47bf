//! Exact comparison: key order and escapes do not count, null is absent, and nothing else is excused.

use std::collections::BTreeSet;

use super::path::Step;
use super::value::{Json, Kind};

/// Calls `found` with each place where `old` and `new` differ, in key order.
///
/// A map that only one side has is entered too, so its leaves are named; if it has none, it is.
pub fn differences<'a>(old: Json<'a>, new: Json<'a>, found: &mut dyn FnMut(&[Step<'a>])) {
    walk(old, new, &mut Vec::new(), found);
}

impl Json<'_> {
    /// Whether the two have no [`differences`].
    pub fn same_as(self, other: Self) -> bool {
        !walk(self, other, &mut Vec::new(), &mut |_| {})
    }
}

/// Tells whether it found a difference.
fn walk<'a>(
    old: Json<'a>,
    new: Json<'a>,
    path: &mut Vec<Step<'a>>,
    found: &mut dyn FnMut(&[Step<'a>]),
) -> bool {
    if old.written() == new.written() {
        return false;
    }
    let mut differs_below = false;
    let mut descend = |step, old, new| {
        path.push(step);
        differs_below |= walk(old, new, path, found);
        path.pop();
    };
    let differs_here = match (old.kind(), new.kind()) {
        (Kind::Map | Kind::Null, Kind::Map | Kind::Null) => {
            let [before, after] = [old, new].map(|map| map.sorted_members().unwrap_or_default());
            let mut keys = BTreeSet::new();
            keys.extend(before.keys().chain(after.keys()));
            for key in keys {
                let [old, new] =
                    [&before, &after].map(|map| map.get(key).copied().unwrap_or(old.absent()));
                descend(Step::Key(key.clone()), old, new);
            }
            old.kind() != new.kind() && !differs_below
        }
        (Kind::List, Kind::List) => {
            let items = |list: Json<'a>| list.items().into_iter().flatten();
            for (index, (old, new)) in items(old).zip(items(new)).enumerate() {
                descend(Step::Index(index), old, new);
            }
            items(old).count() != items(new).count()
        }
        (Kind::String, Kind::String) => old.as_text() != new.as_text(),
        _ => true,
    };
    if differs_here {
        found(path);
    }
    differs_here || differs_below
}
