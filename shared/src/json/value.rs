//! One value of a [`Document`], and the steps from it to its children.

use super::malformed::Malformed;
use super::path::Path;
use super::scan::{
    Document, consumed, expect, skip_literal, skip_plain_text, skip_space, skip_string,
};
use super::string::{Key, Text, decode};

/// The type of a JSON value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// `null`, or absent.
    Null,
    /// `true` or `false`.
    Bool,
    /// An integer or a fraction.
    Number,
    /// Text in quotes.
    String,
    /// An array.
    List,
    /// An object.
    Map,
}

/// A borrowed value. An absent one is null, and null reads as an empty map or list.
#[derive(Clone, Copy)]
pub struct Json<'a> {
    pub(super) document: &'a Document<'a>,
    written: &'a [u8],
    /// This value's number among the containers, if it is one.
    container: usize,
}

impl Document<'_> {
    /// The outermost value.
    pub fn root(&self) -> Json<'_> {
        Json::new(self, self.text, 0)
    }
}

impl<'a> Json<'a> {
    fn new(document: &'a Document<'a>, written: &'a [u8], container: usize) -> Self {
        Self { document, written, container }
    }

    /// The value of a key that is not there.
    pub fn absent(self) -> Self {
        Self { written: b"null", ..self }
    }

    /// The value's bytes, as they were written.
    pub fn written(self) -> &'a [u8] {
        self.written
    }

    /// Its type.
    #[inline]
    pub fn kind(self) -> Kind {
        match self.written {
            [b'{', ..] => Kind::Map,
            [b'"', ..] => Kind::String,
            [b'[', ..] => Kind::List,
            [b't' | b'f', ..] => Kind::Bool,
            [b'n', ..] => Kind::Null,
            _ => Kind::Number,
        }
    }

    /// Whether it is null or absent.
    #[inline]
    pub fn is_null(self) -> bool {
        matches!(self.written, [b'n', ..])
    }

    /// A string's text, decoded. `None` for any other type.
    pub fn as_text(self) -> Option<Text<'a>> {
        match self.written {
            [b'"', inner @ .., b'"'] => Some(decode(inner)),
            _ => None,
        }
    }

    /// A number's digits, as they were written.
    pub fn as_number(self) -> Option<&'a str> {
        str::from_utf8(self.written).ok().filter(|_| self.kind() == Kind::Number)
    }

    /// The value under `name`. Of repeated keys the last counts, as in Go and serde_json.
    pub fn get(self, name: &str) -> Result<Self, Malformed> {
        let mut found = self.absent();
        for (key, value) in self.members()? {
            if key.is(name) {
                found = value;
            }
        }
        Ok(found)
    }

    /// The value that these keys lead to.
    pub fn at(self, path: &[&str]) -> Result<Self, Malformed> {
        path.iter().try_fold(self, |value, name| value.get(name))
    }

    /// A map's members in written order, null ones included.
    pub fn members(self) -> Result<impl Iterator<Item = (Key<'a>, Self)>, Malformed> {
        let mut children = self.children(Kind::Map, "a map")?;
        Ok(std::iter::from_fn(move || children.member()))
    }

    /// A list's items, in order.
    pub fn items(self) -> Result<impl Iterator<Item = Self>, Malformed> {
        let mut children = self.children(Kind::List, "a list")?;
        Ok(std::iter::from_fn(move || children.value()))
    }

    #[inline]
    fn children(self, kind: Kind, expected: &'static str) -> Result<Children<'a>, Malformed> {
        let unread = match self.written {
            [_, inner @ .., _] if self.kind() == kind => inner,
            _ if self.is_null() => &[],
            _ => return Err(self.malformed(expected)),
        };
        Ok(Children { document: self.document, unread, next_container: self.container + 1 })
    }
}

impl std::fmt::Debug for Json<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&String::from_utf8_lossy(self.written))
    }
}

struct Children<'a> {
    document: &'a Document<'a>,
    unread: &'a [u8],
    next_container: usize,
}

impl<'a> Children<'a> {
    #[inline(always)]
    fn member(&mut self) -> Option<(Key<'a>, Json<'a>)> {
        let start = expect(b'"', self.unread)?;
        let key = match skip_plain_text(start) {
            end @ [b'"', b':', rest @ ..] => {
                self.unread = rest;
                Key { written: consumed(start, end), may_be_escaped: false }
            }
            end => {
                let rest = skip_string(end)?;
                self.unread = expect(b':', rest)?;
                Key { written: consumed(start, rest).split_last()?.1, may_be_escaped: true }
            }
        };
        Some((key, self.value()?))
    }

    #[inline(always)]
    fn value(&mut self) -> Option<Json<'a>> {
        let start = skip_space(self.unread);
        let number = self.next_container;
        let rest = match start {
            [b'"', text @ ..] => match skip_plain_text(text) {
                [b'"', rest @ ..] => rest,
                escape => skip_string(escape)?,
            },
            [b'{' | b'[', ..] => {
                let container = self.document.container(number)?;
                self.next_container = container.next;
                start.get(container.bytes..)?
            }
            _ => skip_literal(start)?,
        };
        self.unread = expect(b',', rest).unwrap_or_default();
        Some(Json::new(self.document, consumed(start, rest), number))
    }
}

impl Json<'_> {
    /// The error for this value not being `expected`, such as "a map".
    #[cold]
    pub fn malformed(self, expected: &'static str) -> Malformed {
        match self.path().to_string() {
            path if path.is_empty() => Malformed::at("the payload", expected),
            path => Malformed::at(path, expected),
        }
    }

    /// Found by walking down from the root, so that reading a sound request tracks no paths.
    pub fn path(self) -> Path {
        let mut path = Path::root();
        let mut current = self.document.root();
        while let Some((child_path, child)) = current.child_holding(self, &path) {
            (path, current) = (child_path, child);
        }
        path
    }

    fn child_holding(self, target: Json<'_>, path: &Path) -> Option<(Path, Self)> {
        let holds = |child: &Self| child.written.as_ptr_range().contains(&target.written.as_ptr());
        // The kind comes first: opening a value as the wrong one would ask for its path again.
        match self.kind() {
            Kind::Map => {
                let (key, value) = self.members().ok()?.find(|(_, value)| holds(value))?;
                Some((path.member(&key.text()), value))
            }
            Kind::List => {
                let (index, item) = self.items().ok()?.enumerate().find(|(_, item)| holds(item))?;
                Some((path.index(index), item))
            }
            _ => None,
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
