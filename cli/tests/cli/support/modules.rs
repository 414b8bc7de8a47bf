//! Small waPC modules. Each takes any settings; the constants are what it does with a request.

use harness::metadata::{self, Metadata};
use serde_json::{Map, Value, json};

use super::Folder;

pub const ACCEPT: &str = "";
pub const LOOP: &str = "(loop (br 0))";
pub const TRAP: &str = "unreachable";
pub const RECURSE: &str = "(drop (call $call (i32.const 0) (i32.const 0)))";
pub const EAT_MEMORY: &str =
    "(loop (i32.store (i32.shl (memory.grow (i32.const 16)) (i32.const 16)) (i32.const 1)) (br 0))";
/// Logs the whole request, and then fails with it as the error.
pub const TELL_ALL: &str = "(call $request (i32.const 64) (i32.const 128))
    (call $log (i32.const 128) (local.get $length))
    (call $error (i32.const 128) (local.get $length))
    (return (i32.const 0))";

pub fn without_metadata(on_request: &str) -> Vec<u8> {
    let text = format!(
        r#"(module
        (import "wapc" "__guest_request" (func $request (param i32 i32)))
        (import "wapc" "__guest_response" (func $respond (param i32 i32)))
        (import "wapc" "__guest_error" (func $error (param i32 i32)))
        (import "wapc" "__console_log" (func $log (param i32 i32)))
        (memory (export "memory") 1)
        (data (i32.const 0) "{{\"valid\":true,\"accepted\":true}}")
        (func $call (export "__guest_call") (param $name_length i32) (param $length i32) (result i32)
            (if (i32.ne (local.get $name_length) (i32.const {})) (then {on_request}))
            (call $respond (i32.const 0) (i32.const 30))
            (i32.const 1)))"#,
        "validate_settings".len()
    );
    wat::parse_str(text).unwrap()
}

pub fn module(on_request: &str) -> Vec<u8> {
    metadata::append(&without_metadata(on_request), &Metadata::default()).unwrap()
}

/// A folder with these modules, and a `policies.yml` that gives each its time limit in seconds.
pub fn folder_with(policies: &[(&str, &str, u16)]) -> Folder {
    let folder = Folder::new();
    let mut entries = Map::new();
    for (id, on_request, seconds) in policies {
        folder.write(&format!("{id}.wasm"), module(on_request));
        let entry = json!({"module": format!("file://{id}.wasm"), "timeoutEvalSeconds": seconds});
        entries.insert(id.to_string(), entry);
    }
    folder.write("policies.yml", Value::Object(entries).to_string());
    folder
}
