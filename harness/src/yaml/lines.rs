//! The line of each key and list item of a document.

use std::hash::{DefaultHasher, Hash, Hasher};

/// One step from a value to a part of it.
#[derive(Clone, Copy, Debug, Hash, PartialEq, Eq)]
pub enum Step<'a> {
    Key(&'a str),
    Index(usize),
}

/// Steps are kept as hashes, so that the lines take less memory than the document does.
#[derive(Clone, Debug, Default)]
pub struct Lines(Vec<Entry>);

#[derive(Clone, Copy, Debug)]
struct Entry {
    step: u32,
    line: u32,
    depth: u8,
}

impl Lines {
    /// Steps come in the order of the text.
    pub(super) fn note(&mut self, step: Step<'_>, depth: usize, line: usize) {
        // The reader's limits keep both far below these.
        let depth = depth.try_into().unwrap_or(u8::MAX);
        self.0.push(Entry { step: hash(step), line: line.try_into().unwrap_or(u32::MAX), depth });
    }

    pub(super) fn clear(&mut self) {
        self.0.clear();
    }

    /// The line of the last of these steps that the text spells out. What an alias brings in has the alias's line.
    pub fn line_of(&self, steps: &[Step<'_>]) -> Option<usize> {
        let mut rest = self.0.iter();
        let mut line = None;
        for (step, depth) in steps.iter().zip(self.0.first()?.depth..=u8::MAX) {
            let wanted = hash(*step);
            let mut within = rest.by_ref().take_while(|entry| entry.depth >= depth);
            match within.find(|entry| entry.depth == depth && entry.step == wanted) {
                Some(entry) => line = Some(entry.line as usize),
                None => break,
            }
        }
        line
    }
}

fn hash(step: Step<'_>) -> u32 {
    let mut hasher = DefaultHasher::new();
    step.hash(&mut hasher);
    hasher.finish() as u32
}
