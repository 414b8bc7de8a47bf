//! `serve` with no cluster makes none up.

use serde_json::{Value, json};

use crate::support::{Folder, PLAIN, review};
use crate::tls::new_pair;

fn job(metadata: Value) -> Value {
    let mut review = review(PLAIN);
    json_patch::merge(&mut review["request"]["object"]["metadata"], &metadata);
    review
}

#[test]
fn a_lookup_is_unknown() {
    let mut server = Folder::new().serve("");
    let owner = json!({"apiVersion": "jobset.x-k8s.io/v1alpha2", "kind": "JobSet", "name": "train", "uid": "1", "controller": true});
    assert_eq!(
        server.ask("/validate/kueue-job-defaults", &job(json!({"ownerReferences": [owner]})))["status"],
        json!({"code": 500, "message": r#"cannot look up jobset.x-k8s.io/v1alpha2 JobSet "train": no cluster is connected"#})
    );

    let mut queued = job(json!({"labels": {"kueue.x-k8s.io/queue-name": "gpu"}}));
    assert_eq!(server.ask("/validate/kueue-job-fit", &queued)["allowed"], true);
    server.await_log(
        r#"a lookup failed: no cluster is connected policy="kueue-job-fit" kind="LocalQueue""#,
    );

    queued["request"]["userInfo"] = json!({});
    queued["request"]["object"]["spec"]["suspend"] = json!(true);
    assert_eq!(server.ask("/audit/kueue-job-fit", &queued)["status"]["code"], 500);
}

#[test]
fn with_tls_it_starts_only_without_the_policies_that_read_one() {
    let (folder, pair) = (Folder::new(), new_pair());
    folder.write("tls.crt", pair.cert.pem()).write("tls.key", pair.signing_key.serialize_pem());
    let tls = "--cert-file tls.crt --key-file tls.key";
    let refusal = folder.refusal_to_serve(tls);
    let lead =
        "some policies read the cluster, and there is none; name it with --kubeconfig, or pass ";
    let remedy = refusal.strip_prefix(lead).unwrap();
    assert!(remedy.contains("kueue-job-fit"), "{remedy}");
    assert!(folder.serve(&format!("{tls} {remedy}")).url().starts_with("https://"));
}
