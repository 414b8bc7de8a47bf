//! The JSON scanner, held against serde_json. The property tests and the fuzzer both call this.

#![allow(clippy::unwrap_used)]

use std::collections::BTreeMap;

use batchwarden_shared::json::{Document, Draft, Json, Kind, MAX_DEPTH, differences};
use serde::de::IgnoredAny;
use serde_json::value::RawValue;

/// A value whose numbers keep their spelling, since the scanner never converts one.
#[derive(Clone, Debug, PartialEq)]
enum Tree {
    Literal(String),
    Text(String),
    List(Vec<Tree>),
    Map(BTreeMap<String, Tree>),
}

impl Tree {
    /// `None` if a string holds invalid UTF-8 or half a surrogate pair, which serde_json will not decode.
    fn by_serde(written: &[u8]) -> Option<Self> {
        let written = serde_json::from_slice::<&RawValue>(written).ok()?.get();
        let child = |raw: &RawValue| Self::by_serde(raw.get().as_bytes());
        Some(match written.chars().next()? {
            '"' => Self::Text(serde_json::from_str(written).ok()?),
            '[' => {
                let items: Vec<&RawValue> = serde_json::from_str(written).ok()?;
                Self::List(items.into_iter().map(child).collect::<Option<_>>()?)
            }
            '{' => {
                let members: BTreeMap<String, &RawValue> = serde_json::from_str(written).ok()?;
                let members = members.into_iter().map(|(key, raw)| Some((key, child(raw)?)));
                Self::Map(members.collect::<Option<_>>()?)
            }
            _ => Self::Literal(written.to_owned()),
        })
    }

    fn by_scanner(json: Json<'_>) -> Self {
        match json.kind() {
            Kind::Null => Self::null(),
            Kind::Bool => Self::Literal(json.read::<bool>().unwrap().to_string()),
            Kind::Number => Self::Literal(json.as_number().unwrap().to_owned()),
            Kind::String => Self::Text(json.as_text().unwrap().into_owned()),
            Kind::List => Self::List(json.items().unwrap().map(Self::by_scanner).collect()),
            Kind::Map => {
                let members: BTreeMap<_, _> =
                    json.members().unwrap().map(|(key, value)| (key.text(), value)).collect();
                let entries = members.into_iter().map(|(key, value)| {
                    // A key that is not UTF-8 has no name to be found by.
                    if !key.contains(char::REPLACEMENT_CHARACTER) {
                        let found = [json.get(&key).unwrap(), json.pick([&key]).unwrap()[0]];
                        assert_eq!(found.map(Json::written), [value.written(); 2]);
                    }
                    (key.into_owned(), Self::by_scanner(value))
                });
                Self::Map(entries.collect())
            }
        }
    }

    fn null() -> Self {
        Self::Literal("null".to_owned())
    }

    fn without_null_members(self) -> Self {
        match self {
            Self::List(items) => {
                Self::List(items.into_iter().map(Self::without_null_members).collect())
            }
            Self::Map(members) => {
                let kept = members.into_iter().filter(|(_, value)| *value != Self::null());
                Self::Map(kept.map(|(key, value)| (key, value.without_null_members())).collect())
            }
            leaf => leaf,
        }
    }

    /// `None` if something on the way is neither a map nor null.
    fn set(&mut self, path: &[&str], value: Self) -> Option<()> {
        let Some((key, rest)) = path.split_first() else {
            *self = value;
            return Some(());
        };
        if *self == Self::null() {
            *self = Self::Map(BTreeMap::new());
        }
        let Self::Map(members) = self else { return None };
        members.entry((*key).to_owned()).or_insert_with(Self::null).set(rest, value)
    }
}

/// The same bytes are valid, and they hold the same values.
pub fn check_reading(input: &[u8]) {
    let is_valid = serde_json::from_slice::<IgnoredAny>(input).is_ok();
    match Document::parse(input) {
        Ok(document) => {
            assert!(is_valid, "only the scanner accepts it");
            let read = Tree::by_scanner(document.root());
            if let Some(expected) = Tree::by_serde(input) {
                assert_eq!(read, expected);
            }
        }
        Err(fault) if fault.to_string().contains("nested") => {
            assert!(input.iter().filter(|byte| b"[{".contains(byte)).count() > MAX_DEPTH);
        }
        Err(_) => assert!(!is_valid, "only serde_json accepts it"),
    }
}

/// `same_as` is equality once null members are dropped, and `differences` agrees with it.
pub fn check_comparison(left: &[u8], right: &[u8]) -> Option<()> {
    let documents = [Document::parse(left).ok()?, Document::parse(right).ok()?];
    let [old, new] = documents.each_ref().map(Document::root);
    let mut found_none = true;
    differences(old, new, &mut |_| found_none = false);
    assert_eq!([old.same_as(new), new.same_as(old)], [found_none; 2]);

    let trees = [Tree::by_serde(left)?, Tree::by_serde(right)?];
    let [left, right] = trees.map(Tree::without_null_members);
    assert_eq!(found_none, left == right);
    Some(())
}

/// An edit changes its own path and nothing else. No edit changes no byte.
pub fn check_edit(input: &[u8], path: &[&str], text: &str) -> Option<()> {
    let document = Document::parse(input).ok()?;
    let written = |draft: &Draft<'_>| {
        let mut out = Vec::new();
        draft.write(&mut out);
        out
    };
    let mut draft = Draft::of(document.root());
    assert_eq!(written(&draft), input.trim_ascii());

    let mut expected = Tree::by_serde(input)?;
    let expected = expected.set(path, Tree::Text(text.to_owned())).map(|()| expected);
    let edited = draft.set(path, text).ok().map(|()| Tree::by_serde(&written(&draft)).unwrap());
    assert_eq!(edited, expected);
    Some(())
}
