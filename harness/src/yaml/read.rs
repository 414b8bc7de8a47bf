//! Parser events to JSON values: anchors, merge keys, duplicate keys and limits.

use std::collections::{HashMap, HashSet};
use std::fmt;

use granit_parser::{Event, Parser, ScalarStyle, StrInput};
use serde_json::{Map, Value};

use super::Dialect;

/// Kubewarden cannot parse a request that is nested much deeper.
pub const MAX_DEPTH: usize = 100;

/// What aliases may add to one document: each value counts as 1, and each byte of text as 1.
pub const MAX_ALIAS_EXPANSION: usize = 3 << 20;

#[derive(Debug)]
pub struct Document {
    pub value: Value,
    /// Of its first content, from 1.
    pub line: usize,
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
    parser: Parser<'a, StrInput<'a>>,
    dialect: Dialect,
    line: usize,
    anchors: HashMap<usize, Value>,
    expansion: usize,
    failed: bool,
}

impl<'a> Documents<'a> {
    pub fn new(text: &'a str, dialect: Dialect) -> Self {
        Self {
            parser: Parser::new_from_str(text),
            dialect,
            line: 1,
            anchors: HashMap::new(),
            expansion: 0,
            failed: false,
        }
    }

    fn error(&self, cause: impl Into<String>) -> YamlError {
        YamlError { line: self.line, cause: cause.into() }
    }

    fn event(&mut self) -> Result<Option<Event<'a>>, YamlError> {
        let next = self.parser.next().transpose();
        let next =
            next.map_err(|error| YamlError { line: error.marker().line(), cause: error.info() })?;
        Ok(next.map(|(event, span)| {
            self.line = span.start.line();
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
        while let Some(event) = self.event()? {
            if event.is_node() {
                (self.anchors, self.expansion) = Default::default();
                let line = self.line;
                match self.node(event, 0)? {
                    Value::Null => {}
                    value => return Ok(Some(Document { value, line })),
                }
            }
        }
        Ok(None)
    }

    fn node(&mut self, event: Event<'a>, depth: usize) -> Result<Value, YamlError> {
        if depth > MAX_DEPTH {
            return Err(self.error(format!("nested more than {MAX_DEPTH} levels deep")));
        }
        let anchor = event.anchor_id();
        let value = match event {
            Event::Scalar { value, style, tag, .. } => match tag
                .as_deref()
                .map(|tag| tag.core_suffix())
            {
                None if matches!(style, ScalarStyle::Plain { .. }) => self.dialect.resolve(&value),
                Some(Some("null" | "bool" | "int" | "float")) => self.dialect.resolve(&value),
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
                let value = self
                    .anchors
                    .get(&anchor_id)
                    .ok_or_else(|| self.error("an alias inside its own anchor"))?;
                let value = value.clone();
                self.charge(&value, depth)?;
                value
            }
            _ => return Err(self.error("a value is missing")),
        };
        if let Some(anchor) = anchor {
            self.charge(&value, depth)?;
            self.anchors.insert(anchor, value.clone());
        }
        Ok(value)
    }

    /// Counts a copy of `value`, placed at `depth`, against the limits.
    fn charge(&mut self, value: &Value, depth: usize) -> Result<(), YamlError> {
        self.expansion += 1 + value.as_str().map_or(0, str::len);
        if self.expansion > MAX_ALIAS_EXPANSION {
            return Err(self
                .error(format!("aliases expand to more than {} MiB", MAX_ALIAS_EXPANSION >> 20)));
        }
        if depth > MAX_DEPTH {
            return Err(self.error(format!("aliases nest more than {MAX_DEPTH} levels deep")));
        }
        match value {
            Value::Array(items) => items.iter().try_for_each(|item| self.charge(item, depth + 1)),
            Value::Object(members) => members.iter().try_for_each(|(key, value)| {
                self.expansion += key.len();
                self.charge(value, depth + 1)
            }),
            _ => Ok(()),
        }
    }

    fn members(&mut self, depth: usize) -> Result<Map<String, Value>, YamlError> {
        let mut members = Map::new();
        let mut merged_keys = HashSet::new();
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
            let event = self.event()?.ok_or_else(|| self.error("a value is missing"))?;
            let value = self.node(event, depth)?;
            if is_merge {
                let maps = if let Value::Array(maps) = value { maps } else { vec![value] };
                for map in maps {
                    let Value::Object(map) = map else {
                        return Err(self.error("<< takes a map or a list of maps"));
                    };
                    for (key, value) in map {
                        if !members.contains_key(&key) {
                            merged_keys.insert(key.clone());
                            members.insert(key, value);
                        }
                    }
                }
            } else if members.contains_key(&key) && !merged_keys.remove(&key) {
                return Err(YamlError { line, cause: format!("the key {key:?} is given twice") });
            } else {
                members.insert(key, value);
            }
        }
        Ok(members)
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
