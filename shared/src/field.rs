//! Kubernetes field errors: a path, a type, the value and a detail, in the API server's wording.

use std::fmt::{self, Display};

use crate::json::Step;
use crate::text::{Escaped, Offenders, Quoted};
use crate::{Denial, Verdict};

/// A place in an object, such as `spec.template.cliques[0].annotations[grove.io/mnnvl-group]`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Path(String);

impl Path {
    /// The object as a whole.
    pub fn root() -> Self {
        Self(String::new())
    }

    /// `fields` is a field's name, or several joined by dots.
    pub fn new(fields: &str) -> Self {
        Self(fields.to_owned())
    }

    pub fn field(&self, fields: &str) -> Self {
        if self.0.is_empty() { Self::new(fields) } else { Self([&self.0, ".", fields].concat()) }
    }

    pub fn index(&self, index: usize) -> Self {
        Self(format!("{}[{index}]", self.0))
    }

    /// A key of a map of labels, annotations or resources.
    pub fn key(&self, key: &str) -> Self {
        Self(format!("{}[{}]", self.0, Escaped(key)))
    }

    /// A member of a map whose schema is not known: a field if its name looks like one, else a key.
    pub fn member(&self, name: &str) -> Self {
        let is_field =
            matches!(name.len(), 1..=63) && name.bytes().all(|byte| byte.is_ascii_alphanumeric());
        if is_field { self.field(name) } else { self.key(name) }
    }

    pub fn follow(self, steps: &[Step<'_>]) -> Self {
        steps.iter().fold(self, |path, step| match step {
            Step::Key(name) => path.member(name),
            Step::Index(index) => path.index(*index),
        })
    }
}

impl Display for Path {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// The errors found in one object, in the order in which they were added.
///
/// A `value` is shown as given: wrap users' text in [`Quoted`].
#[derive(Debug, Default)]
pub struct FieldErrors(Offenders);

impl FieldErrors {
    pub fn invalid(&mut self, path: &Path, value: impl Display, detail: impl Display) {
        self.add(path, format_args!("Invalid value: {value}: {detail}"));
    }

    /// Invalid, for a map or list that is too large to show.
    pub fn invalid_object(&mut self, path: &Path, detail: impl Display) {
        self.add(path, format_args!("Invalid value: {detail}"));
    }

    pub fn required(&mut self, path: &Path, detail: impl Display) {
        self.add(path, format_args!("Required value: {detail}"));
    }

    pub fn forbidden(&mut self, path: &Path, detail: impl Display) {
        self.add(path, format_args!("Forbidden: {detail}"));
    }

    pub fn duplicate(&mut self, path: &Path, value: impl Display) {
        self.add(path, format_args!("Duplicate value: {value}"));
    }

    pub fn not_found(&mut self, path: &Path, value: impl Display) {
        self.add(path, format_args!("Not found: {value}"));
    }

    pub fn not_supported<'a>(
        &mut self,
        path: &Path,
        value: &str,
        supported: impl IntoIterator<Item = &'a str>,
    ) {
        self.0.add(|| {
            let mut names = Offenders::default();
            supported.into_iter().for_each(|name| names.add(|| Quoted(name).to_string()));
            let names = if names.is_empty() { "none".to_owned() } else { names.join(", ") };
            format!("{path}: Unsupported value: {}: supported values: {names}", Quoted(value))
        });
    }

    pub fn too_many(&mut self, path: &Path, count: usize, limit: usize) {
        self.add(path, format_args!("Too many: {count}: must have at most {limit} items"));
    }

    pub fn too_long(&mut self, path: &Path, limit: usize) {
        self.add(path, format_args!("Too long: may not be more than {limit} bytes"));
    }

    fn add(&mut self, path: &Path, error: fmt::Arguments<'_>) {
        self.0
            .add(|| if path.0.is_empty() { error.to_string() } else { format!("{path}: {error}") });
    }

    pub fn count(&self) -> usize {
        self.0.count()
    }

    /// Accepts if there is no error, and otherwise denies with code 422.
    pub fn into_verdict<'a>(self) -> Verdict<'a> {
        if self.0.is_empty() {
            Verdict::accept()
        } else {
            Verdict::deny(Denial::invalid(self.0.join("; ")))
        }
    }
}
