//! Parser events to JSON values: anchors, merge keys, duplicate keys and Lists.

use std::collections::{HashMap, HashSet};
use std::fmt;

use granit_parser::{ErrorKind, Event, ScalarStyle};
use serde_json::{Map, Value};

use super::Dialect;
use super::json::{Events, events, split_piece};
use super::limits::{Budget, too_deep};

#[derive(Debug)]
pub struct Document {
    pub value: Value,
    /// Of its first content, from 1.
    pub line: usize,
    /// What [`Documents::unpacking_lists`] took out of `value`.
    pub items: Option<Vec<Item>>,
}

/// An entry of a document's `items`. It stays text, which takes a tenth of a [`Value`]'s memory.
#[derive(Debug)]
pub struct Item {
    json: String,
    pub line: usize,
}

impl Item {
    pub fn value(&self) -> Value {
        // It was written from a value, no deeper than serde_json reads.
        serde_json::from_str(&self.json).unwrap_or_default()
    }
}

#[derive(Debug, PartialEq, Eq)]
pub struct YamlError {
    pub line: usize,
    pub cause: String,
}

impl fmt::Display for YamlError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}: {}", self.line, self.cause)
    }
}

impl std::error::Error for YamlError {}

/// The documents of a stream, without the empty ones. It ends after the first error.
pub struct Documents<'a> {
    parser: Events<'a>,
    /// The text that `parser` reads, the text after it, and the number of lines before it.
    piece: &'a str,
    rest: &'a str,
    lines_before: usize,
    dialect: Dialect,
    unpacks_lists: bool,
    line: usize,
    anchors: HashMap<usize, Value>,
    items: Option<Vec<Item>>,
    budget: Budget,
    failed: bool,
}

impl<'a> Documents<'a> {
    pub fn new(text: &'a str, dialect: Dialect) -> Self {
        let (piece, rest) = split_piece(text);
        Self {
            parser: events(piece),
            piece,
            rest,
            lines_before: 0,
            dialect,
            unpacks_lists: false,
            line: 1,
            anchors: HashMap::new(),
            items: None,
            budget: Budget::for_stream(text),
            failed: false,
        }
    }

    /// Like kubectl, takes any document with a list under `items` for a List. The size limit then
    /// holds for each item.
    pub fn unpacking_lists(self) -> Self {
        Self { unpacks_lists: true, ..self }
    }

    fn error(&self, cause: impl Into<String>) -> YamlError {
        YamlError { line: self.line, cause: cause.into() }
    }

    fn event(&mut self) -> Result<Option<Event<'a>>, YamlError> {
        let next = self.parser.next().transpose().map_err(|error| YamlError {
            line: self.lines_before + error.marker().line(),
            // The scanner reads ahead, and may meet its own, higher limit first.
            cause: match error.kind() {
                ErrorKind::RecursionLimitExceeded => too_deep(),
                _ => error.info(),
            },
        })?;
        Ok(next.map(|(event, span)| {
            self.line = self.lines_before + span.start.line();
            event
        }))
    }

    /// The next event inside the open map or list, or `None` at its end.
    fn inner_event(&mut self) -> Result<Option<Event<'a>>, YamlError> {
        Ok(self
            .event()?
            .filter(|event| !matches!(event, Event::SequenceEnd { .. } | Event::MappingEnd { .. })))
    }

    fn document(&mut self) -> Result<Option<Document>, YamlError> {
        loop {
            match self.event()? {
                Some(event) if event.is_node() => {
                    self.anchors = HashMap::new();
                    self.budget.start_document();
                    let line = self.line;
                    let value = self.node(event, 0)?;
                    if !value.is_null() {
                        return Ok(Some(Document { value, line, items: self.items.take() }));
                    }
                }
                Some(_) => {}
                None if self.rest.is_empty() => return Ok(None),
                None => {
                    self.lines_before += self.piece.matches('\n').count();
                    (self.piece, self.rest) = split_piece(self.rest);
                    self.parser = events(self.piece);
                }
            }
        }
    }

    fn node(&mut self, event: Event<'a>, depth: usize) -> Result<Value, YamlError> {
        let text = event.scalar().map_or("", |(text, _)| text);
        self.budget.read(text, depth).map_err(|cause| self.error(cause))?;
        let anchor = event.anchor_id();
        let value = match event {
            Event::Scalar { value, style, tag, .. } => match tag
                .as_deref()
                .map(|tag| tag.core_suffix())
            {
                None if matches!(style, ScalarStyle::Plain { .. }) => self.dialect.resolve(&value),
                Some(Some(tag)) => self.dialect.resolve_tagged(tag, &value),
                _ => Ok(Value::String(value.into_owned())),
            }
            .map_err(|cause| self.error(cause))?,
            Event::SequenceStart { .. } => {
                let mut items = Vec::new();
                while let Some(event) = self.inner_event()? {
                    items.push(self.node(event, depth + 1)?);
                }
                Value::Array(items)
            }
            Event::MappingStart { .. } => Value::Object(self.members(depth + 1)?),
            Event::Alias { anchor_id, .. } => {
                let value = self.anchors.get(&anchor_id);
                let value = value.ok_or_else(|| self.error("an alias inside its own anchor"))?;
                self.budget.expand(value, depth).map_err(|cause| self.error(cause))?;
                value.clone()
            }
            _ => return Err(self.error("a value is missing")),
        };
        if let Some(anchor) = anchor {
            self.budget.remember(&value).map_err(|cause| self.error(cause))?;
            self.anchors.insert(anchor, value.clone());
        }
        Ok(value)
    }

    fn members(&mut self, depth: usize) -> Result<Map<String, Value>, YamlError> {
        let mut members = Map::new();
        let mut only_merged = HashSet::new();
        while let Some(event) = self.inner_event()? {
            let line = self.line;
            let is_merge = matches!(event.scalar(), Some(("<<", ScalarStyle::Plain { .. })));
            let key = match self.node(event, depth)? {
                Value::String(key) => key,
                key @ (Value::Bool(_) | Value::Number(_)) => key.to_string(),
                _ => {
                    return Err(
                        self.error("a key must be text; is this a template that was not rendered?")
                    );
                }
            };
            if !is_merge && members.contains_key(&key) && !only_merged.remove(&key) {
                return Err(YamlError { line, cause: format!("the key {key:?} is given twice") });
            }
            let value = match self.event()?.ok_or_else(|| self.error("a value is missing"))? {
                Event::SequenceStart { .. }
                    if self.unpacks_lists && (depth, &*key) == (1, "items") =>
                {
                    self.items = Some(self.list_items()?);
                    Value::Array(Vec::new())
                }
                event => self.node(event, depth)?,
            };
            if !is_merge {
                members.insert(key, value);
                continue;
            }
            for (key, value) in self.merged(value)? {
                if !members.contains_key(&key) {
                    only_merged.insert(key.clone());
                    members.insert(key, value);
                } else if self.dialect == Dialect::Kubectl {
                    // Against YAML's own rule, kubectl lets a merge replace what stands above it.
                    members.insert(key, value);
                }
            }
        }
        Ok(members)
    }

    /// What `<<` brings in. Of several maps, the first wins.
    fn merged(&self, value: Value) -> Result<Map<String, Value>, YamlError> {
        let mut merged = Map::new();
        for map in if let Value::Array(maps) = value { maps } else { vec![value] } {
            let Value::Object(map) = map else {
                return Err(self.error("<< takes a map or a list of maps"));
            };
            for (key, value) in map {
                merged.entry(key).or_insert(value);
            }
        }
        Ok(merged)
    }

    fn list_items(&mut self) -> Result<Vec<Item>, YamlError> {
        let mut items = Vec::new();
        while let Some(event) = self.inner_event()? {
            self.budget.start_document();
            let line = self.line;
            let mut json = self.node(event, 2)?.to_string();
            json.shrink_to_fit();
            items.push(Item { json, line });
        }
        Ok(items)
    }
}

impl Iterator for Documents<'_> {
    type Item = Result<Document, YamlError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.failed {
            return None;
        }
        let next = self.document();
        self.failed = next.is_err();
        next.transpose()
    }
}
