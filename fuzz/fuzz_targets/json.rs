//! The JSON scanner against serde_json. An input is two documents, then an edit's text and keys,
//! separated by `|`.

#![no_main]

#[path = "../../shared/tests/reference/mod.rs"]
mod reference;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let mut parts = input.split(|byte| *byte == b'|');
    let (left, right) = (parts.next().unwrap_or_default(), parts.next().unwrap_or_default());
    reference::check_reading(input);
    reference::check_reading(left);
    reference::check_comparison(left, right);

    let words: Vec<&str> = parts.map_while(|part| str::from_utf8(part).ok()).take(8).collect();
    if let Some((text, path)) = words.split_first() {
        reference::check_edit(left, path, text);
    }
});
