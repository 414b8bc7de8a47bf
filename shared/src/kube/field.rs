//! Kubernetes field errors: a path, a type, the value and a detail, in the API server's wording.

use std::fmt::{self, Display};

use super::text::{Offenders, Quoted};
pub use crate::json::Path;

/// The errors found in one object, in the order in which they were added.
///
/// A `value` is shown as given: wrap users' text in [`Quoted`].
#[derive(Debug, Default)]
pub struct FieldErrors {
    lines: Offenders,
    /// Of the errors that are listed.
    fields: Vec<Path>,
}

impl FieldErrors {
    /// The value breaks a rule, which `detail` gives.
    pub fn invalid(&mut self, path: &Path, value: impl Display, detail: impl Display) {
        self.add(path, format_args!("Invalid value: {value}: {detail}"));
    }

    /// Invalid, for a map or list that is too large to show.
    pub fn invalid_object(&mut self, path: &Path, detail: impl Display) {
        self.add(path, format_args!("Invalid value: {detail}"));
    }

    /// The field must be given.
    pub fn required(&mut self, path: &Path, detail: impl Display) {
        self.add(path, format_args!("Required value: {detail}"));
    }

    /// The field may not be given, or may not change.
    pub fn forbidden(&mut self, path: &Path, detail: impl Display) {
        self.add(path, format_args!("Forbidden: {detail}"));
    }

    /// The value stands earlier in the list too.
    pub fn duplicate(&mut self, path: &Path, value: impl Display) {
        self.add(path, format_args!("Duplicate value: {value}"));
    }

    /// The value names something that is not there.
    pub fn not_found(&mut self, path: &Path, value: impl Display) {
        self.add(path, format_args!("Not found: {value}"));
    }

    /// The value is not one of the few that the field takes.
    pub fn not_supported<'a>(
        &mut self,
        path: &Path,
        value: &str,
        supported: impl IntoIterator<Item = &'a str>,
    ) {
        self.lines.add(|| {
            self.fields.push(path.clone());
            let mut names = Offenders::default();
            supported.into_iter().for_each(|name| names.add(|| Quoted(name).to_string()));
            let names = if names.is_empty() { "none".to_owned() } else { names.join(", ") };
            format!("{path}: Unsupported value: {}: supported values: {names}", Quoted(value))
        });
    }

    /// The list or map has more than `limit` items.
    pub fn too_many(&mut self, path: &Path, count: usize, limit: usize) {
        self.add(path, format_args!("Too many: {count}: must have at most {limit} items"));
    }

    /// The text has more than `limit` bytes.
    pub fn too_long(&mut self, path: &Path, limit: usize) {
        self.add(path, format_args!("Too long: may not be more than {limit} bytes"));
    }

    fn add(&mut self, path: &Path, error: fmt::Arguments<'_>) {
        self.lines.add(|| {
            self.fields.push(path.clone());
            if path.is_root() { error.to_string() } else { format!("{path}: {error}") }
        });
    }

    /// How many errors were added, listed or not.
    pub fn count(&self) -> usize {
        self.lines.count()
    }

    /// Each listed error with its field, and then a count of the others.
    pub(crate) fn into_lines(self) -> impl Iterator<Item = (Path, String)> {
        let fields = self.fields.into_iter().chain([Path::root()]);
        fields.zip(self.lines.into_lines())
    }
}
