//! Source text in which a request can switch on any one mutant.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use anyhow::Result;
use serde_json::{Map, Value};

use super::list::{Mutant, slice};

const KEY: &str = "$mutant";
const LABEL: &str = "mutant#";

/// Goes at the end of `shared/src/lib.rs`. `select` blanks the key out before the policy sees it.
pub const GUEST_SIDE: &str = r#"
pub mod mutant {
    use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

    static ON: AtomicUsize = AtomicUsize::new(usize::MAX);

    pub fn is_on(number: usize, _label: &str) -> bool {
        ON.load(Relaxed) == number
    }

    pub fn select(payload: &[u8]) -> &[u8] {
        const KEY: &str = "\"$mutant\":";
        let text = str::from_utf8(payload).unwrap();
        let Some(start) = text.rfind(KEY) else { return payload };
        let rest = &text[start + KEY.len()..];
        let (number, rest) = rest.split_at(rest.find([',', '}']).unwrap());
        ON.store(number.parse().unwrap(), Relaxed);
        [&text[..start], rest.trim_start_matches(',')].concat().leak().as_bytes()
    }
}
"#;

/// The key comes first, sorted or not, so that no comma stands before it.
pub fn set(settings: &mut Map<String, Value>, number: Option<usize>) {
    settings.shift_remove(KEY);
    if let Some(number) = number {
        settings.shift_insert(0, KEY.to_owned(), number.into());
    }
}

/// The mutants whose function the linker kept, known by their labels in the module's data.
pub fn linked_into(wasm: &[u8]) -> BTreeSet<usize> {
    let text = String::from_utf8_lossy(wasm);
    text.split(LABEL).filter_map(|rest| rest.split_once(';')?.0.parse().ok()).collect()
}

pub struct Switched {
    pub text: String,
    /// Where each mutant's copy of its function stands in the text.
    pub copies: Vec<(Range<usize>, usize)>,
}

/// Starts each function with `if is_on(n) { return <its body, with mutant n> }`, for each of its mutants.
pub fn insert(original: &str, mutants: &[&Mutant], shared_crate: &str) -> Result<Switched> {
    let mut insertions = BTreeMap::<usize, Vec<(String, Option<usize>)>>::new();
    let mut wrapped = BTreeSet::new();
    for mutant in mutants {
        let (Some(body), number) = (&mutant.body, mutant.number) else { continue };
        // Every return of an `impl Iterator` must have the same type.
        let (open, close) = body.item_type.as_ref().map_or(("{", "}".to_owned()), |item| {
            ("({", format!("}}).collect::<Vec<{item}>>().into_iter()"))
        });
        let changed = mutant.apply(original, body.bytes.clone())?;
        let copy = format!(
            "if {shared_crate}::mutant::is_on({number}, \"{LABEL}{number};\") {{ return {open}{changed}{close}; }}\n"
        );
        if wrapped.insert(body.bytes.start) {
            insertions.entry(body.bytes.start).or_default().push((open.to_owned(), None));
            insertions.entry(body.bytes.end).or_default().push((close, None));
        }
        insertions.entry(body.bytes.start).or_default().insert(0, (copy, Some(number)));
    }

    let mut switched = Switched { text: String::new(), copies: Vec::new() };
    let mut copied = 0;
    for (at, pieces) in insertions {
        switched.text += slice(original, copied..at)?;
        copied = at;
        for (piece, number) in pieces {
            let bytes = switched.text.len()..switched.text.len() + piece.len();
            switched.copies.extend(number.map(|number| (bytes, number)));
            switched.text += &piece;
        }
    }
    switched.text += slice(original, copied..original.len())?;
    Ok(switched)
}
