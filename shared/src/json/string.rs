//! JSON strings: escapes in, escapes out.

use std::borrow::Cow;

use super::scan::skip_plain_text;

/// A string, borrowed from the payload unless it holds an escape.
pub type Text<'a> = Cow<'a, str>;

/// A map's key, still as it was written.
#[derive(Clone, Copy, Debug)]
pub struct Key<'a> {
    pub(super) written: &'a [u8],
    /// Whether it must be decoded before it is compared.
    pub(super) may_be_escaped: bool,
}

impl<'a> Key<'a> {
    /// Whether it is `name`, once decoded.
    #[inline]
    pub fn is(self, name: &str) -> bool {
        if self.may_be_escaped { self.text() == name } else { self.written == name.as_bytes() }
    }

    /// The key, decoded.
    pub fn text(self) -> Text<'a> {
        decode(self.written)
    }
}

/// Decodes what stands between a string's quotes. The scanner has checked its escapes.
#[inline(never)]
pub(super) fn decode(written: &[u8]) -> Text<'_> {
    match str::from_utf8(written) {
        Ok(text) if skip_plain_text(written).is_empty() => Text::Borrowed(text),
        _ => Text::Owned(unescape(&String::from_utf8_lossy(written))),
    }
}

fn unescape(mut written: &str) -> String {
    let mut text = String::with_capacity(written.len());
    while let Some((plain, escape)) = written.split_once('\\') {
        text.push_str(plain);
        // A surrogate pair is two escapes, so a run of them is decoded together.
        let mut units = Vec::new();
        written = written.get(plain.len()..).unwrap_or_default();
        while let Some((hex, rest)) =
            written.strip_prefix("\\u").and_then(|s| s.split_at_checked(4))
        {
            units.extend(u16::from_str_radix(hex, 16));
            written = rest;
        }
        if units.is_empty() {
            let mut rest = escape.chars();
            text.extend(rest.next().map(|letter| match letter {
                'b' => '\u{8}',
                'f' => '\u{c}',
                'n' => '\n',
                'r' => '\r',
                't' => '\t',
                itself => itself,
            }));
            written = rest.as_str();
        } else {
            text.push_str(&String::from_utf16_lossy(&units));
        }
    }
    text + written
}

/// Appends `text` as a JSON string, quotes included.
pub fn write_string(out: &mut Vec<u8>, text: &str) {
    out.push(b'"');
    let mut unwritten = text.as_bytes();
    loop {
        let special = skip_plain_text(unwritten);
        out.extend_from_slice(super::scan::consumed(unwritten, special));
        let [byte, rest @ ..] = special else { break };
        match byte {
            b'"' | b'\\' => out.extend_from_slice(&[b'\\', *byte]),
            control => out.extend_from_slice(format!("\\u{control:04x}").as_bytes()),
        }
        unwritten = rest;
    }
    out.push(b'"');
}
