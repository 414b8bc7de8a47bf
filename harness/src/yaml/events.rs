//! What the reader needs of a parser, and the two parsers that give it.
//!
//! kubectl's parser is a port of libyaml, which takes some things that YAML 1.2 forbids. So manifests are read by another port.

use std::borrow::Cow;
use std::io::{BufReader, Read};

use granit_parser::{ErrorKind, Event as CoreEvent};
use libyaml_safer::EventData;

use super::limits::too_deep;

const CORE_TAGS: &str = "tag:yaml.org,2002:";

pub enum Event<'a> {
    Node {
        node: Node<'a>,
        anchor: Option<String>,
    },
    /// Of a map or a list.
    End,
    /// Of the stream or of a document.
    Boundary,
}

pub enum Node<'a> {
    Scalar(Cow<'a, str>, Spelling),
    List,
    Map,
    Alias(String),
}

pub enum Spelling {
    /// Neither quoted nor tagged, so that its text decides its type.
    Plain,
    /// With one of YAML's own tags, such as `int`.
    Tagged(String),
    Text,
}

/// Each item has its line within the parsed text, from 1.
pub type Events<'a> = Box<dyn Iterator<Item = (usize, Result<Event<'a>, String>)> + 'a>;

pub fn of_yaml_1_2<'a>(
    parser: impl Iterator<Item = Result<(CoreEvent<'a>, granit_parser::Span), granit_parser::ScanError>>
    + 'a,
) -> Events<'a> {
    Box::new(parser.map(|parsed| match parsed {
        Ok((event, span)) => (span.start.line(), Ok(from_yaml_1_2(event))),
        // The scanner reads ahead, and may meet its own, higher limit first.
        Err(error) if matches!(error.kind(), ErrorKind::RecursionLimitExceeded) => {
            (error.marker().line(), Err(too_deep()))
        }
        Err(error) => (error.marker().line(), Err(error.info())),
    }))
}

fn from_yaml_1_2(event: CoreEvent<'_>) -> Event<'_> {
    let anchor = event.anchor_id().map(|id| id.to_string());
    let node = match event {
        CoreEvent::Scalar { value, style, tag, .. } => {
            let is_plain = matches!(style, granit_parser::ScalarStyle::Plain { .. });
            Node::Scalar(value, spelling(tag.as_deref().map(|tag| tag.core_suffix()), is_plain))
        }
        CoreEvent::SequenceStart { .. } => Node::List,
        CoreEvent::MappingStart { .. } => Node::Map,
        CoreEvent::Alias { anchor_id, .. } => Node::Alias(anchor_id.to_string()),
        CoreEvent::SequenceEnd { .. } | CoreEvent::MappingEnd { .. } => return Event::End,
        _ => return Event::Boundary,
    };
    Event::Node { node, anchor }
}

pub fn of_libyaml(text: &str) -> Events<'_> {
    let mut parser = libyaml_safer::Parser::new();
    // kubectl ends the last line, and this port panics in a block scalar that lacks an end.
    let last_break: &[u8] = if text.ends_with('\n') { b"" } else { b"\n" };
    // It decodes all that it is handed at once, to four bytes a character.
    parser.set_input(BufReader::new(text.as_bytes().chain(last_break)));
    let line = |mark: libyaml_safer::Mark| mark.line as usize + 1;
    Box::new(parser.map(move |parsed| match parsed {
        Ok(event) => (line(event.start_mark), Ok(from_libyaml(event.data))),
        Err(error) => {
            let context = error.context().map(|context| format!(", {context}")).unwrap_or_default();
            let at = error.problem_mark().map_or_else(|| line_of_control_character(text), line);
            (at, Err(format!("{}{context}", error.problem())))
        }
    }))
}

fn from_libyaml(event: EventData) -> Event<'static> {
    let (node, anchor) = match event {
        EventData::Scalar { anchor, tag, value, style, .. } => {
            let tag = tag.as_deref().map(|tag| tag.strip_prefix(CORE_TAGS));
            let is_plain = style == libyaml_safer::ScalarStyle::Plain;
            (Node::Scalar(value.into(), spelling(tag, is_plain)), anchor)
        }
        EventData::SequenceStart { anchor, .. } => (Node::List, anchor),
        EventData::MappingStart { anchor, .. } => (Node::Map, anchor),
        EventData::Alias { anchor } => (Node::Alias(anchor), None),
        EventData::SequenceEnd | EventData::MappingEnd => return Event::End,
        _ => return Event::Boundary,
    };
    Event::Node { node, anchor }
}

/// The inner `None` stands for a tag that is not YAML's own.
fn spelling(tag: Option<Option<&str>>, is_plain: bool) -> Spelling {
    match tag {
        None if is_plain => Spelling::Plain,
        Some(Some(name)) => Spelling::Tagged(name.to_owned()),
        _ => Spelling::Text,
    }
}

/// The one fault for which libyaml gives no line.
fn line_of_control_character(text: &str) -> usize {
    let is_refused = |letter: char| {
        (letter.is_control() && !matches!(letter, '\t' | '\r' | '\u{85}'))
            || matches!(letter, '\u{fffe}' | '\u{ffff}')
    };
    text.split('\n').position(|line| line.contains(is_refused)).map_or(1, |index| index + 1)
}
