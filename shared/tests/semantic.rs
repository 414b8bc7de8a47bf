//! Which respellings of a value count as a change.

use batchwarden_shared::json::Document;
use batchwarden_shared::kube::semantic::Shape;

const SHAPE: Shape = Shape::Struct(&[
    ("size", Shape::Quantity),
    ("limits", Shape::QUANTITIES),
    ("labels", Shape::STRINGS),
    ("user", Shape::OPTIONAL),
    ("note", Shape::Ignored),
    ("ports", Shape::List(&Shape::Struct(&[("protocol", Shape::Defaulted("TCP"))]))),
]);

/// The answers for both orders of the pair.
fn compare(left: &str, right: &str) -> Option<[bool; 2]> {
    let (left, right) =
        (Document::parse(left.as_bytes()).ok()?, Document::parse(right.as_bytes()).ok()?);
    Some([SHAPE.equal(left.root(), right.root()), SHAPE.equal(right.root(), left.root())])
}

#[test]
fn respellings_are_equal() {
    for (left, right) in [
        (r#"{"a":1,"b":"x"}"#, r#"{"b":"\u0078","a":1}"#),
        (r#"{"a":"","b":0,"c":false,"d":[],"e":{"f":{}},"g":null}"#, "{}"),
        (r#"{"a":[{"b":false}]}"#, r#"{"a":[{}]}"#),
        (r#"{"size":"0.5"}"#, r#"{"size":"500m"}"#),
        (r#"{"size":"0"}"#, "{}"),
        (r#"{"size":"lots"}"#, r#"{"size":"l\u006fts"}"#),
        (r#"{"limits":{"cpu":1000}}"#, r#"{"limits":{"cpu":"1k"}}"#),
        (r#"{"limits":{},"labels":{},"user":null}"#, "{}"),
        (r#"{"note":"a"}"#, "{}"),
        (r#"{"ports":[{"protocol":"TCP"}]}"#, r#"{"ports":[{}]}"#),
    ] {
        assert_eq!(compare(left, right), Some([true; 2]), "{left} {right}");
    }
}

#[test]
fn changes_are_not() {
    for (left, right) in [
        (r#"{"a":"0.5"}"#, r#"{"a":"500m"}"#),
        (r#"{"a":1}"#, r#"{"a":"1"}"#),
        (r#"{"a":{"b":true}}"#, "{}"),
        (r#"{"a":[1,2]}"#, r#"{"a":[2,1]}"#),
        (r#"{"a":[{}]}"#, r#"{"a":[]}"#),
        (r#"{"a":[1]}"#, r#"{"a":{"b":1}}"#),
        (r#"{"size":"1Ki"}"#, r#"{"size":"1k"}"#),
        (r#"{"size":"lots"}"#, r#"{"size":"more"}"#),
        (r#"{"limits":{"cpu":"0"}}"#, "{}"),
        (r#"{"labels":{"a":""}}"#, r#"{"labels":{}}"#),
        (r#"{"user":0}"#, "{}"),
        (r#"{"user":0}"#, r#"{"user":1}"#),
        (r#"{"ports":[{"protocol":"UDP"}]}"#, r#"{"ports":[{}]}"#),
    ] {
        assert_eq!(compare(left, right), Some([false; 2]), "{left} {right}");
    }
}
