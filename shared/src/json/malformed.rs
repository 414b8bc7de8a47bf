//! The error for a value of the wrong shape. It names the place and never quotes the value.

use std::borrow::Cow;
use std::fmt;

use super::{Json, Kind};
use crate::field::Path;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Malformed(Box<Fault>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Fault {
    place: String,
    expected: Cow<'static, str>,
}

impl Malformed {
    /// Reads as "`place` must be `expected`".
    #[cold]
    pub fn at(place: impl Into<String>, expected: impl Into<Cow<'static, str>>) -> Self {
        Self(Box::new(Fault { place: place.into(), expected: expected.into() }))
    }
}

impl fmt::Display for Malformed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} must be {}", self.0.place, self.0.expected)
    }
}

impl Json<'_> {
    #[cold]
    pub fn malformed(self, expected: &'static str) -> Malformed {
        match self.path().to_string() {
            path if path.is_empty() => Malformed::at("the payload", expected),
            path => Malformed::at(path, expected),
        }
    }

    /// Found by walking down from the root, so that reading a sound request tracks no paths.
    pub(crate) fn path(self) -> Path {
        let holds_self =
            |value: &Json<'_>| value.written().as_ptr_range().contains(&self.written().as_ptr());
        let mut path = Path::root();
        let mut current = self.document.root();
        loop {
            // The kind comes first: opening a value as the wrong one would ask for its path again.
            if current.kind() == Kind::Map
                && let Some((key, value)) =
                    current.members().into_iter().flatten().find(|(_, v)| holds_self(v))
            {
                (path, current) = (path.member(&key.text()), value);
            } else if current.kind() == Kind::List
                && let Some((index, item)) = current
                    .items()
                    .into_iter()
                    .flatten()
                    .enumerate()
                    .find(|(_, item)| holds_self(item))
            {
                (path, current) = (path.index(index), item);
            } else {
                return path;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::json::Document;

    #[test]
    fn a_fault_names_its_place_through_maps_and_lists() {
        let document = Document::parse(br#"{"a": [{}, {"b": 1}]}"#).unwrap();
        let item = document.root().get("a").unwrap().items().unwrap().last().unwrap();
        let fault = item.get("b").unwrap().read::<bool>().unwrap_err();
        assert_eq!(fault.to_string(), "a[1].b must be true or false");
    }
}
