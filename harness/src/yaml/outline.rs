//! What the parser can still tell of a stream that cannot be read.

use std::borrow::Cow;
use std::collections::BTreeSet;

use libyaml_safer::EventData;

use super::limits::MAX_DEPTH;
use super::{Dialect, events, pieces};

/// How Go's, Jinja's and ERB's actions begin.
const TEMPLATE_MARKS: [&str; 3] = ["{{", "{%", "<%"];

/// As far as the first fault of syntax.
#[derive(Default)]
pub struct Outline {
    /// Those of the documents' outermost maps.
    pub keys: BTreeSet<String>,
    pub syntax: Syntax,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Syntax {
    #[default]
    Sound,
    /// The fault is an action of a template.
    Template,
    Broken,
}

/// An open map or list.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Expecting {
    Item,
    Key,
    Value,
}

impl Outline {
    pub fn of(mut text: &str) -> Self {
        let mut outline = Self::default();
        while outline.syntax == Syntax::Sound && !text.is_empty() {
            let (piece, rest) = pieces::split(text, Dialect::Kubectl);
            outline.syntax = outline.read(&events::with_commas_apart(piece));
            text = rest;
        }
        outline
    }

    fn read(&mut self, piece: &str) -> Syntax {
        let mut open = Vec::new();
        let mut end_of_last_scalar = 0;
        for event in events::libyaml(Cow::Borrowed(piece)) {
            let event = match event {
                Ok(event) => event,
                Err(error) => {
                    let fault = error.problem_mark().map_or(0, |mark| mark.index as usize);
                    // A mark may be cut in two by the fault.
                    let unread = piece.get(end_of_last_scalar..piece.ceil_char_boundary(fault + 2));
                    return if unread.is_some_and(has_action) {
                        Syntax::Template
                    } else {
                        Syntax::Broken
                    };
                }
            };
            let is_key = open.last() == Some(&Expecting::Key);
            let opened = match event.data {
                EventData::Scalar { value, .. } => {
                    end_of_last_scalar = event.end_mark.index as usize;
                    if is_key && open.len() == 1 {
                        self.keys.insert(value);
                    }
                    None
                }
                EventData::Alias { .. } => None,
                // `{{ name }}` is a map whose key is a map.
                EventData::MappingStart { .. } if is_key => return Syntax::Template,
                EventData::MappingStart { .. } => Some(Expecting::Key),
                EventData::SequenceStart { .. } => Some(Expecting::Item),
                EventData::MappingEnd | EventData::SequenceEnd => {
                    open.pop();
                    continue;
                }
                _ => continue,
            };
            match open.last_mut() {
                Some(next @ Expecting::Key) => *next = Expecting::Value,
                Some(next @ Expecting::Value) => *next = Expecting::Key,
                _ => {}
            }
            open.extend(opened);
            if open.len() > MAX_DEPTH {
                return Syntax::Broken;
            }
        }
        Syntax::Sound
    }
}

/// In a quote or a comment, a mark is only text.
fn has_action(unread: &str) -> bool {
    let mut unquoted = unread.lines().filter_map(|line| line.split(['"', '\'', '#']).next());
    unquoted.any(|text| TEMPLATE_MARKS.iter().any(|mark| text.contains(mark)))
}
