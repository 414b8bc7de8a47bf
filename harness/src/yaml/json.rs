//! The two places where JSON that kubectl takes is not YAML.

use granit_parser::{Event, Parser, ScanError, Span};
use serde::de::IgnoredAny;

pub type Events<'a> = Box<dyn Iterator<Item = Result<(Event<'a>, Span), ScanError>> + 'a>;

/// Cuts off the first of several JSON objects in a row, as jq and `kubectl -o json` print them.
pub fn split_piece(text: &str) -> (&str, &str) {
    let mut values = serde_json::Deserializer::from_str(text).into_iter::<IgnoredAny>();
    let first = values.next().and_then(Result::ok);
    first
        .and_then(|_| text.split_at_checked(values.byte_offset()))
        .filter(|(piece, rest)| piece.ends_with('}') && rest.trim_start().starts_with('{'))
        .unwrap_or((text, ""))
}

/// A JSON string may hold some control characters as they are, which YAML wants escaped.
pub fn events(text: &str) -> Events<'_> {
    let needs_escape = |letter| matches!(letter, '\u{7f}'..='\u{9f}' | '\u{fffe}' | '\u{ffff}');
    if !text.contains(needs_escape) || serde_json::from_str::<IgnoredAny>(text).is_err() {
        return Box::new(Parser::new_from_str(text));
    }
    let escaped = text.chars().flat_map(move |letter| match needs_escape(letter) {
        true => format!("\\u{:04x}", u32::from(letter)).chars().collect(),
        false => vec![letter],
    });
    Box::new(
        Parser::new_from_iter(escaped)
            .map(|event| event.map(|(event, span)| (event as Event<'_>, span))),
    )
}
