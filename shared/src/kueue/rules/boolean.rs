//! Booleans in annotations, which Kueue reads with Go's spellings.

pub const REQUIREMENT: &str = "must be true or false";

pub fn parse(text: &str) -> Option<bool> {
    match text {
        "true" | "True" | "TRUE" | "t" | "T" | "1" => Some(true),
        "false" | "False" | "FALSE" | "f" | "F" | "0" => Some(false),
        _ => None,
    }
}
