//! What the reader needs of the parser.
//!
//! kubectl's and Kubewarden's parsers are both ports of libyaml, which takes some things that YAML 1.2 forbids. So is ours.

use std::borrow::Cow;
use std::io::{BufRead, BufReader, Cursor, Read};
use std::iter;

use libyaml_safer::{EventData, Mark, Parser};

use super::pieces::spelt_for_libyaml;

const CORE_TAGS: &str = "tag:yaml.org,2002:";

pub enum Event {
    Node {
        node: Node,
        anchor: Option<String>,
    },
    /// Of a map or a list.
    End,
    /// Of the stream or of a document.
    Boundary,
}

pub enum Node {
    Scalar(String, Spelling),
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
pub type Events<'a> = Box<dyn Iterator<Item = (usize, Result<Event, String>)> + 'a>;

pub fn parse(piece: &str) -> Events<'_> {
    let text = spelt_for_libyaml(piece);
    if let Some(line) = line_of_tag_at_comma(&text) {
        return Box::new(iter::once((line, Err("a tag touches a comma; quote it".to_owned()))));
    }
    Box::new(libyaml(text).map(move |parsed| match parsed {
        Ok(event) => (line(event.start_mark), Ok(from_libyaml(event.data))),
        Err(error) => {
            let context = error.context().map(|context| format!(", {context}")).unwrap_or_default();
            let at = error.problem_mark().map_or_else(|| line_of_control_character(piece), line);
            (at, Err(format!("{}{context}", error.problem())))
        }
    }))
}

/// It panics where [`line_of_tag_at_comma`] finds one.
pub fn libyaml(text: Cow<'_, str>) -> Parser<impl BufRead> {
    // kubectl ends the last line, and this port panics in a block scalar that lacks an end.
    let last_break: &[u8] = if text.ends_with('\n') { b"" } else { b"\n" };
    let bytes = match text {
        Cow::Borrowed(text) => Cow::Borrowed(text.as_bytes()),
        Cow::Owned(text) => Cow::Owned(text.into_bytes()),
    };
    let mut parser = Parser::new();
    // It decodes all that it is handed at once, to four bytes a character.
    parser.set_input(BufReader::new(Cursor::new(bytes).chain(last_break)));
    parser
}

fn line(mark: Mark) -> usize {
    mark.line as usize + 1
}

/// With a space before each comma that may end a tag, as in `[!a, b]`.
pub fn with_commas_apart(text: &str) -> Cow<'_, str> {
    if !text.contains('!') {
        return text.into();
    }
    let mut apart = String::with_capacity(text.len());
    let (mut in_tag, mut in_verbatim_tag) = (false, false);
    for letter in text.chars() {
        match letter {
            '!' => in_tag = true,
            '<' if apart.ends_with('!') => in_verbatim_tag = true,
            '>' => in_verbatim_tag = false,
            ',' if in_tag && !in_verbatim_tag => apart.push(' '),
            ' ' | '\t' | '\n' => (in_tag, in_verbatim_tag) = (false, false),
            _ => {}
        }
        apart.push(letter);
    }
    apart.into()
}

/// Only the parser can tell a tag from text, so it is shown a copy that it can bear.
fn line_of_tag_at_comma(text: &str) -> Option<usize> {
    let copy = with_commas_apart(text);
    if copy.len() == text.len() {
        return None;
    }
    let is_at_comma =
        |end: Mark| copy.get(end.index as usize..).is_some_and(|it| it.starts_with(" ,"));
    for event in libyaml(Cow::Borrowed(&copy)) {
        match event {
            Ok(event) if is_bare_tag(&event.data) && is_at_comma(event.end_mark) => {
                return Some(line(event.end_mark));
            }
            Ok(_) => {}
            // The scanner reads ahead, and may have passed such a tag on the line of its fault.
            Err(error) => {
                let at = line(error.problem_mark()?);
                let has_tag = |line: &str| with_commas_apart(line).len() > line.len();
                return text.lines().skip(at.saturating_sub(2)).take(2).any(has_tag).then_some(at);
            }
        }
    }
    None
}

fn is_bare_tag(event: &EventData) -> bool {
    matches!(event, EventData::Scalar { tag: Some(_), value, style: libyaml_safer::ScalarStyle::Plain, .. } if value.is_empty())
}

fn from_libyaml(event: EventData) -> Event {
    let (node, anchor) = match event {
        EventData::Scalar { anchor, tag, value, style, .. } => {
            let tag = tag.as_deref().map(|tag| tag.strip_prefix(CORE_TAGS));
            let is_plain = style == libyaml_safer::ScalarStyle::Plain;
            (Node::Scalar(value, spelling(tag, is_plain)), anchor)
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
