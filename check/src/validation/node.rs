//! A place in an object, with the checks that many fields share.

use std::cell::RefCell;
use std::collections::HashSet;
use std::fmt::Display;
use std::ops::RangeInclusive;

use serde_json::Value;
use shared::kube::field::Path;
use shared::kube::names::NameRule;

use crate::fault::Fault;

pub type Faults = RefCell<Vec<Fault>>;

/// An absent field reads as null, and passes every check but [`Self::require`].
pub struct Node<'a> {
    pub value: &'a Value,
    path: Path,
    faults: &'a Faults,
}

impl<'a> Node<'a> {
    pub fn root(value: &'a Value, faults: &'a Faults) -> Self {
        Self { value, path: Path::root(), faults }
    }

    /// `fields` is a field's name, or several joined by dots.
    pub fn get(&self, fields: &str) -> Self {
        let found = fields.split('.').try_fold(self.value, |value, key| value.get(key));
        Self { value: found.unwrap_or(&Value::Null), path: self.path.field(fields), ..*self }
    }

    /// Those of these fields that are given.
    pub fn given<const N: usize>(&self, fields: [&str; N]) -> impl Iterator<Item = Self> {
        let is_given = |field: &&str| self.value.get(field).is_some_and(|value| !value.is_null());
        fields.into_iter().filter(is_given).map(|field| self.get(field))
    }

    pub fn items(&self) -> impl Iterator<Item = Self> + use<'a> {
        let (path, faults) = (self.path.clone(), self.faults);
        let items = self.value.as_array().into_iter().flatten().enumerate();
        items.map(move |(index, value)| Self { value, path: path.index(index), faults })
    }

    /// Of a map whose keys are the user's.
    pub fn entries(&self) -> impl Iterator<Item = (&'a str, Self)> + use<'a> {
        let (path, faults) = (self.path.clone(), self.faults);
        let members = self.value.as_object().into_iter().flatten();
        members.map(move |(key, value)| (key.as_str(), Self { value, path: path.key(key), faults }))
    }

    pub fn entry(&self, key: &str) -> Self {
        Self {
            value: self.value.get(key).unwrap_or(&Value::Null),
            path: self.path.key(key),
            ..*self
        }
    }

    pub fn is_given(&self) -> bool {
        !self.value.is_null()
    }

    /// As Go sees a string, a list or a map.
    pub fn is_empty(&self) -> bool {
        match self.value {
            Value::Null => true,
            Value::String(text) => text.is_empty(),
            Value::Array(items) => items.is_empty(),
            Value::Object(members) => members.values().all(Value::is_null),
            Value::Bool(_) | Value::Number(_) => false,
        }
    }

    pub fn is_true(&self) -> bool {
        self.value == true
    }

    pub fn text(&self) -> &'a str {
        self.value.as_str().unwrap_or_default()
    }

    pub fn number(&self) -> Option<i64> {
        self.value.as_i64()
    }

    fn add(&self, fault: Fault) {
        self.faults.borrow_mut().push(fault);
    }

    pub fn invalid(&self, detail: impl Display) {
        self.add(Fault::invalid(&self.path, self.value, detail));
    }

    /// For the key under which the value stands.
    pub fn invalid_key(&self, key: &str, detail: impl Display) {
        self.add(Fault::invalid(&self.path, &key.into(), detail));
    }

    pub fn missing(&self, detail: impl Display) {
        self.add(Fault::required(&self.path, detail));
    }

    pub fn forbidden(&self, detail: impl Display) {
        self.add(Fault::forbidden(&self.path, detail));
    }

    pub fn not_found(&self, detail: impl Display) {
        self.add(Fault::not_found(&self.path, self.value, detail));
    }

    pub fn require(&self) -> &Self {
        if self.is_empty() {
            self.missing("");
        }
        self
    }

    /// An empty string stands for the default.
    pub fn one_of(&self, supported: &[&str]) {
        if !self.is_empty() && !supported.contains(&self.text()) {
            self.add(Fault::unsupported(&self.path, self.value, supported.iter().copied()));
        }
    }

    /// An empty string names nothing.
    pub fn named(&self, rule: NameRule) {
        if let (false, Err(requirement)) = (self.is_empty(), rule.check(self.text())) {
            self.invalid(requirement);
        }
    }

    pub fn at_least(&self, least: i64) {
        if self.number().is_some_and(|number| number < least) {
            self.invalid(format_args!("must be at least {least}"));
        }
    }

    pub fn within(&self, range: RangeInclusive<i64>) {
        if self.number().is_some_and(|number| !range.contains(&number)) {
            self.invalid(format_args!("must be from {} to {}", range.start(), range.end()));
        }
    }

    /// Reports it if `seen` has its text already.
    pub fn unique(&self, seen: &mut HashSet<&'a str>) {
        if !self.is_empty() && !seen.insert(self.text()) {
            self.add(Fault::duplicate(&self.path, self.value, ""));
        }
    }

    /// A field that we do not know may be a choice of a later release.
    pub fn exactly_one_of<const N: usize>(&self, choices: [&str; N], others: &[&str]) {
        let mut keys = self.value.as_object().into_iter().flatten().filter(|(_, it)| !it.is_null());
        let has_any = keys.any(|(key, _)| !others.contains(&key.as_str()));
        if self.given(choices).count() > 1 {
            self.forbidden(format_args!("may have only one of {}", choices.join(", ")));
        } else if !has_any {
            self.missing(format_args!("must have one of {}", choices.join(", ")));
        }
    }
}
