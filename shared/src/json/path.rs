//! Places in an object, written as Kubernetes writes them.

use std::fmt::{self, Display};

use super::quote::Escaped;
use super::string::Text;

/// Where two values differ: the keys and indexes from the compared value down to a leaf.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Step<'a> {
    /// Into a map.
    Key(Text<'a>),
    /// Into a list.
    Index(usize),
}

impl Step<'_> {
    /// `None` for a step into a list.
    pub fn as_key(&self) -> Option<&str> {
        match self {
            Self::Key(key) => Some(key),
            Self::Index(_) => None,
        }
    }
}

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

    /// Whether it is the object as a whole.
    pub fn is_root(&self) -> bool {
        self.0.is_empty()
    }

    /// A field below this place, or several joined by dots.
    pub fn field(&self, fields: &str) -> Self {
        if self.0.is_empty() { Self::new(fields) } else { Self([&self.0, ".", fields].concat()) }
    }

    /// The rest of it after the fields of `holder`. It is the root if it does not lie there.
    pub fn below(&self, holder: &str) -> Self {
        let rest = self.0.strip_prefix(holder).and_then(|rest| rest.strip_prefix('.'));
        Self::new(rest.unwrap_or_default())
    }

    /// An item of the list at this place.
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

    /// The place that these steps lead to.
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
