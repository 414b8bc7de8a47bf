//! Parser events to JSON values: anchors, merge keys, duplicate keys and Lists.

use std::collections::{HashMap, HashSet};
use std::fmt;

use serde_json::{Map, Value};

use super::events::{self, Event, Events, Node, Spelling};
use super::limits::Budget;
use super::lines::{Lines, Step};
use super::{Dialect, pieces};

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
    pub lines: Lines,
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

/// A node, and the name that aliases know it by.
type Anchored = (Node, Option<String>);

/// The documents of a stream, without the empty ones. It ends after the first error.
pub struct Documents<'a> {
    parser: Events<'a>,
    /// The text from where `parser` began, the text after its piece, and the number of lines before it.
    from_piece: &'a str,
    rest: &'a str,
    lines_before: usize,
    dialect: Dialect,
    unpacks_lists: bool,
    line: usize,
    anchors: HashMap<String, Value>,
    items: Option<Vec<Item>>,
    lines: Lines,
    budget: Budget,
    failed: bool,
}

impl<'a> Documents<'a> {
    pub fn new(text: &'a str, dialect: Dialect) -> Self {
        let (piece, rest) = pieces::split(text, dialect);
        Self {
            parser: events::parse(piece),
            from_piece: text,
            rest,
            lines_before: 0,
            dialect,
            unpacks_lists: false,
            line: 1,
            anchors: HashMap::new(),
            items: None,
            lines: Lines::default(),
            budget: Budget::for_stream(text),
            failed: false,
        }
    }

    /// Like kubectl, takes any document with a list under `items` for a List. The size limit then
    /// holds for each item.
    pub fn unpacking_lists(self) -> Self {
        Self { unpacks_lists: true, ..self }
    }

    /// Of the document that was read last.
    pub fn lines(&self) -> Lines {
        self.lines.clone()
    }

    fn error(&self, cause: impl Into<String>) -> YamlError {
        YamlError { line: self.line, cause: cause.into() }
    }

    fn event(&mut self) -> Result<Option<Event>, YamlError> {
        let Some((line, event)) = self.parser.next() else { return Ok(None) };
        self.line = self.lines_before + line;
        event.map(Some).map_err(|cause| self.error(cause))
    }

    /// The next node inside the open map or list, with its anchor, or `None` at its end.
    fn inner_node(&mut self) -> Result<Option<Anchored>, YamlError> {
        Ok(match self.event()? {
            Some(Event::Node { node, anchor }) => Some((node, anchor)),
            _ => None,
        })
    }

    fn document(&mut self) -> Result<Option<Document>, YamlError> {
        loop {
            match self.event()? {
                Some(Event::Node { node, anchor }) => {
                    self.anchors = HashMap::new();
                    self.lines.clear();
                    self.budget.start_document();
                    let line = self.line;
                    let value = self.node((node, anchor), 0)?;
                    if !value.is_null() {
                        return Ok(Some(Document { value, line, items: self.items.take() }));
                    }
                }
                Some(_) => {}
                None if self.rest.is_empty() => return Ok(None),
                None => self.start_next_piece(),
            }
        }
    }

    fn start_next_piece(&mut self) {
        let passed =
            self.from_piece.get(..self.from_piece.len() - self.rest.len()).unwrap_or_default();
        self.lines_before += passed.matches('\n').count();
        self.from_piece = self.rest.trim_start_matches('\u{feff}');
        let (piece, rest) = pieces::split(self.from_piece, self.dialect);
        (self.parser, self.rest) = (events::parse(piece), rest);
    }

    fn node(&mut self, (node, anchor): Anchored, depth: usize) -> Result<Value, YamlError> {
        let text = if let Node::Scalar(text, _) = &node { &**text } else { "" };
        self.budget.read(text, depth).map_err(|cause| self.error(cause))?;
        let value = match node {
            Node::Scalar(text, spelling) => match spelling {
                Spelling::Plain => self.dialect.resolve(&text),
                Spelling::Tagged(tag) => self.dialect.resolve_tagged(&tag, &text),
                Spelling::Text => Ok(Value::String(text)),
            }
            .map_err(|cause| self.error(cause))?,
            Node::List => {
                let mut items = Vec::new();
                while let Some(item) = self.inner_node()? {
                    self.lines.note(Step::Index(items.len()), depth + 1, self.line);
                    items.push(self.node(item, depth + 1)?);
                }
                Value::Array(items)
            }
            Node::Map => Value::Object(self.members(depth + 1)?),
            Node::Alias(name) => {
                let value = self.anchors.get(&name);
                let value =
                    value.ok_or_else(|| self.error("an alias with no whole anchor before it"))?;
                self.budget.expand(value, depth).map_err(|cause| self.error(cause))?;
                value.clone()
            }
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
        while let Some(key) = self.inner_node()? {
            let line = self.line;
            let is_merge = match &key {
                (Node::Scalar(text, Spelling::Plain), _) => text == "<<",
                (Node::Scalar(text, Spelling::Tagged(tag)), _) => text == "<<" && tag == "merge",
                _ => false,
            };
            let key = match self.node(key, depth)? {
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
            self.lines.note(Step::Key(&key), depth, line);
            let value = match self.inner_node()?.ok_or_else(|| self.error("a value is missing"))? {
                (Node::List, _) if self.unpacks_lists && (depth, &*key) == (1, "items") => {
                    self.items = Some(self.list_items()?);
                    Value::Array(Vec::new())
                }
                value => self.node(value, depth)?,
            };
            if !is_merge {
                members.insert(key, value);
                continue;
            }
            for (key, value) in self.merged(value)? {
                if !members.contains_key(&key) {
                    only_merged.insert(key.clone());
                    members.insert(key, value);
                } else if self.dialect != Dialect::Core {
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
        while let Some(item) = self.inner_node()? {
            self.budget.start_document();
            self.lines.clear();
            let line = self.line;
            let mut json = self.node(item, 2)?.to_string();
            json.shrink_to_fit();
            items.push(Item { json, line, lines: self.lines.clone() });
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
