//! Policies of one family guard one thing. With different settings they protect nothing, or refuse each other's work.
//!
//! `chart/templates/_family.tpl` makes the same check for Helm.

use anyhow::Result;
use serde_json::{Map, Value};

use crate::metadata::{Metadata, annotation};

/// A policy, as it is configured.
pub struct Member<'a> {
    name: &'a str,
    metadata: &'a Metadata,
    settings: Map<String, Value>,
}

impl<'a> Member<'a> {
    /// `None` for a policy of no family.
    pub fn new(
        name: &'a str,
        metadata: &'a Metadata,
        given: &Map<String, Value>,
    ) -> Result<Option<Self>> {
        if metadata.annotation(annotation::FAMILY).is_none() {
            return Ok(None);
        }
        Ok(Some(Self { name, metadata, settings: metadata.effective_settings(given)? }))
    }

    fn shares(&self, key: &str, other: &Self) -> bool {
        self.metadata.annotation(key) == other.metadata.annotation(key)
    }

    /// Of a setting that both have.
    fn values(&self, key: &str, other: &Self) -> Option<[Value; 2]> {
        Some([canonical(self.settings.get(key)?), canonical(other.settings.get(key)?)])
    }

    fn differs_from(&self, other: &Self) -> Option<String> {
        let (name, other_name) = (self.name, other.name);
        let others_keys = other.metadata.list(annotation::FAMILY_SETTINGS);
        let mut keys = self.metadata.list(annotation::FAMILY_SETTINGS);
        keys.retain(|key| others_keys.contains(key));
        keys.into_iter().find_map(|key| {
            let [own, theirs] = self.values(key, other)?;
            (own != theirs).then(|| {
                format!(
                    "{name} and {other_name} must have the same {key}, but have {own} and {theirs}"
                )
            })
        })
    }

    fn allows_less_than(&self, other: &Self) -> Option<String> {
        let (name, other_name) = (self.name, other.name);
        self.metadata.list(annotation::FAMILY_ALLOWS).into_iter().find_map(|key| {
            let [own, theirs] = self.values(key, other)?;
            let allows_all = match (&own, &theirs) {
                (Value::Array(own), Value::Array(theirs)) => theirs.iter().all(|it| own.contains(it)),
                _ => own == true || theirs != true,
            };
            (!allows_all).then(|| {
                format!("{name} and {other_name} differ in {key}, so that the first refuses what the second does: they have {own} and {theirs}")
            })
        })
    }

    fn conflict_with(&self, other: &Self) -> Option<String> {
        self.differs_from(other)
            .or_else(|| self.allows_less_than(other))
            .or_else(|| other.allows_less_than(self))
    }
}

/// The first setting in which the policies disagree, as a sentence.
///
/// A module may be there several times, for several labels. Each policy then needs one partner that agrees with it, unless
/// its module has more policies than the partner's.
pub fn disagreement(members: &[Member<'_>]) -> Option<String> {
    let of_module = |like: &Member<'_>| -> Vec<_> {
        members.iter().filter(|it| it.shares(annotation::TITLE, like)).collect()
    };
    for member in members {
        for other in members.iter().filter(|it| it.shares(annotation::FAMILY, member)) {
            let partners = of_module(other);
            if partners.len() >= of_module(member).len()
                && partners.iter().all(|partner| member.conflict_with(partner).is_some())
            {
                return member.conflict_with(other);
            }
        }
    }
    None
}

/// The order of a list does not count, and an empty one inside a map is none.
fn canonical(value: &Value) -> Value {
    match value {
        Value::Array(items) => {
            let mut items: Vec<_> = items.iter().map(canonical).collect();
            items.sort_by_cached_key(Value::to_string);
            items.dedup();
            items.into()
        }
        Value::Object(members) => {
            let mut members = members.clone();
            members.retain(|_, it| !it.is_null() && !it.as_array().is_some_and(Vec::is_empty));
            members.values_mut().for_each(|member| *member = canonical(member));
            members.sort_keys();
            members.into()
        }
        scalar => scalar.clone(),
    }
}
