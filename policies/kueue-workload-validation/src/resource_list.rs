//! A map from resource names to quantities.

use std::collections::BTreeMap;

use shared::json::{FromJson, Json, Malformed, Text};
use shared::kube::field::Path;
use shared::kube::revision::Revision;

pub struct ResourceList<'a>(BTreeMap<Text<'a>, Json<'a>>);

impl<'a> FromJson<'a> for ResourceList<'a> {
    fn from_json(json: Json<'a>) -> Result<Self, Malformed> {
        json.sorted_members().map(Self)
    }
}

/// Each resource's name, path and quantity, in name order.
pub fn entries<'r, 'a>(
    list: Revision<&'r ResourceList<'a>>,
    path: &Path,
) -> impl Iterator<Item = (&'r str, Path, Revision<Json<'a>>)> {
    list.new.0.iter().map(move |(name, &new)| {
        let old = list.old.and_then(|old| old.0.get(name)).copied();
        (&**name, path.key(name), Revision { new, old })
    })
}
