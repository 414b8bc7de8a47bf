//! The parts of a generated name that the user chose.

use std::collections::BTreeMap;

/// What the user named.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Set,
    ScalingGroup,
    Clique,
    ClaimTemplate,
}

/// Stands for a chosen name without its text. One long name can be part of thousands of generated
/// ones, so copying or comparing it must not cost its length.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Part {
    pub id: usize,
    pub kind: Kind,
    pub length: usize,
}

/// The texts behind the parts. The same kind and text give the same part, in the old set and the new.
#[derive(Default)]
pub struct Parts<'s> {
    ids: BTreeMap<(Kind, &'s str), usize>,
    texts: Vec<&'s str>,
}

impl<'s> Parts<'s> {
    pub fn intern(&mut self, kind: Kind, text: &'s str) -> Part {
        let id = *self.ids.entry((kind, text)).or_insert_with(|| {
            self.texts.push(text);
            self.texts.len() - 1
        });
        Part { id, kind, length: text.len() }
    }

    pub fn text(&self, part: Part) -> &'s str {
        self.texts.get(part.id).copied().unwrap_or_default()
    }
}
