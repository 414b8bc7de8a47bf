//! A value beside the one that it replaces, for the rules that repeat a CRD's schema.
//!
//! The API server lets an update keep a value that breaks the schema, so that an object stored
//! under an older CRD can still be edited and deleted. The checks here do the same.

use std::collections::BTreeMap;

use crate::json::Text;
use crate::kube::field::{FieldErrors, Path};
use crate::kube::labels::check_name;
use crate::kube::names::NameRule;

/// A part of the new object, and the same part of the old one.
#[derive(Clone, Copy)]
pub struct Revision<T> {
    /// As the request has it.
    pub new: T,
    /// `None` on CREATE, and for a part that the old object lacks.
    pub old: Option<T>,
}

impl<T> Revision<T> {
    /// The same part of both.
    pub fn map<U>(self, part: impl Fn(T) -> U) -> Revision<U> {
        Revision { new: part(self.new), old: self.old.map(part) }
    }

    /// A part that may be absent. `None` if the new object lacks it.
    pub fn optional<U>(self, part: impl Fn(T) -> Option<U>) -> Option<Revision<U>> {
        Some(Revision { new: part(self.new)?, old: self.old.and_then(part) })
    }

    /// The new value, unless it was stored already.
    pub fn changed(self) -> Option<T>
    where
        T: PartialEq,
    {
        Some(self.new).filter(|new| self.old.as_ref() != Some(new))
    }
}

impl<'r, T> Revision<&'r Vec<T>> {
    /// Each item with its path, beside the old item in the same place.
    pub fn by_index(self, path: &Path) -> impl Iterator<Item = (Path, Revision<&'r T>)> {
        self.new.iter().enumerate().map(move |(index, new)| {
            (path.index(index), Revision { new, old: self.old.and_then(|old| old.get(index)) })
        })
    }

    /// Each item with its path, beside the old item of the same name.
    pub fn by_name(
        self,
        path: &Path,
        name: fn(&T) -> &str,
    ) -> impl Iterator<Item = (Path, Revision<&'r T>)> {
        let mut places = BTreeMap::new();
        places.extend(self.old.into_iter().flatten().map(name).zip(0_usize..));
        self.new.iter().enumerate().map(move |(index, new)| {
            let stored = |place: usize| self.old?.get(place);
            // A moved item is handed out once, so that repeating its name cannot multiply the work.
            let old = stored(index)
                .filter(|old| name(old) == name(new))
                .or_else(|| stored(places.remove(name(new))?));
            (path.index(index), Revision { new, old })
        })
    }
}

impl Revision<&str> {
    /// Reports a new name that `rule` does not allow.
    pub fn check_name(self, rule: NameRule, path: &Path, errors: &mut FieldErrors) {
        if let Some(name) = self.changed() {
            check_name(rule, name, path, errors);
        }
    }

    /// Reports a new value that is not among the `supported`.
    pub fn check_one_of(self, supported: &[&str], path: &Path, errors: &mut FieldErrors) {
        if let Some(value) = self.changed().filter(|value| !supported.contains(value)) {
            errors.not_supported(path, value, supported.iter().copied());
        }
    }
}

/// An absent value passes. An empty one is judged like any other.
impl Revision<&Option<Text<'_>>> {
    /// As for a value that is always there.
    pub fn check_name(self, rule: NameRule, path: &Path, errors: &mut FieldErrors) {
        if let Some(name) = self.optional(Option::as_deref) {
            name.check_name(rule, path, errors);
        }
    }

    /// As for a value that is always there.
    pub fn check_one_of(self, supported: &[&str], path: &Path, errors: &mut FieldErrors) {
        if let Some(value) = self.optional(Option::as_deref) {
            value.check_one_of(supported, path, errors);
        }
    }
}

/// The length of a list or map.
impl Revision<usize> {
    /// Reports a new length above `limit`.
    pub fn check_at_most(self, limit: usize, path: &Path, errors: &mut FieldErrors) {
        if let Some(length) = self.changed().filter(|length| *length > limit) {
            errors.too_many(path, length, limit);
        }
    }

    /// Reports a new length of zero, or above `limit`.
    pub fn check_one_to(self, limit: usize, path: &Path, errors: &mut FieldErrors) {
        if self.changed() == Some(0) {
            errors.invalid_object(path, "must have at least 1 item");
        }
        self.check_at_most(limit, path, errors);
    }
}
