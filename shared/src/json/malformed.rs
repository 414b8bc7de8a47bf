//! The error for a value of the wrong shape. It names the place and never quotes the value.

use std::borrow::Cow;
use std::fmt;

/// A value that is not what its reader expects.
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

    /// Such as `request.object.spec`.
    pub fn place(&self) -> &str {
        &self.0.place
    }
}

impl fmt::Display for Malformed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} must be {}", self.0.place, self.0.expected)
    }
}
