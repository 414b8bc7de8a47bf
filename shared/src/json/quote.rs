//! A document's text, made safe to show: bounded, and free of control characters.

use std::fmt::{self, Display, Write};

/// Longer text is cut. A DNS subdomain, the longest name in Kubernetes, still fits.
const MAX_SHOWN_CHARS: usize = 253;

/// Shows text with quotes, backslashes and control characters escaped.
pub struct Escaped<'a>(pub &'a str);

/// Shows [`Escaped`] text in double quotes.
pub struct Quoted<'a>(pub &'a str);

impl Display for Escaped<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_plain = |byte| matches!(byte, b' '..=b'~') && byte != b'"' && byte != b'\\';
        if self.0.len() <= MAX_SHOWN_CHARS && self.0.bytes().all(is_plain) {
            return f.write_str(self.0);
        }
        let mut chars = self.0.chars();
        for letter in chars.by_ref().take(MAX_SHOWN_CHARS) {
            if letter.is_control() || matches!(letter, '"' | '\\') {
                letter.escape_default().fmt(f)?;
            } else {
                f.write_char(letter)?;
            }
        }
        if chars.next().is_some() { f.write_str("...") } else { Ok(()) }
    }
}

impl Display for Quoted<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\"{}\"", Escaped(self.0))
    }
}
