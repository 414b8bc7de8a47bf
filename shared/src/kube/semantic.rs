//! Kubernetes' semantic equality: two values are equal if Go reads them into equal structs.
//!
//! A controller that writes an object back respells it: `0.5` becomes `500m`, `false` and `[]`
//! vanish, and `resources: {}` appears. None of that is a change.

use crate::json::{Json, Kind};
use crate::kube::quantity::Quantity;

/// What JSON alone does not tell about a Go type.
#[derive(Clone, Copy)]
pub enum Shape {
    /// A zero value (`""`, `0`, `false`, `[]`, `{}`) is the same as an absent one, at any depth.
    Plain,
    /// Compared by value. Absent is zero.
    Quantity,
    /// Always equal.
    Ignored,
    /// A string that the schema fills in when it is absent.
    Defaulted(&'static str),
    /// Present differs from absent, even with a zero value.
    Pointer(&'static Shape),
    /// A struct, with those of its fields that are not plain.
    Struct(&'static [(&'static str, Shape)]),
    /// A list, with the shape of its items.
    List(&'static Shape),
    /// A map, in which a key counts even with a zero value.
    Map(&'static Shape),
}

impl Shape {
    /// A pointer to a plain value.
    pub const OPTIONAL: Self = Self::Pointer(&Self::Plain);
    /// Labels, annotations or a node selector.
    pub const STRINGS: Self = Self::Map(&Self::Plain);
    /// A list of resources, such as a container's requests.
    pub const QUANTITIES: Self = Self::Map(&Self::Quantity);

    /// Whether Go would read the two into equal values of this shape.
    pub fn equal<'a>(self, old: Json<'a>, new: Json<'a>) -> bool {
        if old.written() == new.written() {
            return true;
        }
        match self {
            Self::Ignored => true,
            Self::Quantity => match (quantity(old), quantity(new)) {
                (Some(old), Some(new)) => old == new,
                _ => old.same_as(new),
            },
            Self::Defaulted(default) => {
                let [old, new] = [old, new].map(|text| text.as_text().unwrap_or(default.into()));
                old == new
            }
            Self::Pointer(target) => old.is_null() == new.is_null() && target.equal(old, new),
            Self::Plain | Self::Struct(_) | Self::List(_) | Self::Map(_) => self
                .equal_members(old, new)
                .or_else(|| self.equal_items(old, new))
                .unwrap_or_else(|| equal_scalars(old, new)),
        }
    }

    /// `None` unless both are maps or absent.
    fn equal_members<'a>(self, old: Json<'a>, new: Json<'a>) -> Option<bool> {
        if !are_both(Kind::Map, old, new) {
            return None;
        }
        let (before, mut after) = (old.sorted_members().ok()?, new.sorted_members().ok()?);
        let absent = old.absent();
        let kept = before
            .iter()
            .all(|(key, old)| self.member(key).equal(*old, after.remove(key).unwrap_or(absent)));
        Some(kept && after.iter().all(|(key, added)| self.member(key).equal(absent, *added)))
    }

    /// `None` unless both are lists or absent.
    fn equal_items<'a>(self, old: Json<'a>, new: Json<'a>) -> Option<bool> {
        if !are_both(Kind::List, old, new) {
            return None;
        }
        let item = if let Self::List(item) = self { *item } else { Self::Plain };
        let (mut before, mut after) = (old.items().ok()?, new.items().ok()?);
        let kept = before.all(|old| after.next().is_some_and(|new| item.equal(old, new)));
        Some(kept && after.next().is_none())
    }

    fn member(self, key: &str) -> Self {
        match self {
            Self::Map(value) => Self::Pointer(value),
            Self::Struct(fields) => {
                fields.iter().find(|(name, _)| *name == key).map_or(Self::Plain, |field| field.1)
            }
            _ => Self::Plain,
        }
    }
}

fn are_both(kind: Kind, old: Json<'_>, new: Json<'_>) -> bool {
    [old, new].iter().all(|json| json.is_null() || json.kind() == kind)
}

fn equal_scalars<'a>(old: Json<'a>, new: Json<'a>) -> bool {
    let is_zero = |json: Json<'_>| matches!(json.written(), b"null" | b"false" | b"0" | b"\"\"");
    (is_zero(old) && is_zero(new)) || old.same_as(new)
}

fn quantity(json: Json<'_>) -> Option<Quantity> {
    if json.is_null() { Some(Quantity::default()) } else { Quantity::of(json) }
}
