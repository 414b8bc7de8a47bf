//! A report is fit for a CI log: it holds no secret, and nothing that a runner takes for a command.

use harness::metadata::{self, Metadata};
use harness::yaml::{self, Dialect};
use serde_json::{Value, json};

use crate::{Folder, deployment, job, object, with};

const FORMATS: [&str; 4] = ["text", "json", "sarif", "junit"];

fn job_with(container: Value) -> Value {
    let container = with(json!({"name": "main", "image": "app:1"}), container);
    job(json!({"template": {"spec": {"containers": [container]}}}))
}

fn all_that_is_printed(folder: &Folder, arguments: &str) -> String {
    let run = |format| folder.check(&format!("{arguments} -v -o {format}"));
    FORMATS.map(run).map(|run| run.stdout + &run.stderr).concat()
}

#[test]
fn a_fault_in_what_may_be_a_secret_gives_the_path_and_the_type() {
    let container = "spec.template.spec.containers[0]";
    let objects = [
        (
            job_with(json!({"env": [{"name": "PIN", "value": 7355608}]})),
            format!(
                "{container}.env[0].value: Invalid value: (number): must be a string; quote it"
            ),
        ),
        (
            job_with(json!({"env": [{"name": "PIN=7355608"}]})),
            format!(
                "{container}.env[0].name: Invalid value: (string): must be printable ASCII without '='"
            ),
        ),
        (
            job_with(json!({"command": "login --token 7355608"})),
            format!("{container}.command: Invalid value: (string): must be a list"),
        ),
        (
            job_with(json!({"args": ["--pin", 7355608]})),
            format!("{container}.args[1]: Invalid value: (number): must be a string; quote it"),
        ),
        (
            deployment(json!({"template": {"spec": "containers:\n- args: [7355608]"}})),
            "spec.template.spec: Invalid value: (string): must be a map".to_owned(),
        ),
        (
            with(object("v1", "Secret", "a"), json!({"data": {"pin": "7355608!"}})),
            "data.pin: Invalid value: (string): must be base64".to_owned(),
        ),
        (
            with(object("v1", "ConfigMap", "a"), json!({"data": {"db.pin": 7355608}})),
            "data[db.pin]: Invalid value: (number): must be a string; quote it".to_owned(),
        ),
    ];
    let (objects, messages): (Vec<_>, Vec<_>) = objects.into_iter().unzip();
    let folder = Folder::new().objects("a.json", &objects);
    assert_eq!(folder.column("a.json", "/findings/0/message"), json!(messages));
    assert!(!all_that_is_printed(&folder, "a.json").contains("7355608"));
}

/// A module that answers every call with this object as its mutation.
#[cfg(test)]
fn mutator(mutated: &Value) -> Vec<u8> {
    let answer = json!({"valid": true, "accepted": true, "mutated_object": mutated}).to_string();
    let text = format!(
        r#"(module
        (import "wapc" "__guest_response" (func $respond (param i32 i32)))
        (memory (export "memory") 1)
        (data (i32.const 0) {answer:?})
        (func (export "__guest_call") (param i32 i32) (result i32) (call $respond (i32.const 0) (i32.const {})) (i32.const 1)))"#,
        answer.len()
    );
    let rule = json!({"apiGroups": ["batch"], "apiVersions": ["v1"], "resources": ["jobs"], "operations": ["CREATE"]});
    let metadata: Metadata =
        serde_json::from_value(json!({"mutating": true, "rules": [rule]})).unwrap();
    metadata::append(&wat::parse_str(text).unwrap(), &metadata).unwrap()
}

#[test]
fn a_mutation_that_moves_a_secret_does_not_show_it() {
    let own = json!({"name": "PIN", "value": "7355608"});
    let shifted = job_with(json!({"env": [{"name": "PROXY", "value": "a"}, own]}));
    let folder = Folder::new()
        .objects("a.json", &[job_with(json!({"env": [own]}))])
        .file("inject.wasm", mutator(&shifted))
        .file("policies.yml", "inject: {module: file://inject.wasm, allowedToMutate: true}");
    let arguments = "a.json --policies policies.yml";
    let printed = all_that_is_printed(&folder, arguments);
    assert!(printed.contains("value: (new string)") && !printed.contains("7355608"), "{printed}");
    assert!(folder.check(&format!("{arguments} -o yaml")).stdout.contains("7355608"));
}

#[test]
fn no_name_becomes_a_command() {
    let notes = json!({"a": "one\n  ::stop-commands::b\n", "b": "##vso[task.complete]"});
    let admitted = with(object("v1", "ConfigMap", "a"), json!({"data": notes}));
    let folder = Folder::new()
        .objects("::error::x.yaml", &[object("v1", "Secret", "##[error]b"), admitted.clone()])
        .file("::warning::y.yaml", "{apiVersion: v1, kind: Secret")
        .file("###teamcity[z].yaml", "skipped: true");
    let yaml = folder.check(". -o yaml");
    let printed = all_that_is_printed(&folder, ".") + &yaml.stdout + &yaml.stderr;
    for line in printed.lines() {
        let has_inline = ["##[", "##vso[", "##teamcity["].iter().any(|mark| line.contains(mark));
        assert!(!line.trim_start().starts_with("::") && !has_inline, "{line}");
    }
    assert!(
        printed.contains(r"\u{3a}:error::x.yaml:1: denied Secret default/\u{23}#[error]b"),
        "{printed}"
    );

    // Data keeps its value.
    assert_eq!(folder.report(".")["results"][0]["name"], "##[error]b");
    assert_eq!(yaml::from_str::<Value>(&yaml.stdout, Dialect::Kubectl).unwrap(), admitted);
}
