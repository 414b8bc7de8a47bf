//! The JSON scanner decides as serde_json does, and a draft loses nothing.

#![allow(clippy::unwrap_used)]

mod reference;

use batchwarden_shared::json::{Document, Draft, MAX_DEPTH, differences};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

fn spaced(text: impl Strategy<Value = String>) -> impl Strategy<Value = String> {
    let space = || select(&["", "", "", " ", "\t", "\r\n "][..]);
    (space(), text, space()).prop_map(|(before, text, after)| format!("{before}{text}{after}"))
}

/// Of any length around the eight bytes that the scanner takes at once.
fn string() -> impl Strategy<Value = String> {
    let plain = "a|abcde| |!|#|[|]|{|,|:|\u{7f}|é|¢|ܐ|😀";
    let escapes = r#"\"|\\|\/|\b|\f|\n|\r|\t|\u0000|\u0022|\u005C|\u00e9|\ud83d\uDE00|\\u0041"#;
    let pieces: Vec<_> = plain.split('|').chain(escapes.split('|')).collect();
    vec(select(pieces), 0..10).prop_map(|pieces| format!("\"{}\"", pieces.concat()))
}

/// Few, and some in two spellings, so that they repeat.
fn key() -> impl Strategy<Value = String> {
    select(&["a", r"\u0061", "b", "a/b", r"a\/b", ""][..]).prop_map(|key| format!("\"{key}\""))
}

fn literal() -> impl Strategy<Value = String> {
    let literals = "null null true false 0 -0 1 1.0 -12.50 1e3 2E-7 1e+999 18446744073709551617";
    select(literals.split(' ').collect::<Vec<_>>()).prop_map(str::to_owned)
}

fn map(members: &[(String, String)]) -> String {
    let members: Vec<_> = members.iter().map(|(key, value)| format!("{key}:{value}")).collect();
    format!("{{{}}}", members.join(","))
}

fn json() -> impl Strategy<Value = String> {
    let empty = select(&["{ }", "[\n]"][..]).prop_map(str::to_owned);
    spaced(prop_oneof![4 => literal(), 4 => string(), 1 => empty]).prop_recursive(
        4,
        40,
        4,
        |value| {
            let member = (spaced(prop_oneof![4 => key(), 1 => string()]), value.clone());
            spaced(prop_oneof![
                1 => vec(value, 0..4).prop_map(|items| format!("[{}]", items.join(","))),
                2 => vec(member, 0..5).prop_map(|members| map(&members)),
            ])
        },
    )
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn valid_json_reads_as_in_serde_json(text in json()) {
        prop_assert!(Document::parse(text.as_bytes()).is_ok());
        reference::check_reading(text.as_bytes());
    }

    #[test]
    fn damaged_json_is_refused_as_in_serde_json(
        text in json(),
        at in any::<Index>(),
        byte in prop_oneof![any::<u8>(), select(&b"\"\\{}[],:0-.eu \x0c\x1f"[..])],
    ) {
        let (before, after) = text.as_bytes().split_at(at.index(text.len()));
        let rest = &after[1..];
        for damaged in [[before, &[], &[]], [before, &[], rest], [before, &[byte], rest], [before, &[byte], after]] {
            reference::check_reading(&damaged.concat());
        }
    }

    #[test]
    fn values_are_the_same_when_serde_json_finds_them_equal(
        (members, shuffled) in vec((key(), json()), 0..4)
            .prop_flat_map(|members| (Just(members.clone()), Just(members).prop_shuffle())),
        extra in proptest::option::of((key(), literal())),
    ) {
        let other: Vec<_> = shuffled.into_iter().chain(extra).collect();
        let compared = reference::check_comparison(map(&members).as_bytes(), map(&other).as_bytes());
        prop_assert!(compared.is_some());
    }

    #[test]
    fn an_edit_changes_only_its_own_path(
        text in json(),
        path in vec(select(&["a", "b", "a/b", "\"\n"][..]), 0..4),
        value in vec(any::<char>(), 0..12),
    ) {
        let edited = reference::check_edit(text.as_bytes(), &path, &String::from_iter(value));
        prop_assert!(edited.is_some());
    }
}

fn fault(text: &str) -> Option<String> {
    Document::parse(text.as_bytes()).err().map(|fault| fault.to_string())
}

#[test]
fn near_misses_are_refused() {
    let texts =
        r#"| |{|[1,]|{"a":1,}|{"a" 1}|{a:1}|[1 2]|{} {}|01|1.|.5|-|+1|1e|tru|NaN|'a'|"\x"|"\u12""#;
    for text in texts.split('|').chain(["\"a\nb\"", "\u{feff}{}", "\u{c}1"]) {
        assert_eq!(fault(text).as_deref(), Some("the payload must be JSON"), "{text:?}");
    }
}

#[test]
fn nesting_is_limited() {
    let too_deep = Some("the payload must be nested at most 200 levels deep");
    for (open, close) in [("[", "]"), (r#"{"a":"#, "}")] {
        let nested = |depth| format!("{}1{}", open.repeat(depth), close.repeat(depth));
        assert_eq!(fault(&nested(MAX_DEPTH)), None);
        assert_eq!(fault(&nested(MAX_DEPTH + 1)).as_deref(), too_deep);
        assert_eq!(fault(&open.repeat(1_000_000)).as_deref(), too_deep);
    }
}

/// serde_json refuses these, and Go, which the API server is written in, does not.
#[test]
fn what_is_not_unicode_reads_as_the_replacement_character() {
    for written in [&b"\"a\xffb\""[..], br#""a\ud83db""#, br#""a\ude00\u0062""#] {
        assert_eq!(Document::parse(written).unwrap().root().as_text().unwrap(), "a\u{fffd}b");
    }
}

#[test]
fn a_draft_keeps_the_spelling_of_what_it_does_not_edit() {
    let kept = r#""kept":[{}, 9007199254740993, 1.0, 1e400, "\u00e9", null]"#;
    let text = format!(r#"{{{kept},"meta":null,"list":[1]}}"#);
    let document = Document::parse(text.as_bytes()).unwrap();
    let mut draft = Draft::of(document.root());
    draft.set(&["meta", "a\"b"], "line\n").unwrap();
    draft.push(&["list"], true).unwrap();
    draft.push(&["new"], -2).unwrap();
    let mut written = Vec::new();
    draft.write(&mut written);
    assert_eq!(
        String::from_utf8(written).unwrap(),
        format!(r#"{{{kept},"meta":{{"a\"b":"line\u000a"}},"list":[1,true],"new":[-2]}}"#)
    );
}

#[test]
fn differences_name_each_changed_leaf_in_key_order() {
    let old = Document::parse(br#"{"z":1,"list":[{"a":1},2],"gone":{"x":0},"null":null}"#).unwrap();
    let new = Document::parse(br#"{"empty":{},"list":[{"a":2}],"z":1.0}"#).unwrap();
    let mut paths = Vec::new();
    differences(old.root(), new.root(), &mut |steps| {
        paths.push(batchwarden_shared::kube::field::Path::new("it").follow(steps).to_string());
    });
    assert_eq!(paths, ["it.empty", "it.gone.x", "it.list[0].a", "it.list", "it.z"]);
}

#[test]
fn views_read_a_bounded_number_of_items_and_comparison_reads_all() {
    let zeros = "0,".repeat(50_000);
    let text = format!(
        r#"{{"a": [{zeros}1], "b": [{zeros}2], "c": [{zeros}{zeros}1], "d": [{zeros}{zeros}2]}}"#
    );
    let document = Document::parse(text.as_bytes()).unwrap();
    let [a, b, c, d] = document.root().pick(["a", "b", "c", "d"]).unwrap();
    assert_eq!(a.read::<Vec<i32>>().unwrap().len(), 50_001);
    let refusal = b.read::<Vec<i32>>().unwrap_err().to_string();
    assert_eq!(refusal, "b must be shorter: a policy reads at most 100,000 list items");
    assert!(!c.same_as(d));
}
