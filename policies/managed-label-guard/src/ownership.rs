//! Who owns which field, by `metadata.managedFields`. That decides what a server-side apply removes or keeps.

use std::collections::{BTreeMap, BTreeSet};

use shared::json::{Json, Malformed, Text};
use shared::kube::field::Path;

/// The API server merges the oldest updaters into this one.
const MERGED_UPDATERS: &str = "ancient-changes";

/// It gives this one all fields when an object that had no owners is first applied.
const FIRST_OWNER: &str = "before-first-apply";

/// What the user may do to the ownership of a field.
#[derive(PartialEq, Eq)]
pub enum Freedom {
    Any,
    /// It is a map that comes and goes with a key that she may change.
    ByUpdate,
    Nothing,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Owner<'a> {
    manager: Text<'a>,
    operation: Text<'a>,
    api_version: Text<'a>,
    subresource: Text<'a>,
}

/// Each owner's set of fields at one place, before and after. An owner is its index.
type Claims<'a> = [Vec<(usize, Json<'a>)>; 2];

struct Comparison<'c, 'a> {
    owners: Vec<Owner<'a>>,
    had_no_owners: bool,
    /// Those that the new list has.
    remaining: BTreeSet<usize>,
    /// Is given the keys of a field, as far as the first list.
    freedom: &'c dyn Fn(&[&str]) -> Freedom,
}

impl Owner<'_> {
    fn is_updater(&self) -> bool {
        self.operation == "Update"
    }
}

/// The first field whose owners differ between the two lists, other than by the API server's own upkeep.
pub fn first_change<'a>(
    lists: [Json<'a>; 2],
    freedom: &dyn Fn(&[&str]) -> Freedom,
) -> Result<Option<Path>, Malformed> {
    let mut indexes = BTreeMap::new();
    let mut claims = Claims::default();
    for (list, claims) in lists.into_iter().zip(&mut claims) {
        for entry in list.items()? {
            let [manager, operation, api_version, subresource, fields] =
                entry.pick(["manager", "operation", "apiVersion", "subresource", "fieldsV1"])?;
            let owner = Owner {
                manager: manager.read()?,
                operation: operation.read()?,
                api_version: api_version.read()?,
                subresource: subresource.read()?,
            };
            let next = indexes.len();
            claims.push((*indexes.entry(owner).or_insert(next), fields));
        }
        // Of an owner's several entries, the API server takes the last.
        claims.reverse();
        claims.sort_by_key(|(owner, _)| *owner);
        claims.dedup_by_key(|(owner, _)| *owner);
    }
    let mut owners: Vec<_> = indexes.into_iter().collect();
    owners.sort_by_key(|(_, index)| *index);
    let [before, after] = &claims;
    let comparison = Comparison {
        owners: owners.into_iter().map(|(owner, _)| owner).collect(),
        had_no_owners: before.is_empty(),
        remaining: after.iter().map(|(owner, _)| *owner).collect(),
        freedom,
    };
    comparison.below(&claims, &[], false)
}

impl<'a> Comparison<'_, 'a> {
    fn below(
        &self,
        claims: &Claims<'a>,
        keys: &[&str],
        is_in_list: bool,
    ) -> Result<Option<Path>, Malformed> {
        let [before, after] =
            claims.each_ref().map(|side| side.iter().map(|(owner, set)| (owner, set.written())));
        if before.eq(after) {
            return Ok(None);
        }
        let mut here: [BTreeSet<usize>; 2] = Default::default();
        let mut inner: BTreeMap<Text<'a>, Claims<'a>> = BTreeMap::new();
        for (side, (claims, here)) in claims.iter().zip(&mut here).enumerate() {
            for (owner, set) in claims {
                // An empty set, or one with the key ".", holds the field itself.
                let mut has_fields = false;
                for (key, inner_set) in set.members()?.map(|(key, set)| (key.text(), set)) {
                    has_fields = true;
                    if key == "." {
                        here.insert(*owner);
                    } else if let Some(claims) = inner.entry(key).or_default().get_mut(side) {
                        claims.push((*owner, inner_set));
                    }
                }
                here.extend((!has_fields).then_some(*owner));
            }
        }
        if !self.allows(here, keys) {
            return Ok(Some(keys.iter().fold(Path::root(), |path, key| path.member(key))));
        }
        for (key, claims) in &inner {
            let found = match key.strip_prefix("f:").filter(|_| !is_in_list) {
                Some("status") if keys.is_empty() => None,
                Some(name) => self.below(claims, &[keys, &[name]].concat(), false)?,
                None => self.below(claims, keys, true)?,
            };
            if found.is_some() {
                return Ok(found);
            }
        }
        Ok(None)
    }

    fn allows(&self, [before, after]: [BTreeSet<usize>; 2], keys: &[&str]) -> bool {
        if before == after {
            return true;
        }
        let owners = |indexes: &mut dyn Iterator<Item = &usize>| -> Vec<&Owner<'a>> {
            indexes.filter_map(|index| self.owners.get(*index)).collect()
        };
        let (lost, gained) =
            (owners(&mut before.difference(&after)), owners(&mut after.difference(&before)));
        let freedom = (self.freedom)(keys);
        // An update that first fills an empty map takes it from whoever applied it.
        if freedom == Freedom::ByUpdate && gained.iter().all(|owner| owner.is_updater()) {
            return true;
        }
        if freedom == Freedom::Any {
            return true;
        }
        if !lost.iter().chain(&gained).all(|owner| owner.is_updater()) {
            return false;
        }
        let is_merged = |owner: &&Owner<'_>| owner.is_updater() && owner.manager == MERGED_UPDATERS;
        // It merges whole entries, so one that is still there has lost the field by hand.
        let were_merged = !lost.is_empty()
            && before.difference(&after).all(|owner| !self.remaining.contains(owner))
            && gained.iter().all(is_merged)
            && owners(&mut after.iter()).iter().any(is_merged);
        let is_first =
            self.had_no_owners && gained.iter().all(|owner| owner.manager == FIRST_OWNER);
        were_merged || is_first
    }
}
