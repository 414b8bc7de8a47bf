//! The patch between two objects that are held as text.

use std::collections::BTreeMap;

use json_patch::Patch;
use serde_json::value::RawValue;
use serde_json::{Map, Result, Value};

/// Each level reads its text once more, so below this one a value is parsed whole.
const MAX_PRUNED_DEPTH: usize = 12;

/// A parsed object takes twenty times the memory of its text, so what is spelt alike in both is never parsed.
pub fn between(before: &RawValue, after: &RawValue) -> Result<Patch> {
    let [before, after] = pruned(before, after, 0)?;
    Ok(json_patch::diff(&before, &after))
}

/// Both values, with null in place of the parts that they have in common.
fn pruned(before: &RawValue, after: &RawValue, depth: usize) -> Result<[Value; 2]> {
    let both_begin_with = |mark| [before, after].iter().all(|it| it.get().starts_with(mark));
    if before.get() == after.get() {
        Ok([Value::Null, Value::Null])
    } else if depth < MAX_PRUNED_DEPTH && both_begin_with('{') {
        pruned_maps(parse(before)?, parse(after)?, depth + 1)
    } else if depth < MAX_PRUNED_DEPTH && both_begin_with('[') {
        pruned_lists(parse(before)?, parse(after)?, depth + 1)
    } else {
        Ok([parse(before)?, parse(after)?])
    }
}

type Members<'a> = BTreeMap<String, &'a RawValue>;

fn pruned_maps(before: Members<'_>, mut after: Members<'_>, depth: usize) -> Result<[Value; 2]> {
    let (mut kept_before, mut kept_after) = (Map::new(), Map::new());
    for (key, old) in before {
        let Some(new) = after.remove(&key) else {
            kept_before.insert(key, Value::Null);
            continue;
        };
        let [old, new] = pruned(old, new, depth)?;
        if old != new {
            kept_before.insert(key.clone(), old);
            kept_after.insert(key, new);
        }
    }
    for (key, added) in after {
        kept_after.insert(key, parse(added)?);
    }
    Ok([kept_before.into(), kept_after.into()])
}

fn pruned_lists(before: Vec<&RawValue>, after: Vec<&RawValue>, depth: usize) -> Result<[Value; 2]> {
    let (mut kept_before, mut kept_after) = (Vec::new(), Vec::new());
    for (old, new) in before.iter().zip(&after) {
        let [old, new] = pruned(old, new, depth)?;
        let [old, new] = if old == new { [Value::Null, Value::Null] } else { [old, new] };
        kept_before.push(old);
        kept_after.push(new);
    }
    kept_before.resize(before.len(), Value::Null);
    for added in after.iter().skip(before.len()) {
        kept_after.push(parse(added)?);
    }
    Ok([kept_before.into(), kept_after.into()])
}

fn parse<'a, T: serde::Deserialize<'a>>(text: &'a RawValue) -> Result<T> {
    serde_json::from_str(text.get())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};
    use serde_json::value::to_raw_value;

    use super::*;

    /// Few keys and few scalars, so that two values often have parts in common.
    fn value() -> impl Strategy<Value = Value> {
        let scalar = prop_oneof![Just(Value::Null), (0..2).prop_map(Value::from)];
        scalar.prop_recursive(4, 24, 3, |inner| {
            let key = prop::sample::select(&["a", "b", "c/~"][..]);
            prop_oneof![
                prop::collection::vec(inner.clone(), 0..4).prop_map(Value::from),
                prop::collection::vec((key, inner), 0..4).prop_map(Value::from_iter),
            ]
        })
    }

    proptest! {
        #![proptest_config(Config { cases: 2000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

        #[test]
        fn it_has_the_operations_of_a_diff_of_the_whole_objects(before in value(), after in value()) {
            let sorted = |patch: Patch| {
                let mut operations: Vec<_> = patch.iter().map(ToString::to_string).collect();
                operations.sort();
                operations
            };
            let patch = between(&to_raw_value(&before)?, &to_raw_value(&after)?)?;
            prop_assert_eq!(sorted(patch), sorted(json_patch::diff(&before, &after)));
        }
    }
}
