//! One value of a [`Document`], and the steps from it to its children.

use super::scan::{consumed, expect, skip_literal, skip_plain_text, skip_space, skip_string};
use super::string::decode;
use super::{Document, FromJson, Key, Malformed, Text};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Null,
    Bool,
    Number,
    String,
    List,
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

impl<'a> Json<'a> {
    pub(super) fn new(document: &'a Document<'a>, written: &'a [u8], container: usize) -> Self {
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

    #[inline]
    pub fn is_null(self) -> bool {
        matches!(self.written, [b'n', ..])
    }

    pub fn read<T: FromJson<'a>>(self) -> Result<T, Malformed> {
        T::from_json(self)
    }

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

    pub fn at(self, path: &[&str]) -> Result<Self, Malformed> {
        path.iter().try_fold(self, |value, name| value.get(name))
    }

    /// A map's members in written order, null ones included.
    pub fn members(self) -> Result<impl Iterator<Item = (Key<'a>, Self)>, Malformed> {
        let mut children = self.children(Kind::Map, "a map")?;
        Ok(std::iter::from_fn(move || children.member()))
    }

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
