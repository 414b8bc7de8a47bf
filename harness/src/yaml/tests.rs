use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, json};

use super::Dialect::{Core, Kubectl};
use super::*;

fn read(text: &str, dialect: Dialect) -> Value {
    from_str(text, dialect).unwrap()
}

fn refusal(text: &str) -> String {
    Documents::new(text, Kubectl).unpacking_lists().find_map(Result::err).unwrap().to_string()
}

fn with_lines(text: &str) -> Vec<(usize, Value)> {
    let documents = Documents::new(text, Kubectl).map(Result::unwrap);
    documents.map(|document| (document.line, document.value)).collect()
}

#[test]
fn the_dialects_differ_on_old_booleans_and_numbers() {
    let text = "[yes, Off, n, 1.0, 010, 1_000, 0x1F, 1e3, 1:30, 2001-01-01, ~, '1']";
    assert_eq!(
        read(text, Kubectl),
        json!([true, false, false, 1, 8, 1000, 31, 1000, "1:30", "2001-01-01", null, "1"])
    );
    assert_eq!(
        read(text, Core),
        json!([
            "yes",
            "Off",
            "n",
            1.0,
            "010",
            "1_000",
            31,
            1000.0,
            "1:30",
            "2001-01-01",
            null,
            "1"
        ])
    );
}

#[test]
fn only_kubectl_lets_a_merge_replace_a_key_above_it() {
    let text = "- &base {a: 1, b: 1}\n- {a: 2, <<: *base, b: 2}";
    assert_eq!(read(text, Kubectl)[1], json!({"a": 1, "b": 2}));
    assert_eq!(read(text, Core)[1], json!({"a": 2, "b": 2}));
}

#[test]
fn documents_know_their_lines_and_empty_ones_are_dropped() {
    let text = "---\r\n# nothing\r\n---\r\n\r\na: 1\r\n...\r\n---\r\n---\r\nb: |\r\n  x\r\n";
    assert_eq!(with_lines(text), [(5, json!({"a": 1})), (9, json!({"b": "x\n"}))]);
}

#[test]
fn a_separator_may_touch_a_comment_or_a_byte_order_mark() {
    let text = "%YAML 1.1\n---\na: 1\n---# next\r\n\u{feff}b: 2\n--- {c: 3}\n---";
    assert_eq!(
        with_lines(text),
        [(3, json!({"a": 1})), (5, json!({"b": 2})), (6, json!({"c": 3}))]
    );
}

#[test]
fn a_character_may_lie_across_the_parsers_buffers() {
    for padding in ["", "a", "aa", "aaa"] {
        let long = format!("{padding}{}", "😀".repeat(20_000));
        assert_eq!(read(&format!("a: {long}"), Kubectl), json!({"a": long}));
    }
}

#[test]
fn json_objects_may_follow_one_another() {
    let text = "{\n\t\"a\": \"\\ud83d\\ude00\\/\"\n}{\"b\":1}\n\n{\"c\":2}\n---\nd: 3\n";
    assert_eq!(
        with_lines(text),
        [
            (1, json!({"a": "😀/"})),
            (3, json!({"b": 1})),
            (5, json!({"c": 2})),
            (7, json!({"d": 3}))
        ]
    );
    assert_eq!(refusal("{}\n{\"a\": 1,\n\"a\": 2}"), "line 3: the key \"a\" is given twice");
}

#[test]
fn a_lists_items_know_their_lines() {
    let text = "items:\n- &first {a: 1}\n\n- items: [2]\n  b: *first\nkind: List\n";
    let list = Documents::new(text, Kubectl).unpacking_lists().next().unwrap().unwrap();
    let items: Vec<_> = list.items.iter().flatten().map(|item| (item.line, item.value())).collect();
    assert_eq!(items, [(2, json!({"a": 1})), (4, json!({"items": [2], "b": {"a": 1}}))]);
    assert_eq!(list.value, json!({"items": [], "kind": "List"}));
}

#[test]
fn each_key_and_item_knows_its_line() {
    let text = "a: 0\n---\nbase: &base\n  b: 1\nlist:\n- b: 2\n-\n  c: [1,\n    2]\ncopy: *base\n";
    let mut documents = Documents::new(text, Kubectl);
    documents.nth(1).unwrap().unwrap();
    let (key, index) = (Step::Key, Step::Index);
    for (steps, line) in [
        (&[key("base"), key("b")][..], Some(4)),
        (&[key("list"), index(1), key("c"), index(1)], Some(9)),
        (&[key("list"), index(0), key("c")], Some(6)),
        (&[key("copy"), key("b")], Some(10)),
        (&[key("a")], None),
    ] {
        assert_eq!(documents.lines().line_of(steps), line, "{steps:?}");
    }
}

#[test]
fn a_tag_at_a_comma_is_refused_and_text_like_it_is_kept() {
    assert_eq!(refusal("a: 1\nb: [!own, c]"), "line 2: a tag touches a comma; quote it");
    assert_eq!(read("a: hi!, you\nb: ['!x,y']", Kubectl), json!({"a": "hi!, you", "b": ["!x,y"]}));
}

#[test]
fn a_fault_names_its_line_and_cause() {
    for (text, expected) in [
        ("a: 1\nb: 2\na: 3", "line 3: the key \"a\" is given twice"),
        ("a: 1\n<<: {a: 2}\na: 3", "line 3: the key \"a\" is given twice"),
        ("yes: 1\n'true': 2", "line 2: the key \"true\" is given twice"),
        (
            "a: 1\nb: {{ .Values.b }}",
            "line 2: a key must be text; is this a template that was not rendered?",
        ),
        ("a: &a [*a]", "line 1: an alias with no whole anchor before it"),
        ("a: !!binary é", "line 1: the value is no !!binary"),
        ("a: 1\n---\nb: 1\nc: \u{1b}", "line 4: control characters are not allowed"),
        (
            "a: 1\n---\nb: [1\nc: 2",
            "line 4: did not find expected ',' or ']', while parsing a flow sequence",
        ),
        ("a: {<<: 1}", "line 1: << takes a map or a list of maps"),
        ("a: .inf", "line 1: .inf has no JSON form; quote it"),
        ("a: !!int x", "line 1: the value is no !!int"),
    ] {
        assert_eq!(refusal(text), expected);
    }
}

#[test]
fn nesting_is_limited() {
    let nested = |depth| format!("{}1{}", "[".repeat(depth), "]".repeat(depth));
    read(&nested(MAX_DEPTH), Kubectl);
    let too_deep = "the document is nested more than 100 levels deep";
    for depth in [MAX_DEPTH + 1, 10_000] {
        assert_eq!(refusal(&nested(depth)), format!("line 1: {too_deep}"));
    }
    assert_eq!(
        refusal(&format!("- &a {}\n- [*a]", nested(MAX_DEPTH - 1))),
        format!("line 2: with its aliases, {too_deep}")
    );
}

#[test]
fn the_size_limit_holds_for_each_document_and_item() {
    let half = "x".repeat(MAX_DOCUMENT_BYTES / 2);
    assert_eq!(
        refusal(&format!("a: {half}\nb: {half}")),
        "line 2: the document is larger than 4 MiB"
    );
    let text = format!("a: {half}\n---\nitems: [{half}, {half}]");
    assert_eq!(Documents::new(&text, Kubectl).unpacking_lists().flatten().count(), 2);
}

#[test]
fn aliases_are_limited_across_documents() {
    let laughs = |levels| -> String {
        let level = |n: usize| format!("- &a{} [{}]\n", n + 1, format!("*a{n},").repeat(10));
        format!("---\n- &a0 {}\n{}", "ha".repeat(50), (0..levels).map(level).collect::<String>())
    };
    read(&laughs(3), Kubectl);
    for text in [laughs(9), laughs(3).repeat(100)] {
        assert!(refusal(&text).ends_with("aliases expand to more than 20 times the file's length"));
    }
}

#[test]
fn a_byte_order_mark_picks_the_encoding() {
    let utf16: Vec<_> = "\u{feff}a: é".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(decode(&utf16).unwrap(), "a: é");
    assert_eq!(decode("\u{feff}a: é".as_bytes()).unwrap(), "a: é");
    assert_eq!(decode(b"a: 1\nb: \xe9").unwrap_err().to_string(), "line 2: not valid UTF-8 text");
}

fn tricky_text() -> impl Strategy<Value = String> {
    let words = ["yes", "n", "Off", "1.0", "010", "1_000", "<<", "~", "null", ".inf", "---", "..."];
    prop_oneof![
        proptest::sample::select(words.to_vec()).prop_map(String::from),
        "[-+0-9_.xobeE:]{0,5}",
        "[ab \n\t\r#:'\"\\\\|>&*!%@`,{}\\[\\]?-]{0,8}",
        "[ab \n]{70,200}",
        proptest::collection::vec(any::<char>(), 0..5).prop_map(String::from_iter),
    ]
}

fn any_value() -> impl Strategy<Value = Value> {
    let scalar = prop_oneof![
        1 => Just(Value::Null),
        1 => any::<bool>().prop_map(Value::from),
        1 => any::<i64>().prop_map(Value::from),
        1 => any::<i32>().prop_map(|whole| json!(f64::from(whole) + 0.25)),
        8 => tricky_text().prop_map(Value::from),
    ];
    scalar.prop_recursive(4, 24, 4, |inner| {
        prop_oneof![
            proptest::collection::vec(inner.clone(), 0..4).prop_map(Value::from),
            proptest::collection::vec((tricky_text(), inner), 0..4).prop_map(Value::from_iter),
        ]
    })
}

proptest! {
    #![proptest_config(Config { cases: 2000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_text_is_read_or_refused_at_one_of_its_lines(text in "([-?:,#&*!|>'\"%@{}\\[\\]\\\\ab1é \t\n]|---\n|: |- |!!|\\[!a|: \\|\n ){0,24}") {
        if let Some(error) = Documents::new(&text, Kubectl).find_map(Result::err) {
            prop_assert!((1..=text.split('\n').count() + 1).contains(&error.line), "{}", error);
        }
    }

    #[test]
    fn what_is_written_reads_back_in_both_dialects(value in any_value()) {
        let value = json!({"value": value});
        for text in [to_string(&value).unwrap(), value.to_string(), format!("{value:#}")] {
            for dialect in [Kubectl, Core] {
                let again = from_str::<Value>(&text, dialect).map_err(|error| error.to_string());
                prop_assert_eq!(again.as_ref(), Ok(&value), "{:?}", text);
            }
        }
    }
}
