use serde_json::{Value, json};

use crate::support::modules::{self, ACCEPT, TRAP};
use crate::support::{Folder, GUARD};

const PASSING: &str = "
objects:
  job: {apiVersion: batch/v1, kind: Job, metadata: {name: train, namespace: team}}
cases:
  - {name: a plain Job passes, expect: allow}
";

const FAILING: &str = r#"  - {name: "<wrong> & \e[2J", expect: {deny: never, code: 403}}"#;

fn folder_with_a_failing_case() -> Folder {
    let folder = Folder::new();
    folder.write(&format!("{GUARD}/cases.yaml"), [PASSING, FAILING].concat());
    folder
}

#[test]
fn a_folder_is_searched_and_each_file_runs_on_the_module_that_its_folder_names() {
    let folder = Folder::new();
    folder.write(&format!("policies/{GUARD}/cases.yaml"), PASSING);
    folder.write("policies/job-label-mutation/cases.yaml", PASSING);
    folder
        .write("policies/.hidden/cases.yaml", "not read")
        .write("policies/other.yaml", "not read");
    assert_eq!(folder.output("test"), "2 passed, 0 failed\n");
    assert_eq!(folder.output(&format!("test policies/{GUARD}/cases.yaml")), "1 passed, 0 failed\n");
}

#[test]
fn module_names_a_built_in_policy_or_any_file() {
    let folder = Folder::new();
    folder.write("mine.yaml", PASSING);
    folder.write("accept.wasm", modules::without_metadata(ACCEPT));
    folder.write("trap.wasm", modules::module(TRAP));
    for (module, code) in [(GUARD, 0), ("accept.wasm", 0), ("trap.wasm", 1)] {
        assert_eq!(folder.run(&format!("test mine.yaml --module {module}")).code, Some(code));
    }
}

#[test]
fn a_failure_as_text_shows_both_answers_and_exits_with_1() {
    let finished = folder_with_a_failing_case().run("test");
    assert_eq!(finished.code, Some(1));
    assert_eq!(
        finished.stdout,
        r#"FAILED ./managed-label-guard/cases.yaml: <wrong> & \u{1b}[2J (answer)
  expected: {"deny":"never","code":403}
  actual:   allow
1 passed, 1 failed
"#
    );
}

#[test]
fn json_lists_every_case() {
    let finished = folder_with_a_failing_case().run("test -o json");
    let file = "./managed-label-guard/cases.yaml";
    let failure =
        json!({"check": "answer", "expected": r#"{"deny":"never","code":403}"#, "actual": "allow"});
    assert_eq!(finished.code, Some(1));
    assert_eq!(
        serde_json::from_str::<Value>(&finished.stdout).unwrap(),
        json!({"passed": 1, "failed": 1, "cases": [
            {"file": file, "name": "a plain Job passes", "failure": null},
            {"file": file, "name": "<wrong> & \u{1b}[2J", "failure": failure},
        ]})
    );
}

#[test]
fn junit_counts_the_cases_and_escapes_their_names() {
    let finished = folder_with_a_failing_case().run("test -o junit");
    assert_eq!(finished.code, Some(1));
    for expected in [
        r#"<testsuite name="./managed-label-guard/cases.yaml" tests="2" "#,
        r#" failures="1""#,
        r#"<testcase name="&lt;wrong&gt; &amp; "#,
        r#"<failure message="answer">"#,
    ] {
        assert!(finished.stdout.contains(expected), "no {expected} in:\n{}", finished.stdout);
    }
    assert!(!finished.stdout.contains('\u{1b}'));
}

#[test]
fn dump_requests_prints_a_line_for_each_case_and_runs_none() {
    let lines = folder_with_a_failing_case().output("test --dump-requests");
    let cases: Vec<Value> = lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(cases.len(), 2);
    assert_eq!(cases[0]["request"]["object"]["metadata"]["name"], "train");
}

#[test]
fn bad_input_exits_with_2_and_names_the_file() {
    let folder = Folder::new();
    folder.write("mine/cases.yaml", PASSING).write("empty/README.md", "");
    folder.write("misspelt.yaml", PASSING.replace("expect", "expects"));
    folder.write("text.wasm", "text").write("empty.wasm", wat::parse_str("(module)").unwrap());
    for (words, expected) in [
        ("absent", "absent: No such file or directory (os error 2)"),
        ("empty", "empty: there is no cases.yaml in it"),
        ("mine", "mine/cases.yaml: name its module with --module: \"mine\" is not a built-in"),
        (
            "misspelt.yaml",
            "misspelt.yaml: cases[0] (\"a plain Job passes\"): expects: unknown field",
        ),
        ("mine --module absent.wasm", "absent.wasm: No such file"),
        ("mine --module text.wasm", "text.wasm: not a wasm module"),
        ("mine --module empty.wasm", "empty.wasm: not a waPC module"),
    ] {
        let refusal = folder.refusal(&format!("test {words}"));
        assert!(refusal.starts_with(expected), "{refusal}");
    }
}

#[test]
fn a_file_of_cases_may_end_in_yml() {
    let folder = Folder::new();
    folder.write(&format!("{GUARD}/cases.yml"), PASSING);
    folder.write(&format!("{GUARD}/cases/more.yml"), [PASSING, FAILING].concat());
    assert!(folder.run("test").stdout.ends_with("2 passed, 1 failed\n"));
}
