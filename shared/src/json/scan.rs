//! The one pass over a document. Each function takes the unread bytes and returns what is left.

use std::cell::Cell;
use std::num::NonZero;

use super::malformed::Malformed;

/// Deeper documents are refused, which bounds every recursion over a [`Json`].
pub const MAX_DEPTH: usize = 200;

/// Well-formed JSON, with an index of its maps and lists.
#[derive(Debug)]
pub struct Document<'a> {
    pub(super) text: &'a [u8],
    containers: Vec<Container>,
    /// How many list items have been read into views so far, outside `counted_apart` and inside it.
    pub(super) items_read: [Cell<usize>; 2],
    pub(super) counted_apart: Cell<(usize, usize)>,
}

/// A map or list. They are numbered in the order in which they open.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Container {
    pub bytes: usize,
    /// The number of the first container that opens after this one closes.
    pub next: usize,
}

impl<'a> Document<'a> {
    /// Checks the syntax and builds the index.
    pub fn parse(input: &'a [u8]) -> Result<Self, Malformed> {
        match Self::parse_outer_levels(input)? {
            (document, false) => Ok(document),
            (_, true) => Err(too_deep()),
        }
    }

    /// Also tells whether it is too deep. What lies past the limit is then only stepped over, and must not be entered.
    pub(crate) fn parse_outer_levels(input: &'a [u8]) -> Result<(Self, bool), Malformed> {
        let mut scanner =
            Scanner { containers: Vec::with_capacity(input.len() / 24), is_too_deep: false };
        let start = skip_space(input);
        match scanner.value(start, 0) {
            Some(rest) if skip_space(rest).is_empty() => {
                let (items_read, counted_apart) = Default::default();
                let text = consumed(start, rest);
                Ok((
                    Self { text, containers: scanner.containers, items_read, counted_apart },
                    scanner.is_too_deep,
                ))
            }
            _ if scanner.is_too_deep => Err(too_deep()),
            _ => Err(Malformed::at("the payload", "JSON")),
        }
    }

    pub(super) fn container(&self, number: usize) -> Option<&Container> {
        self.containers.get(number)
    }
}

/// A length is returned in one wasm value, where a slice would go through memory.
type Length = NonZero<usize>;

struct Scanner {
    containers: Vec<Container>,
    is_too_deep: bool,
}

impl Scanner {
    #[inline(always)]
    fn value<'a>(&mut self, input: &'a [u8], depth: usize) -> Option<&'a [u8]> {
        match input {
            [b'{', ..] => input.get(self.container(input, depth)?.get()..),
            _ => input.get(self.other_value(input, depth)?.get()..),
        }
    }

    /// Kept out of [`Self::container`], which runs once for every map.
    #[inline(never)]
    fn other_value(&mut self, input: &[u8], depth: usize) -> Option<Length> {
        let rest = match skip_space(input) {
            [b'"', rest @ ..] => skip_string(rest)?,
            start @ [b'{' | b'[', ..] => start.get(self.container(start, depth)?.get()..)?,
            start => skip_literal(start)?,
        };
        Length::new(input.len() - rest.len())
    }

    fn container(&mut self, input: &[u8], depth: usize) -> Option<Length> {
        if depth == MAX_DEPTH {
            self.is_too_deep = true;
            return skip_container(input);
        }
        let number = self.containers.len();
        self.containers.push(Container::default());
        let rest = match input {
            [b'{', b'"', key @ ..] => self.members(key, depth + 1)?,
            [b'{', rest @ ..] => {
                expect(b'}', rest).or_else(|| self.members(expect(b'"', rest)?, depth + 1))?
            }
            _ => self.items(input.get(1..)?, depth + 1)?,
        };
        let bytes = input.len() - rest.len();
        *self.containers.get_mut(number)? = Container { bytes, next: self.containers.len() };
        Length::new(bytes)
    }

    /// Starts inside the first key. The last arm of each `match` is the rule; the others are shortcuts
    /// for JSON without spaces and escapes.
    #[inline(always)]
    fn members<'a>(&mut self, mut key: &'a [u8], depth: usize) -> Option<&'a [u8]> {
        loop {
            let after_value = match skip_plain_words(key) {
                Ok([b'"', b':', b'"', text @ ..]) => match skip_plain_words(text) {
                    Ok([b'"', b',', b'"', next_key @ ..]) => {
                        key = next_key;
                        continue;
                    }
                    Ok([b'"', b'}', rest @ ..]) => return Some(rest),
                    Ok(rest) | Err(rest) => skip_string(rest)?,
                },
                Ok([b'"', b':', rest @ ..]) => self.value(rest, depth)?,
                Ok(rest) | Err(rest) => self.value(expect(b':', skip_string(rest)?)?, depth)?,
            };
            key = match after_value {
                [b',', b'"', next_key @ ..] => next_key,
                [b'}', rest @ ..] => return Some(rest),
                _ => match expect(b',', after_value) {
                    Some(rest) => expect(b'"', rest)?,
                    None => return expect(b'}', after_value),
                },
            };
        }
    }

    #[inline(always)]
    fn items<'a>(&mut self, mut input: &'a [u8], depth: usize) -> Option<&'a [u8]> {
        if let Some(rest) = expect(b']', input) {
            return Some(rest);
        }
        loop {
            let after_value = self.value(input, depth)?;
            match expect(b',', after_value) {
                Some(rest) => input = rest,
                None => return expect(b']', after_value),
            }
        }
    }
}

/// By its brackets alone.
#[cold]
fn skip_container(input: &[u8]) -> Option<Length> {
    let (mut rest, mut open) = (input, 0_usize);
    loop {
        let (first, after) = rest.split_first()?;
        rest = after;
        match first {
            b'"' => rest = skip_string(rest)?,
            b'{' | b'[' => open += 1,
            b'}' | b']' if open == 1 => return Length::new(input.len() - rest.len()),
            b'}' | b']' => open -= 1,
            _ => {}
        }
    }
}

#[cold]
fn too_deep() -> Malformed {
    Malformed::at("the payload", format!("nested at most {MAX_DEPTH} levels deep"))
}

/// The part of `before` that was read to reach `after`.
#[inline(always)]
pub(super) fn consumed<'a>(before: &'a [u8], after: &[u8]) -> &'a [u8] {
    before.get(..before.len() - after.len()).unwrap_or_default()
}

#[inline(always)]
pub(super) fn skip_space(mut input: &[u8]) -> &[u8] {
    while let [first @ ..=b' ', rest @ ..] = input
        && matches!(first, b' ' | b'\n' | b'\r' | b'\t')
    {
        input = rest;
    }
    input
}

#[inline(always)]
pub(super) fn expect(byte: u8, input: &[u8]) -> Option<&[u8]> {
    match input {
        [first, rest @ ..] if *first == byte => Some(rest),
        _ => skip_space(input).strip_prefix(&[byte]),
    }
}

/// Steps from inside a string to after its closing quote.
pub(super) fn skip_string(mut input: &[u8]) -> Option<&[u8]> {
    loop {
        match skip_plain_text(input) {
            [b'"', rest @ ..] => return Some(rest),
            [b'\\', rest @ ..] => input = rest.get(escape_length(rest)?..)?,
            _ => return None,
        }
    }
}

/// Steps to the first quote, backslash or control character.
#[inline(always)]
pub(super) fn skip_plain_text(input: &[u8]) -> &[u8] {
    skip_plain_words(input).unwrap_or_else(|mut tail| {
        while let [first, rest @ ..] = tail
            && !matches!(first, b'"' | b'\\' | ..b' ')
        {
            tail = rest;
        }
        tail
    })
}

/// As [`skip_plain_text`], eight bytes at a time. `Err` is the last few bytes, which it does not read.
#[inline(always)]
fn skip_plain_words(mut input: &[u8]) -> Result<&[u8], &[u8]> {
    const ONES: u64 = u64::from_le_bytes([1; 8]);
    // With two bytes to spare, the caller matches `":"` without a bounds check.
    while input.len() >= 10
        && let Some((chunk, rest)) = input.split_first_chunk::<8>()
    {
        let word = u64::from_le_bytes(*chunk);
        // A subtraction sets a byte's top bit when that byte is the smaller. Flipping bit 1 moves
        // the quote next to the control characters, so that one subtraction finds both.
        let quote_or_control = (word ^ (ONES * 0x02)).wrapping_sub(ONES * 0x21);
        let backslash = (word ^ (ONES * 0x5c)).wrapping_sub(ONES);
        let found = (quote_or_control | backslash) & !word & (ONES * 0x80);
        if found != 0 {
            return input.get((found.trailing_zeros() as usize / 8) & 7..).ok_or(input);
        }
        input = rest;
    }
    Err(input)
}

fn escape_length(input: &[u8]) -> Option<usize> {
    match input {
        [b'"' | b'\\' | b'/' | b'b' | b'f' | b'n' | b'r' | b't', ..] => Some(1),
        [b'u', rest @ ..] if rest.first_chunk::<4>()?.iter().all(u8::is_ascii_hexdigit) => Some(5),
        _ => None,
    }
}

/// Steps over a number, `true`, `false` or `null`.
pub(super) fn skip_literal(input: &[u8]) -> Option<&[u8]> {
    let unsigned = match input {
        [b't', ..] => return input.strip_prefix(b"true"),
        [b'f', ..] => return input.strip_prefix(b"false"),
        [b'n', ..] => return input.strip_prefix(b"null"),
        [b'-', rest @ ..] | rest => rest,
    };
    let mut rest = unsigned.strip_prefix(b"0").or_else(|| skip_digits(unsigned))?;
    if let [b'.', fraction @ ..] = rest {
        rest = skip_digits(fraction)?;
    }
    if let [b'e' | b'E', b'+' | b'-', exponent @ ..] | [b'e' | b'E', exponent @ ..] = rest {
        rest = skip_digits(exponent)?;
    }
    Some(rest)
}

/// Steps over one digit or more.
fn skip_digits(input: &[u8]) -> Option<&[u8]> {
    match input.iter().take_while(|byte| byte.is_ascii_digit()).count() {
        0 => None,
        digits => input.get(digits..),
    }
}
