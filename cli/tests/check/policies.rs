//! `--policies`: rules, selectors, modes and settings.

use crate::*;

const GUARD: &str = "managed-label-guard";
const MUTATION: &str = "job-label-mutation";

fn module(id: &str) -> String {
    format!("registry://registry.invalid/batchwarden/{id}:v{}", env!("CARGO_PKG_VERSION"))
}

/// A `policies.yml`.
pub fn served(id: &str, entry: Value) -> Value {
    json!({id: with(json!({"module": module(id)}), entry)})
}

fn rule(patch: Value) -> Value {
    let all =
        json!({"apiGroups": ["*"], "apiVersions": ["*"], "resources": ["*"], "operations": ["*"]});
    json!({"rules": [with(all, patch)]})
}

fn manifest(name: &str, id: &str, spec: Value) -> Value {
    let base = with(rule(json!({})), json!({"module": module(id), "mutating": id == MUTATION}));
    let policy = object("policies.kubewarden.io/v1", "ClusterAdmissionPolicy", name);
    with(policy, json!({"spec": with(base, spec)}))
}

fn folder(policies: &[Value], objects: &[Value]) -> Folder {
    Folder::new().objects("policies.json", policies).objects("a.json", objects)
}

const ARGUMENTS: &str = "a.json --policies policies.json";

/// The lines of the objects for which the policy is called.
#[cfg(test)]
fn called(spec: Value, objects: &[Value]) -> Vec<usize> {
    let policies = folder(&[manifest("p", GUARD, spec)], objects).column(ARGUMENTS, "/policies/0");
    let lines = (1..).zip(policies.as_array().unwrap());
    lines.filter(|(_, policy)| *policy == "p").map(|(line, _)| line).collect()
}

fn pod_review(operation: &str, subresource: &str, old: Value) -> Value {
    json!({"apiVersion": "admission.k8s.io/v1", "kind": "AdmissionReview", "request": {
        "uid": "a", "operation": operation, "namespace": "team", "userInfo": {}, "subResource": subresource,
        "kind": {"version": "v1", "kind": "Pod"}, "resource": {"version": "v1", "resource": "pods"},
        "object": object("v1", "Pod", "a"), "oldObject": old}})
}

#[test]
fn rules_match_as_the_api_server_matches_them() {
    let objects = [
        object("v1", "Pod", "a"),
        pod_review("UPDATE", "status", object("v1", "Pod", "a")),
        object("zoo.test/v2", "Pony", "a"),
        object("v1", "Namespace", "a"),
        object("admissionregistration.k8s.io/v1", "ValidatingWebhookConfiguration", "a"),
    ];
    for (patch, expected) in [
        (json!({}), &[1, 3, 4][..]),
        (json!({"resources": ["*/*"]}), &[1, 2, 3, 4]),
        (json!({"resources": ["pods"]}), &[1]),
        (json!({"resources": ["pods/*"]}), &[1, 2]),
        (json!({"resources": ["*/status", "ponies"]}), &[2, 3]),
        (json!({"resources": ["*/*"], "operations": ["UPDATE"]}), &[2]),
        (json!({"apiGroups": [""]}), &[1, 4]),
        (json!({"apiVersions": ["v2"]}), &[3]),
        (json!({"scope": "Cluster"}), &[4]),
        (json!({"scope": "Namespaced"}), &[1, 3]),
    ] {
        assert_eq!(called(rule(patch.clone()), &objects), expected, "{patch}");
    }
}

#[test]
fn a_namespace_selector_reads_the_namespaces_of_the_input() {
    let secret = |namespace| {
        with(object("v1", "Secret", "a"), json!({"metadata": {"namespace": namespace}}))
    };
    let objects = [
        secret("prod"),
        secret("other"),
        labelled(object("v1", "Namespace", "prod"), "tier", "gold"),
        object("v1", "Node", "a"),
    ];
    for (requirement, expected) in [
        (json!({"key": "tier", "operator": "In", "values": ["gold"]}), &[1, 3, 4][..]),
        (json!({"key": "tier", "operator": "NotIn", "values": ["gold"]}), &[2, 4]),
        (json!({"key": "tier", "operator": "Exists"}), &[1, 3, 4]),
        (json!({"key": "tier", "operator": "DoesNotExist"}), &[2, 4]),
        (
            json!({"key": "kubernetes.io/metadata.name", "operator": "NotIn", "values": ["prod"]}),
            &[2, 4],
        ),
    ] {
        let spec = json!({"namespaceSelector": {"matchExpressions": [requirement]}});
        assert_eq!(called(spec, &objects), expected, "{requirement}");
    }
}

#[test]
fn an_object_selector_reads_the_old_object_too() {
    let pod = |tier| labelled(object("v1", "Pod", "a"), "tier", tier);
    let objects = [pod("gold"), pod("tin"), pod_review("UPDATE", "", pod("gold"))];
    assert_eq!(
        called(json!({"objectSelector": {"matchLabels": {"tier": "gold"}}}), &objects),
        [1, 3]
    );
}

#[test]
fn mutators_run_in_name_order_and_before_validators() {
    let sets = |value| json!({"settings": {"labelValue": value}});
    let policies = [
        manifest("c", MUTATION, sets("last")),
        manifest("b", MUTATION, sets("first")),
        manifest("a", GUARD, json!({"objectSelector": {"matchLabels": {LABEL: "last"}}})),
    ];
    let folder = folder(&policies, &[job(json!({}))]);
    assert_eq!(
        folder.column(&format!("{ARGUMENTS} {WRITER}"), "/policies"),
        json!([["b", "c", "a"]])
    );
}

#[test]
fn a_mutation_that_is_not_allowed_is_a_denial() {
    let folder = folder(&[served(MUTATION, json!({}))], &[job(json!({}))]);
    assert_eq!(
        folder.column(&format!("{ARGUMENTS} {WRITER}"), "/findings/0/message"),
        json!([
            "policy job-label-mutation tried to mutate the request, but allowedToMutate is off"
        ])
    );
}

#[test]
fn monitor_mode_shows_what_would_happen_and_changes_nothing() {
    let monitor = || json!({"mode": "monitor"});
    let policies =
        [manifest("label", MUTATION, monitor()), manifest("gate", "managed-pod-gate", monitor())];
    let run = folder(&policies, &[job(json!({}))]).check(&format!("{ARGUMENTS} {WRITER}"));
    for expected in [
        "a.json:1: admitted Job default/a\n  label (monitor mode) would change:\n",
        "\n    gate (monitor mode) would deny: this Pod lacks the label",
        "\n1 object: 1 admitted, 0 denied\n",
    ] {
        assert!(run.status == 0 && run.stdout.contains(expected), "{}", run.stdout);
    }
}

#[test]
fn settings_are_checked_even_if_nothing_matches() {
    let policies = [served(GUARD, json!({"settings": {"allowScalng": true}}))];
    let run = folder(&policies, &[object("v1", "Secret", "a")]).check(ARGUMENTS);
    let start = "error: policy managed-label-guard: invalid settings: ";
    assert!(run.stderr.starts_with(start) && run.stderr.contains("allowScalng"), "{}", run.stderr);
    assert_eq!(run.status, 2);
}

#[test]
fn only_a_foreign_match_condition_draws_a_warning() {
    let conditions = |names: &[&str]| {
        let conditions = names.iter().map(|name| json!({"name": name, "expression": "false"}));
        json!({"matchConditions": conditions.collect::<Value>()})
    };
    let policies = [
        manifest("ours", GUARD, conditions(&["batchwarden-has-work"])),
        manifest("theirs", GUARD, conditions(&["a", "b"])),
    ];
    assert_eq!(
        folder(&policies, &[forged(), forged()]).check(ARGUMENTS).stderr,
        "warning: policy theirs: matchConditions are not evaluated here, so it may judge what a cluster would not send it\n"
    );
}

#[test]
fn the_file_that_kubewardens_controller_writes_is_taken() {
    let module =
        format!("registry://{}/managed-label-guard:v1", harness::builtin::PLACEHOLDER_REGISTRY);
    let entry = |key: &str, namespace| {
        json!({"guard": {key: module, "namespacedName": {"Namespace": namespace, "Name": "guard"}, "policyMode": "protect",
                         "allowedToMutate": false, "settings": null, "hostCapabilities": ["*"]}})
    };
    for (entry, verdict) in [
        (entry("module", ""), "denied"),
        (entry("url", "default"), "denied"),
        (entry("module", "other"), "admitted"),
    ] {
        let folder =
            Folder::new().objects("a.json", &[forged()]).objects("policies.json", &[entry]);
        assert_eq!(folder.column("a.json --policies policies.json", "/verdict"), json!([verdict]));
    }
}

#[test]
fn a_namespaced_policy_never_sees_a_cluster_scoped_kind() {
    let module = format!(
        "{}/kueue-queue-validation:v{}",
        harness::builtin::PLACEHOLDER_REGISTRY,
        harness::builtin::VERSION
    );
    let rule = json!({"apiGroups": ["kueue.x-k8s.io"], "apiVersions": ["*"], "resources": ["clusterqueues", "localqueues"], "operations": ["CREATE"]});
    let own = json!({"metadata": {"namespace": "default"}, "spec": {"module": module, "mutating": false, "rules": [rule]}});
    let folder = Folder::new()
        .objects(
            "policy.json",
            &[with(object("policies.kubewarden.io/v1", "AdmissionPolicy", "own"), own)],
        )
        .objects(
            "a.json",
            &["ClusterQueue", "LocalQueue"].map(|kind| object("kueue.x-k8s.io/v1beta2", kind, "a")),
        );
    assert_eq!(folder.column("a.json --policies policy.json", "/policies"), json!([[], ["own"]]));
    let run = folder.check("a.json --policies policy.json --strict");
    let warning = "warning: own is an AdmissionPolicy, which never sees clusterqueues: they lie in no namespace. Make it a ClusterAdmissionPolicy\n";
    assert!(run.status == 0 && run.stderr == warning, "{}", run.stderr);
}
