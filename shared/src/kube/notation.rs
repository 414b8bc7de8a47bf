//! Quantities, written as Kubernetes writes them.

use super::quantity::{Quantity, spelling};
use crate::json::Json;

/// Billionths in one.
pub const UNIT: i128 = 1_000_000_000;

/// From a billionth up.
const DECIMAL_SUFFIXES: [&str; 10] = ["n", "u", "m", "", "k", "M", "G", "T", "P", "E"];
const BINARY_SUFFIXES: [&str; 7] = ["", "Ki", "Mi", "Gi", "Ti", "Pi", "Ei"];

/// The three families of suffixes. Kubernetes keeps a quantity in the one that its user chose.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Notation {
    /// `500m` or `2G`.
    Decimal,
    /// `2Gi`.
    Binary,
    /// `2e9`.
    Exponent,
}

impl Notation {
    /// The shortest text without a fraction, for so many billionths.
    pub fn write(self, nanos: i128) -> String {
        if nanos == 0 {
            return "0".to_owned();
        }
        if self == Self::Binary
            && nanos % UNIT == 0
            && nanos.unsigned_abs() >= 1024 * UNIT.unsigned_abs()
        {
            let (number, steps) = reduce(nanos / UNIT, 1024, BINARY_SUFFIXES.len());
            return format!("{number}{}", BINARY_SUFFIXES.get(steps).unwrap_or(&""));
        }
        let (number, steps) = reduce(nanos, 1000, DECIMAL_SUFFIXES.len());
        match DECIMAL_SUFFIXES.get(steps).unwrap_or(&"") {
            suffix if self != Self::Exponent || suffix.is_empty() => format!("{number}{suffix}"),
            _ => format!("{number}e{}", 3 * steps as i32 - 9),
        }
    }
}

/// A quantity as an API server would store it: `0.5` is `500m`.
pub fn canonical(json: Json<'_>) -> Option<String> {
    let text = spelling(json)?;
    let nanos = Quantity::parse(&text).ok()?.nanos();
    let (whole, rest) = text.split_once('.').unwrap_or_default();
    let fraction = rest.trim_end_matches(char::is_alphabetic);
    // Its parser takes such a text for canonical already.
    let is_kept = fraction.len() % 3 == 0
        && !fraction.is_empty()
        && fraction != "000"
        && !whole.trim_start_matches('0').is_empty();
    let notation = if text.ends_with('i') {
        Notation::Binary
    } else if text.trim_end_matches('E').contains(['e', 'E']) {
        Notation::Exponent
    } else if is_kept {
        return Some(text.into_owned());
    } else {
        Notation::Decimal
    };
    Some(notation.write(nanos))
}

/// Divides by `base` while that is exact, fewer than `limit` times. Also tells how often.
fn reduce(mut number: i128, base: i128, limit: usize) -> (i128, usize) {
    let mut steps = 0;
    while number % base == 0 && steps + 1 < limit {
        number /= base;
        steps += 1;
    }
    (number, steps)
}
