//! A stream is parsed in pieces, as kubectl parses it: each JSON object by itself, and YAML up to each `---`.

use granit_parser::Parser;
use serde::de::IgnoredAny;

use super::Dialect;
use super::events::{self, Events};

/// The first piece of `text`, and the rest.
pub fn split(text: &str, dialect: Dialect) -> (&str, &str) {
    let at_separator = || before_separator(text).filter(|_| dialect == Dialect::Kubectl);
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

/// libyaml does not read all of JSON, which lets a string hold surrogate pairs and some control characters.
pub fn parse(piece: &str, dialect: Dialect) -> Events<'_> {
    let is_json = serde_json::from_str::<IgnoredAny>(piece).is_ok();
    let needs_escape = |letter| matches!(letter, '\u{7f}'..='\u{9f}' | '\u{fffe}' | '\u{ffff}');
    if !is_json && dialect == Dialect::Kubectl && !may_have_tag_at_comma(piece) {
        return events::of_libyaml(piece);
    }
    if !is_json || !piece.contains(needs_escape) {
        return events::of_yaml_1_2(Parser::new_from_str(piece));
    }
    let escaped = piece.chars().flat_map(move |letter| match needs_escape(letter) {
        true => format!("\\u{:04x}", u32::from(letter)).chars().collect(),
        false => vec![letter],
    });
    let parser = Parser::new_from_iter(escaped);
    events::of_yaml_1_2(
        parser.map(|event| event.map(|(event, span)| (event as granit_parser::Event<'_>, span))),
    )
}

/// As in `[!a, b]`, at which the port of libyaml panics.
fn may_have_tag_at_comma(piece: &str) -> bool {
    let words = piece.contains('!').then(|| piece.split_whitespace()).into_iter().flatten();
    words.filter_map(|word| word.split_once('!')).any(|(_, after)| after.contains(','))
}
