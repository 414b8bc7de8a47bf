//! The host behaves as Kubewarden's policy-server does, shown on modules small enough to read.

use std::sync::Arc;
use std::time::Duration;

use batchwarden_harness::cases::Outcome;
use batchwarden_harness::lookup::{Host, Offline};
use batchwarden_harness::metadata::{self, Metadata};
use batchwarden_harness::review::{
    AdmissionRequest, Answer, GroupVersionKind, Operation, UserInfo,
};
use batchwarden_harness::{CallError, Mode, Module, Policy, PolicyConfig};
use serde_json::{Value, json};

use crate::support::{RUNTIME, judge};

const TIME_LIMIT: Duration = Duration::from_secs(2);
const ACCEPT: &str = r#"{"accepted":true}"#;
const RESPOND: &str = "(call $respond (global.get $text) (global.get $length)) (i32.const 1)";

/// A module that takes any settings, and runs `validate` with `text` in its memory.
fn wasm(items: &str, text: &str, validate: &str) -> Vec<u8> {
    wat::parse_str(format!(
        r#"(module
            (import "wapc" "__guest_response" (func $respond (param i32 i32)))
            (import "wapc" "__guest_error" (func $fail (param i32 i32)))
            {items}
            (memory (export "memory") 1)
            (data (i32.const 0) "{{\"valid\":true}}")
            (data (i32.const 64) {text:?})
            (global $text i32 (i32.const 64))
            (global $length i32 (i32.const {length}))
            (func (export "__guest_call") (param $name_length i32) (param i32) (result i32)
                (if (i32.eq (local.get $name_length) (i32.const {settings}))
                    (then (call $respond (i32.const 0) (i32.const 14)) (return (i32.const 1))))
                {validate}))"#,
        length = text.len(),
        settings = "validate_settings".len(),
    ))
    .unwrap()
}

pub fn module(items: &str, text: &str, validate: &str) -> Module {
    RUNTIME.compile(&wasm(items, text, validate)).unwrap()
}

pub fn call(module: &Module, host: Host) -> Result<String, CallError> {
    let output = module.call("validate", Vec::new(), host, TIME_LIMIT)?;
    Ok(String::from_utf8(output.bytes).unwrap())
}

fn request(operation: Operation) -> AdmissionRequest {
    let pod = json!({"kept": 1, "changed": 1, "dropped": 1});
    let (new, old) =
        if operation == Operation::Delete { (None, Some(&pod)) } else { (Some(&pod), None) };
    let kind = GroupVersionKind::new("v1", "Pod");
    AdmissionRequest::new(kind, operation, UserInfo::default(), new, old).unwrap()
}

/// What `/validate` answers for a module that always gives `response`.
fn enforce(response: Value, config: PolicyConfig, operation: Operation) -> Answer {
    let policy = Policy::load("p", module("", &response.to_string(), RESPOND), config).unwrap();
    policy.enforce(policy.evaluate(&request(operation), Arc::new(Offline::default())).unwrap())
}

#[test]
fn every_call_gets_a_fresh_instance() {
    let count =
        "(i32.store8 (global.get $text) (i32.add (i32.load8_u (global.get $text)) (i32.const 1)))";
    let counter = module("", "0", &format!("{count} {RESPOND}"));
    for _ in 0..3 {
        assert_eq!(call(&counter, Host::default()).unwrap(), "1");
    }
}

#[test]
fn a_fault_during_the_call_is_a_denial_with_code_500() {
    for (validate, cause) in [
        ("unreachable", "Guest call failure: wasm trap: wasm `unreachable` instruction executed"),
        (
            "(call $fail (global.get $text) (global.get $length)) (i32.const 0)",
            "Guest call failure: oops",
        ),
        (RESPOND, "unreadable answer: expected value at line 1 column 1"),
        ("(loop br 0) unreachable", "the policy ran past its time limit"),
        (
            "(memory.grow (i32.const 4096))",
            "Guest call failure: the policy needs more than its 256 MiB of memory",
        ),
        (
            "(call $respond (i32.const 65535) (i32.const -1)) (i32.const 1)",
            "Guest call failure: the module passed an address outside its memory",
        ),
    ] {
        let policy = Policy::load("p", module("", "oops", validate), PolicyConfig::default());
        let outcome = judge(&policy.unwrap(), &request(Operation::Create));
        assert_eq!(outcome.deny.unwrap(), format!("internal server error: {cause}"));
        assert_eq!(outcome.code, Some(500));
    }
}

#[test]
fn memory_grows_up_to_the_limit() {
    let grow = "(if (i32.ne (memory.grow (i32.const 4095)) (i32.const 1)) (then unreachable))";
    let module = module("", ACCEPT, &format!("{grow} {RESPOND}"));
    assert_eq!(call(&module, Host::default()).unwrap(), ACCEPT);
}

#[test]
fn a_trap_in_wapc_init_is_no_verdict() {
    let module = module(r#"(func (export "wapc_init") unreachable)"#, ACCEPT, RESPOND);
    let trap = "wasm trap: wasm `unreachable` instruction executed".to_owned();
    assert_eq!(call(&module, Host::default()), Err(CallError::Start(trap)));
}

#[test]
fn a_wasi_module_starts_with_no_environment() {
    let items = r#"
        (import "wasi_snapshot_preview1" "environ_sizes_get" (func $sizes (param i32 i32) (result i32)))
        (import "wasi_snapshot_preview1" "proc_exit" (func $exit (param i32)))
        (func (export "_start")
            (call $exit (call $sizes (global.get $text) (i32.add (global.get $text) (i32.const 4)))))"#;
    let module = module(items, "????????", RESPOND);
    assert_eq!(call(&module, Host::default()).unwrap(), "\0".repeat(8));
}

#[test]
fn a_sleep_ends_at_once_with_no_events() {
    let sleep = r#"(import "wasi_snapshot_preview1" "poll_oneoff" (func $sleep (param i32 i32 i32 i32) (result i32)))"#;
    // Zeroed memory is a subscription to the clock, and its timeout stands at offset 24.
    let for_ever = "(i64.store (i32.const 1048) (i64.const 0x7fffffffffffffff))
        (if (call $sleep (i32.const 1024) (i32.const 2048) (i32.const 1) (global.get $text)) (then unreachable))";
    let module = module(sleep, "????", &format!("{for_ever} {RESPOND}"));
    assert_eq!(call(&module, Host::default()).unwrap(), "\0".repeat(4));
}

#[test]
fn what_cannot_run_is_refused_when_it_is_compiled() {
    let rego = Metadata { execution_mode: "opa".to_owned(), ..Metadata::default() };
    for (wasm, fault) in [
        (
            wasm(r#"(import "env" "now" (func))"#, ACCEPT, RESPOND),
            "unknown import: `env::now` has not been defined",
        ),
        (wat::parse_str("(module)").unwrap(), "not a waPC module: it does not export __guest_call"),
        (b"text".to_vec(), "not a wasm module"),
        (
            metadata::append(&wasm("", ACCEPT, RESPOND), &rego).unwrap(),
            r#"the module's execution mode is "opa"; only kubewarden-wapc runs here"#,
        ),
    ] {
        assert_eq!(RUNTIME.compile(&wasm).err().unwrap().to_string(), fault);
    }
}

fn mutation() -> Value {
    json!({"accepted": true, "mutated_object": {"added": 1, "changed": 1.0, "kept": 1}})
}

fn may_mutate() -> PolicyConfig {
    PolicyConfig { allowed_to_mutate: true, ..PolicyConfig::default() }
}

#[test]
fn the_patch_is_the_difference_to_the_mutated_object() {
    let outcome = Outcome::from(enforce(mutation(), may_mutate(), Operation::Create));
    let patch = json!([
        {"op": "add", "path": "/added", "value": 1},
        {"op": "replace", "path": "/changed", "value": 1.0},
        {"op": "remove", "path": "/dropped"},
    ]);
    assert_eq!(json!(outcome), json!({"patch": patch}));
}

#[test]
fn only_a_real_change_needs_allowed_to_mutate() {
    let denial = "policy p tried to mutate the request, but allowedToMutate is off".to_owned();
    let answer = enforce(mutation(), PolicyConfig::default(), Operation::Create);
    assert_eq!(answer, Answer::denial(None, denial));

    let reordered = json!({"dropped": 1, "changed": 1, "kept": 1});
    let response = json!({"accepted": true, "mutated_object": reordered});
    let answer = enforce(response, PolicyConfig::default(), Operation::Create);
    assert!(Outcome::from(answer).is_plain_allow());
}

#[test]
fn a_mutation_on_delete_is_a_denial() {
    let denial = "the policy tried to mutate a request that has no object".to_owned();
    assert_eq!(enforce(mutation(), may_mutate(), Operation::Delete), Answer::denial(None, denial));
}

#[test]
fn monitor_mode_admits_unchanged_and_keeps_warnings_and_audit_annotations() {
    for mut response in [mutation(), json!({"accepted": false, "message": "no"})] {
        response["warnings"] = json!(["careful"]);
        response["audit_annotations"] = json!({"a": "b"});
        let config = PolicyConfig { mode: Mode::Monitor, ..may_mutate() };
        assert_eq!(
            enforce(response, config, Operation::Create).to_review("1").unwrap()["response"],
            json!({"uid": "1", "allowed": true, "warnings": ["careful"], "auditAnnotations": {"a": "b"}})
        );
    }
}

#[test]
fn a_custom_message_makes_the_policys_own_the_cause() {
    let config = PolicyConfig { message: Some("ask us".to_owned()), ..PolicyConfig::default() };
    let response = json!({"accepted": false, "code": 403, "message": "no"});
    assert_eq!(
        enforce(response, config, Operation::Create).to_review("1").unwrap()["response"]["status"],
        json!({"message": "ask us", "code": 403, "details": {"causes": [{"message": "no"}]}})
    );
}
