use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

use crate::support::modules::{self, ACCEPT, TELL_ALL};
use crate::support::{
    Connection, FORGED, Folder, GUARD, MUTATOR, PLAIN, Server, TRUSTED, embedded, review,
};

const FORGED_DENIAL: &str = "user \"alice\" may not set the label fleet.azure.com/reconcile in metadata.labels and \
    spec.template.metadata.labels: only a trusted writer, or a controller for an owner, may create a managed \
    object; leave the label out";

fn serve(policies: &Value) -> Server {
    Folder::new().write("policies.yml", policies.to_string()).serve("--policies policies.yml")
}

fn accepting_server() -> Server {
    modules::folder_with(&[("accept", ACCEPT, 60)]).serve("--policies policies.yml")
}

#[test]
fn validate_allows_denies_and_patches() {
    let server = serve(&json!({
        "guard": {"module": embedded(GUARD)},
        "label": {"module": embedded(MUTATOR), "allowedToMutate": true},
    }));
    let (plain, forged, trusted) = (review(PLAIN), review(FORGED), review(TRUSTED));
    assert_eq!(
        server.connect().send_post("/validate/guard?timeout=10s", &plain.to_string()).reply().1,
        json!({"apiVersion": "admission.k8s.io/v1", "kind": "AdmissionReview",
               "response": {"uid": plain["request"]["uid"], "allowed": true}})
    );
    assert_eq!(
        server.ask("/validate/guard", &forged),
        json!({"uid": forged["request"]["uid"], "allowed": false, "status": {"message": FORGED_DENIAL, "code": 403}})
    );

    let response = server.ask("/validate/label", &trusted);
    assert_eq!([&response["allowed"], &response["patchType"]], [&json!(true), &json!("JSONPatch")]);
    let patch = BASE64_STANDARD.decode(response["patch"].as_str().unwrap()).unwrap();
    let labels = json!({"fleet.azure.com/reconcile": "managed"});
    assert_eq!(
        serde_json::from_slice::<Value>(&patch).unwrap(),
        json!([{"op": "add", "path": "/metadata/labels", "value": labels},
               {"op": "add", "path": "/spec/template/metadata/labels", "value": labels}])
    );
}

#[test]
fn audit_gives_the_modules_own_verdict_where_validate_applies_the_configuration() {
    let server = serve(&json!({
        "monitored": {"module": embedded(GUARD), "policyMode": "monitor"},
        "reworded": {"module": embedded(GUARD), "message": "ask the platform team"},
        "forbidden-to-mutate": {"module": embedded(MUTATOR)},
    }));
    let (forged, trusted) = (review(FORGED), review(TRUSTED));
    assert_eq!(
        server.ask("/validate/monitored", &forged),
        json!({"uid": forged["request"]["uid"], "allowed": true})
    );
    assert_eq!(
        server.ask("/validate/reworded", &forged)["status"],
        json!({"message": "ask the platform team", "code": 403, "details": {"causes": [{"message": FORGED_DENIAL}]}})
    );
    assert_eq!(
        server.ask("/validate/forbidden-to-mutate", &trusted)["status"],
        json!({"message": "policy forbidden-to-mutate tried to mutate the request, but allowedToMutate is off"})
    );

    for path in ["/audit/monitored", "/audit/reworded"] {
        assert_eq!(
            server.ask(path, &forged)["status"],
            json!({"message": FORGED_DENIAL, "code": 403})
        );
    }
    assert_eq!(server.ask("/audit/forbidden-to-mutate", &trusted)["allowed"], true);

    let log = server.stop();
    let verdicts = log.lines().filter_map(|line| line.split_once("INFO ")).map(|(_, text)| text);
    let job = r#"operation="CREATE" kind="Job" namespace="fleetlike""#;
    let name = &trusted["request"]["name"];
    assert_eq!(
        verdicts.filter(|line| line.contains("policy=")).collect::<Vec<_>>(),
        [
            format!(r#"would deny policy="monitored" code=403 {job} name="forged" user="alice""#),
            format!(r#"denied policy="reworded" code=403 {job} name="forged" user="alice""#),
            format!(r#"denied policy="forbidden-to-mutate" {job} name={name} user="aksService""#),
        ]
    );
}

#[test]
fn it_binds_loopback_and_its_readiness_port_serves_no_policy() {
    let server = accepting_server();
    assert!(server.url().starts_with("http://127.0.0.1:"), "{}", server.url());
    assert_eq!(server.connect().get("/readiness"), 200);
    let mut probe = Connection::open(server.logged_after("readiness on http://"));
    assert_eq!(probe.get("/readiness"), 200);
    assert_eq!(probe.send_post("/validate/accept", "{}").reply().0, 404);
    assert!(server.logged_after("no cluster").ends_with("--kubeconfig names one"));
}

#[test]
fn a_port_that_is_taken_is_named() {
    let first = accepting_server();
    let port = first.address().rsplit_once(':').unwrap().1;
    let refusal = modules::folder_with(&[("accept", ACCEPT, 60)])
        .refusal_to_serve(&format!("--policies policies.yml --port {port}"));
    assert!(refusal.starts_with(&format!("cannot listen on 127.0.0.1:{port}: ")), "{refusal}");
}

#[test]
fn an_unknown_policy_or_route_is_404() {
    let server = accepting_server();
    let body = review(PLAIN).to_string();
    for path in ["/validate/other", "/audit/other"] {
        assert_eq!(
            server.connect().send_post(path, &body).reply(),
            (404, json!({"message": "unknown policy: other", "status": 404}))
        );
    }
    assert_eq!(server.connect().send_post("/mutate/accept", &body).reply().0, 404);
    assert_eq!(server.connect().get("/validate/accept"), 405);
    assert_eq!(server.ask("/validate/accept", &review(PLAIN))["allowed"], true);
}

#[test]
fn a_body_that_is_no_review_is_400_without_an_echo_and_the_connection_goes_on() {
    let server = accepting_server();
    let mut connection = server.connect();
    for (body, cause) in [
        ("", "EOF while parsing a value at line 1 column 0"),
        ("secret", "expected value at line 1 column 1"),
        (r#""secret""#, "an unexpected value at line 1 column 8"),
        (r#"{"secret": 1}"#, "missing field `request` at line 1 column 13"),
        (r#"{"request": {"operation": "secret"}}"#, "an unexpected value at line 1 column 34"),
        (r#"{"request": {"uid": "secret"#, "EOF while parsing a string at line 1 column 27"),
    ] {
        let message = format!("the body is not an AdmissionReview: {cause}");
        assert_eq!(
            connection.send_post("/validate/accept", body).reply(),
            (400, json!({"message": message, "status": 400}))
        );
    }
    assert_eq!(connection.ask("/validate/accept", &review(PLAIN))["allowed"], true);
}

#[test]
fn the_log_names_an_object_and_holds_nothing_of_its_contents() {
    const SECRET: &str = "hunter2";
    let folder = Folder::new();
    let policies = json!({
        "guard": {"module": embedded(GUARD)},
        "monitored": {"module": embedded(GUARD), "policyMode": "monitor"},
        "tell-all": {"module": "file://tell-all.wasm"},
    });
    folder.write("tell-all.wasm", modules::module(TELL_ALL));
    let server =
        folder.write("policies.yml", policies.to_string()).serve("--policies policies.yml");

    let mut forged = review(FORGED);
    forged["request"]["object"]["metadata"]["annotations"] = json!({SECRET: SECRET});
    forged["request"]["name"] = json!("two\nlines\u{1b}[2J");
    server.ask("/validate/guard", &forged);
    server.ask("/validate/monitored", &forged);
    assert!(server.ask("/validate/tell-all", &forged).to_string().contains(SECRET));
    forged["request"]["object"]["metadata"]["labels"] = json!(SECRET);
    assert_eq!(server.ask("/validate/guard", &forged)["status"]["code"], 400);
    forged["request"]["kind"] = json!(SECRET);
    assert_eq!(server.connect().send_post("/validate/guard", &forged.to_string()).reply().0, 400);

    let log = server.stop();
    assert_eq!(log.matches(r#"name="two\nlines\u{1b}[2J""#).count(), 4, "{log}");
    assert!(!log.contains(SECRET), "{log}");
}
