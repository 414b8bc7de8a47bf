use base64::prelude::{BASE64_STANDARD, Engine};
use harness::yaml::{Dialect, Documents};
use k8s_openapi::api::admissionregistration::v1::{
    MutatingWebhookConfiguration, ValidatingWebhookConfiguration,
};
use serde_json::{Value, from_value, json, to_value};

use crate::support::modules::{ACCEPT, folder_with};
use crate::support::{
    FORGED, Folder, GUARD, MUTATOR, PLAIN, cluster_admission_policy, embedded, review,
};
use crate::tls::new_pair;

const URL: &str = "--url https://127.0.0.1:3000";

/// Each must come back unchanged from Kubernetes' own type, which drops what it does not know.
fn configurations(folder: &Folder, flags: &str) -> Vec<Value> {
    let text = folder.output(&format!("webhooks --policies policies.yml {flags}"));
    let documents = Documents::new(&text, Dialect::Kubectl).map(|document| document.unwrap().value);
    let check = |printed: &Value| {
        let typed = match from_value::<MutatingWebhookConfiguration>(printed.clone()) {
            Ok(mutating) => to_value(mutating),
            Err(_) => {
                from_value::<ValidatingWebhookConfiguration>(printed.clone()).and_then(to_value)
            }
        };
        assert_eq!(typed.unwrap(), *printed);
    };
    documents.inspect(check).collect()
}

fn folder_of(policies: &Value) -> Folder {
    let folder = Folder::new();
    folder.write("policies.yml", policies.to_string());
    folder
}

#[test]
fn by_url_each_policy_gets_a_configuration_from_its_metadata_and_settings() {
    let folder = folder_of(&json!({
        "label": {"module": embedded(MUTATOR), "allowedToMutate": true, "settings": {"labelKey": "example.com/mine"}},
        "guard": {"module": embedded(GUARD), "settings": {"labelKey": "example.com/mine"}},
    }));
    let ca = new_pair().cert.pem();
    let printed =
        configurations(folder.write("ca.pem", &ca), &format!("{URL}/a/ --ca-file ca.pem"));
    let [guard, label] = &printed[..] else { panic!("{printed:?}") };
    assert_eq!(guard["kind"], "ValidatingWebhookConfiguration");
    assert_eq!(label["kind"], "MutatingWebhookConfiguration");
    assert_eq!(guard["metadata"]["name"], "batchwarden-guard");

    let webhook = &guard["webhooks"][0];
    assert_eq!(
        webhook["clientConfig"],
        json!({"url": "https://127.0.0.1:3000/a/validate/guard", "caBundle": BASE64_STANDARD.encode(ca)})
    );
    let rules = harness::builtin::find(GUARD).unwrap().metadata().unwrap().rules;
    assert_eq!(webhook["rules"], json!(rules));
    assert_eq!(webhook["failurePolicy"], "Fail");
    let condition = webhook["matchConditions"][0]["expression"].as_str().unwrap();
    assert!(condition.contains("\"example.com/mine\""), "{condition}");
}

#[test]
fn by_service_the_manifests_fields_carry_over_and_the_services_namespace_is_exempt() {
    let team = json!({"key": "team", "operator": "In", "values": ["yes", "1.0"]});
    let spec = json!({"failurePolicy": "Ignore", "timeoutSeconds": 3, "namespaceSelector": {"matchExpressions": [team]}});
    let policy = cluster_admission_policy("batchwarden-guard", GUARD, &spec);
    let own = json!({"key": "kubernetes.io/metadata.name", "operator": "NotIn", "values": ["ops"]});
    assert_eq!(
        configurations(
            &folder_of(&policy),
            "--service ops/bw --service-port 8443 --inject-ca-from ops/cert"
        ),
        [json!({
            "apiVersion": "admissionregistration.k8s.io/v1",
            "kind": "ValidatingWebhookConfiguration",
            "metadata": {
                "name": "batchwarden-guard",
                "labels": {"app.kubernetes.io/part-of": "batchwarden", "app.kubernetes.io/version": harness::builtin::VERSION},
                "annotations": {"cert-manager.io/inject-ca-from": "ops/cert", "io.batchwarden.module": GUARD, "io.batchwarden.settings": "{}"},
            },
            "webhooks": [{
                "name": "batchwarden-guard.policies.batchwarden",
                "clientConfig": {"service": {"namespace": "ops", "name": "bw", "port": 8443, "path": "/validate/batchwarden-guard"}},
                "admissionReviewVersions": ["v1"],
                "sideEffects": "None",
                "rules": policy["spec"]["rules"],
                "failurePolicy": "Ignore",
                "timeoutSeconds": 3,
                "namespaceSelector": {"matchExpressions": [team, own]},
            }],
        })]
    );
}

#[test]
fn bad_flags_are_refused() {
    let (folder, pair) = (Folder::new(), new_pair());
    folder
        .write("empty.pem", "")
        .write("both.pem", pair.cert.pem() + &pair.signing_key.serialize_pem());
    for (flags, expected) in [
        ("", "required arguments were not provided"),
        ("--service ops/bw", "required arguments were not provided"),
        ("--service bw --ca-file ca.pem", "expected NAMESPACE/NAME"),
        ("--service ops/bw --ca-file ca.pem --service-port 0", "0 is not in 1..=65535"),
        ("--url https://a.invalid --service ops/bw", "cannot be used with"),
        ("--url https://a.invalid --service-port 1", "cannot be used with"),
        ("--url https://a.invalid --ca-file ca.pem --inject-ca-from a/b", "cannot be used with"),
        ("--url http://a.invalid", "the API server calls only https"),
        ("--url https://a.invalid/?a", "the API server takes no user, query or fragment"),
        ("--url https://a.invalid/#a", "the API server takes no user, query or fragment"),
        ("--url https://me@a.invalid", "the API server takes no user, query or fragment"),
        ("--url https://a.invalid --ca-file absent.pem", "absent.pem: No such file"),
        ("--url https://a.invalid --ca-file empty.pem", "empty.pem: no certificate"),
        ("--url https://a.invalid --ca-file both.pem", "both.pem: it holds a private key"),
    ] {
        let refusal = folder.refusal(&format!("webhooks {flags}"));
        assert!(refusal.contains(expected), "{flags}: {refusal}");
    }
}

#[test]
fn a_policy_that_cannot_be_registered_is_refused() {
    let guard = json!({"module": embedded(GUARD)});
    let not_a_name = "to name a webhook, an id must be lower-case letters, digits, '-' and '.', \
                      with a letter or digit at each end and beside each '.'";
    for (folder, expected) in [
        (
            folder_with(&[("a", ACCEPT, 1)]),
            "policy a: its module's metadata has no rules".to_owned(),
        ),
        (folder_of(&json!({"My_guard": guard})), format!("policy My_guard: {not_a_name}")),
        (folder_of(&json!({"guard-": guard})), format!("policy guard-: {not_a_name}")),
        (
            folder_of(&json!({"a": guard, "batchwarden-a": guard})),
            "policies a and batchwarden-a would share the configuration batchwarden-a".to_owned(),
        ),
        (
            folder_of(&json!({"a": {"module": embedded(GUARD), "settings": {"labelKey": 1}}})),
            "policy a: invalid settings: labelKey: must be a string".to_owned(),
        ),
    ] {
        assert_eq!(folder.refusal(&format!("webhooks {URL} --policies policies.yml")), expected);
    }
}

#[test]
fn every_kind_of_job_is_registered_unless_the_flag_or_an_exported_file_narrows_that() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments: &[&str]| {
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_batchwarden"));
        let output = command.current_dir(&folder).args(arguments).output().unwrap();
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
    };
    let registered = |flags: &[&str]| {
        let printed = run(&[&["webhooks", "--url", "https://127.0.0.1"], flags].concat());
        ["- mpijobs", "- jobsets", "- rayjobs"].map(|resource| printed.contains(resource))
    };
    assert_eq!(registered(&[]), [true; 3]);
    assert_eq!(registered(&["--job-kinds", "JobSet"]), [true, true, false]);
    run(&["export", ".", "--job-kinds", "RayJob"]);
    assert_eq!(registered(&["--policies", "policies.yml"]), [true, false, true]);
    assert_eq!(registered(&["--policies", "policies.yml", "--job-kinds", "all"]), [true; 3]);
    let refusal = run(&["export", "other", "--job-kinds", "Jobset"]);
    assert!(
        refusal.contains(r#"--job-kinds: "Jobset" is not one of all, Job, MPIJob"#),
        "{refusal}"
    );
}

/// Each configuration's name without `batchwarden-`, and its failure policy.
fn registered(folder: &Folder, flags: &str) -> Vec<String> {
    let text = folder.output(&format!("webhooks {URL} {flags}"));
    let describe =
        |it: Value| format!("{} {}", it["metadata"]["name"], it["webhooks"][0]["failurePolicy"]);
    let documents = Documents::new(&text, Dialect::Kubectl).map(|document| document.unwrap().value);
    documents.map(|it| describe(it).replace('"', "").replace("batchwarden-", "")).collect()
}

#[test]
fn the_copies_of_kueues_webhooks_are_served_but_registered_only_on_request() {
    let folder = Folder::new();
    let of_kueue = |flags| {
        let mut registered = registered(&folder, flags);
        registered.retain(|name| name.starts_with("kueue-"));
        registered.join(", ").replace("kueue-", "")
    };
    assert_eq!(of_kueue(""), "job-fit Ignore, queue-health Ignore");
    assert_eq!(
        of_kueue("--enable kueue-pod-defaults --disable kueue-queue-defaults"),
        "job-defaults Fail, job-fit Ignore, job-validation Fail, pod-defaults Fail, queue-health Ignore, \
         queue-validation Fail, workload-validation Fail"
    );
    assert_eq!(
        folder.serve("").ask("/validate/kueue-job-validation", &review(PLAIN))["allowed"],
        true
    );
}

#[test]
fn a_policy_in_monitor_mode_fails_open_and_replaces_its_enforcing_self() {
    let in_file =
        folder_of(&json!({"guard": {"module": embedded(GUARD), "policyMode": "monitor"}}));
    assert_eq!(registered(&in_file, "--policies policies.yml"), ["guard Ignore"]);

    for (mode, failure_policy, is_allowed) in
        [("protect", "Fail", false), ("monitor", "Ignore", true)]
    {
        let spec = json!({"mode": mode, "failurePolicy": "Fail"});
        let folder = folder_of(&cluster_admission_policy(
            &format!("batchwarden-{GUARD}-{mode}"),
            GUARD,
            &spec,
        ));
        assert_eq!(
            registered(&folder, "--policies policies.yml"),
            [format!("{GUARD} {failure_policy}")]
        );
        let server = folder.serve("--policies policies.yml");
        for called in ["protect", "monitor"] {
            let response =
                server.ask(&format!("/validate/batchwarden-{GUARD}-{called}"), &review(FORGED));
            assert_eq!(response["allowed"], is_allowed);
        }
    }
}
