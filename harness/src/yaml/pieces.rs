//! A stream is parsed in pieces, as kubectl parses it: each JSON object by itself, and YAML up to each `---`.

use std::borrow::Cow;
use std::fmt::Write;

use serde::de::IgnoredAny;

use super::Dialect;

/// The first piece of `text`, and the rest.
pub fn split(text: &str, dialect: Dialect) -> (&str, &str) {
    let at_separator = || before_separator(text).filter(|_| dialect != Dialect::Core);
    first_json_object(text).or_else(at_separator).unwrap_or((text, ""))
}

/// Cuts off the first of several JSON objects in a row, as jq and `kubectl -o json` print them.
fn first_json_object(text: &str) -> Option<(&str, &str)> {
    let mut values = serde_json::Deserializer::from_str(text).into_iter::<IgnoredAny>();
    values.next()?.ok()?;
    text.split_at_checked(values.byte_offset())
        .filter(|(piece, rest)| piece.ends_with('}') && rest.trim_start().starts_with('{'))
}

/// The rest leaves the separator out, so that it may begin with a byte order mark.
fn before_separator(text: &str) -> Option<(&str, &str)> {
    let (mut start, mut has_directive) = (0, false);
    for line in text.split_inclusive('\n') {
        let comment = line.strip_prefix("---").map(str::trim);
        if comment.is_some_and(|comment| comment.is_empty() || comment.starts_with('#')) {
            // A directive needs the separator that follows it.
            if !std::mem::take(&mut has_directive) {
                return Some((text.get(..start)?, text.get(start + line.len()..)?));
            }
        }
        has_directive |= line.starts_with("%YAML") || line.starts_with("%TAG");
        start += line.len();
    }
    None
}

/// kubectl reads JSON as JSON. libyaml does too, but for surrogate pairs, some control characters and tabs before
/// the first value, so those are spelt as it takes them.
pub fn spelt_for_libyaml(piece: &str) -> Cow<'_, str> {
    let needs_escape = |letter| {
        matches!(letter, '\u{7f}'..='\u{9f}' | '\u{2028}' | '\u{2029}' | '\u{fffe}' | '\u{ffff}')
    };
    let may_change = |letter| matches!(letter, '\t' | '\\') || needs_escape(letter);
    if serde_json::from_str::<IgnoredAny>(piece).is_err() || !piece.contains(may_change) {
        return piece.into();
    }
    let mut spelt = String::with_capacity(piece.len());
    let mut rest = piece;
    while let Some(letter) = rest.chars().next() {
        let (letter, length) = match letter {
            '\t' => (' ', 1),
            '\\' if rest.starts_with("\\\\") => {
                spelt.push('\\');
                ('\\', 2)
            }
            '\\' => surrogate_pair(rest).map_or(('\\', 1), |letter| (letter, PAIR_LENGTH)),
            letter => (letter, letter.len_utf8()),
        };
        match needs_escape(letter) {
            true => write!(spelt, "\\u{:04x}", u32::from(letter)).unwrap_or_default(),
            false => spelt.push(letter),
        }
        rest = rest.get(length..).unwrap_or_default();
    }
    spelt.into()
}

const PAIR_LENGTH: usize = r"\ud83d\ude00".len();

/// The character that a pair of escapes at the start of `text` stands for.
fn surrogate_pair(text: &str) -> Option<char> {
    let pair = text
        .get(..PAIR_LENGTH)
        .filter(|pair| pair.starts_with(r"\ud") || pair.starts_with(r"\uD"))?;
    serde_json::from_str(&format!("\"{pair}\"")).ok()
}
