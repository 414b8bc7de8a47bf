//! A module's calls to its host are answered as Kubewarden answers them.

use std::sync::Arc;

use batchwarden_harness::lookup::{Cluster, Grants, Host, LookupError, Offline, Query};
use batchwarden_harness::metadata::ResourceType;
use serde_json::{Value, json};

use crate::host::{call, module};

/// What a module is told when it makes this call.
fn relay(operation: &str, payload: &Value, host: Host) -> String {
    let imports = r#"
        (import "wapc" "__host_call" (func $ask (param i32 i32 i32 i32 i32 i32 i32 i32) (result i32)))
        (import "wapc" "__host_response" (func $response (param i32)))
        (import "wapc" "__host_response_len" (func $response_length (result i32)))
        (import "wapc" "__host_error" (func $error (param i32)))
        (import "wapc" "__host_error_len" (func $error_length (result i32)))"#;
    let (length, payload_at) = (operation.len(), 64 + "kubernetes".len() + operation.len());
    let payload = payload.to_string();
    let relay = format!(
        "(if (call $ask (i32.const 0) (i32.const 0) (i32.const 64) (i32.const 10)
                (i32.const 74) (i32.const {length}) (i32.const {payload_at}) (i32.const {}))
            (then (call $response (i32.const 0)) (call $respond (i32.const 0) (call $response_length)))
            (else (call $error (i32.const 0)) (call $respond (i32.const 0) (call $error_length))))
        (i32.const 1)",
        payload.len()
    );
    call(&module(imports, &format!("kubernetes{operation}{payload}"), &relay), host).unwrap()
}

fn host(capability: &str, kind: &str, cluster: impl Cluster + 'static) -> Host {
    let granted = ResourceType { api_version: "v1".to_owned(), kind: kind.to_owned() };
    let grants = Grants {
        host_capabilities: vec![capability.to_owned()],
        context_aware_resources: vec![granted],
    };
    Host::new(grants.into(), Arc::new(cluster))
}

fn pod(namespace: &str, name: &str, labels: Value) -> Value {
    json!({"apiVersion": "v1", "kind": "Pod", "metadata": {"name": name, "namespace": namespace, "labels": labels},
           "spec": {"nodeName": name, "containers": [{"name": "main", "image": "app:1"}]}})
}

fn pods() -> Offline {
    Offline::from_iter([
        pod("team", "a", json!({"tier": "web"})),
        pod("team", "b", json!({"tier": "db", "old": "yes"})),
        pod("other", "c", json!({})),
    ])
}

fn about_pods(more: Value) -> Value {
    let mut payload = json!({"api_version": "v1", "kind": "Pod"});
    json_patch::merge(&mut payload, &more);
    payload
}

fn get_payload(name: &str) -> Value {
    about_pods(json!({"name": name, "namespace": "team", "disable_cache": false}))
}

fn answer(operation: &str, payload: &Value, cluster: impl Cluster + 'static) -> Value {
    let text = relay(operation, payload, host("*", "Pod", cluster));
    serde_json::from_str(&text).unwrap_or(Value::String(text))
}

#[test]
fn every_call_must_pass_both_allow_lists() {
    for operation in ["get_resource", "list_resources_all", "list_resources_by_namespace"] {
        let ask = |capability: &str, kind| {
            relay(operation, &get_payload("a"), host(capability, kind, pods()))
        };
        for capability in [&format!("kubernetes/{operation}"), "kubernetes/*", "*"] {
            let answer = ask(capability, "Pod");
            assert!(
                answer.contains(&pod("team", "a", json!({"tier": "web"})).to_string()),
                "{answer}"
            );
        }
        for capability in ["kubernetes/can_i", "kubernetes/get", "oci/*"] {
            let error = ask(capability, "Pod");
            let text =
                format!("not been granted access to the 'kubernetes/{operation}' host capability");
            assert!(error.contains(&text), "{error}");
        }
        for kind in ["Secret", "pod", "*"] {
            let error = ask("*", kind);
            assert!(
                error.contains("not been granted access to Kubernetes v1/Pod resources"),
                "{error}"
            );
        }
    }
}

#[test]
fn an_absent_object_and_a_payload_that_kubewarden_cannot_read_are_errors() {
    assert_eq!(
        answer("get_resource", &get_payload("z"), pods()),
        r#"Callback evaluation failure: Cannot find v1/Pod named 'z' inside of namespace 'Some("team")'"#
    );
    let error = answer("get_resource", &about_pods(json!({"name": "a"})), pods());
    assert!(error.as_str().unwrap().starts_with("missing field `disable_cache`"), "{error}");
}

#[test]
fn field_masks_hide_all_but_their_paths_and_the_metadata() {
    let only_images = json!({"containers": [{"image": "app:1"}]});
    for (masks, spec) in [
        (json!(["spec.containers.image"]), &only_images),
        (json!(["spec", "spec.containers.image"]), &only_images),
        (json!(["metadata.name"]), &Value::Null),
        (json!([]), &pod("team", "a", Value::Null)["spec"]),
    ] {
        let mut payload = get_payload("a");
        payload["field_masks"] = masks;
        let got = answer("get_resource", &payload, pods());
        let listed = answer("list_resources_by_namespace", &payload, pods());
        assert_eq!((&got["spec"], &got["metadata"]["labels"]), (spec, &json!({"tier": "web"})));
        assert_eq!(listed["items"][0], got);
    }
}

#[test]
fn a_list_holds_what_its_namespace_and_selectors_pick() {
    let names = |operation, more| {
        let list = answer(operation, &about_pods(more), pods());
        let Some(items) = list["items"].as_array() else { return list };
        assert_eq!((&list["apiVersion"], &list["kind"]), (&json!("v1"), &json!("PodList")));
        let names: String =
            items.iter().filter_map(|pod| pod["metadata"]["name"].as_str()).collect();
        names.into()
    };
    assert_eq!(names("list_resources_by_namespace", json!({"namespace": "team"})), "ab");
    let unreadable = r#"Callback evaluation failure: bad label selector at "tier of web""#;
    for (labels, fields, expected) in [
        ("", "", "cab"),
        ("tier=web", "", "a"),
        ("tier == db", "", "b"),
        ("tier!=web", "", "cb"),
        ("tier in (web, db), !old", "", "a"),
        ("tier notin (web),old", "", "b"),
        ("", "metadata.namespace!=other,spec.nodeName=b", "b"),
        ("tier of web", "", unreadable),
    ] {
        let selectors = json!({"label_selector": labels, "field_selector": fields});
        assert_eq!(names("list_resources_all", selectors), expected, "{labels} {fields}");
    }
}

#[test]
fn a_list_leaves_out_what_kubewardens_watch_drops() {
    let mut stored = pod("team", "a", json!({}));
    stored["metadata"]["managedFields"] = json!([{"manager": "kubectl"}]);
    stored["metadata"]["annotations"] =
        json!({"kubectl.kubernetes.io/last-applied-configuration": "{}", "kept": "yes"});
    let list = answer("list_resources_all", &about_pods(json!({})), Offline::from_iter([stored]));
    assert_eq!(
        list["items"][0]["metadata"],
        json!({"name": "a", "namespace": "team", "labels": {}, "annotations": {"kept": "yes"}})
    );
}

#[test]
fn a_cluster_that_can_only_get_fails_a_list() {
    struct OnlyGets;
    impl Cluster for OnlyGets {
        fn get(&self, query: &Query) -> Result<Value, LookupError> {
            pods().get(query)
        }
    }
    assert_eq!(answer("get_resource", &get_payload("a"), OnlyGets)["metadata"]["name"], "a");
    assert_eq!(
        answer("list_resources_all", &about_pods(json!({})), OnlyGets),
        "Callback evaluation failure: this cluster cannot list Pod objects"
    );
}
