//! What a real repository holds beside its manifests.

use crate::*;

const CONFIG_MAP: &str = "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: a\n";

fn beside_a_manifest(name: &str, bytes: impl AsRef<[u8]>) -> Folder {
    Folder::new().file("good.yaml", CONFIG_MAP).file(name, bytes)
}

#[test]
fn a_file_that_is_no_manifest_never_fails_the_run() {
    let schema =
        json!({"definitions": {"apiVersion": "v1", "kind": "a", "metadata": "x".repeat(5 << 20)}});
    let kustomization = "apiVersion: kustomize.config.k8s.io/v1beta1\nkind: Kustomization\npatches: []\npatches: []\n";
    for bytes in [
        schema.to_string().into_bytes(),
        format!("{schema:#}").into_bytes(),
        "[".repeat(1000).into_bytes(),
        b"city: M\xfcnchen\n".to_vec(),
        b"// a comment\n{\n  \"compilerOptions\": {\"strict\": true},\n}\n".to_vec(),
        b"limit: .inf\n".to_vec(),
        b"branches: [!main, dev]\n".to_vec(),
        br#"{"kind": "model", "metadata": {"layers": 1}}"#.to_vec(),
        b"Each object needs an apiVersion.\n".to_vec(),
        b"images: []\nimages: []\n".to_vec(),
        kustomization.as_bytes().to_vec(),
    ] {
        let folder = beside_a_manifest("odd.yaml", &bytes);
        let run = folder.check(".");
        let start = String::from_utf8_lossy(&bytes).chars().take(60).collect::<String>();
        assert_eq!((run.status, &*run.stderr), (0, ""), "{start}");
        assert_eq!(folder.report(".")["skipped"], json!(["odd.yaml"]));
        assert_eq!(folder.check("odd.yaml").status, 2);
    }
}

#[test]
fn a_template_is_skipped_and_counted() {
    for text in [
        CONFIG_MAP.replace("name: a", "name: {{ name }}"),
        format!("{{% for team in teams %}}\n{CONFIG_MAP}{{% endfor %}}\n"),
        format!("{CONFIG_MAP}---\n{{{{- if .Values.more }}}}\n{CONFIG_MAP}{{{{- end }}}}\n"),
    ] {
        let run = beside_a_manifest("job.yaml", &text).check(".");
        assert_eq!(run.stderr, "", "{text}");
        assert_eq!(
            run.stdout,
            "not checked: 1 path with a template, which must be rendered first; -v lists each\n1 object: 1 admitted (1 matched no policy), 0 denied; 1 file skipped\n"
        );
    }
}

#[test]
fn a_file_that_may_be_a_manifest_and_cannot_be_read_is_an_error() {
    let utf16: Vec<_> = CONFIG_MAP.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let compact = forged().to_string();
    for bytes in [
        format!("{CONFIG_MAP}data: {{alert: \"{{{{ $value }}}}\"\n").into_bytes(),
        format!("{CONFIG_MAP}\tdata: {{}}\n").into_bytes(),
        format!("{CONFIG_MAP}data: {{a: {}}}", "x".repeat(5 << 20)).into_bytes(),
        [CONFIG_MAP.as_bytes(), b"# M\xfcnchen\n"].concat(),
        utf16,
        compact.trim_end_matches('}').as_bytes().to_vec(),
        format!("{:#},", forged()).replace("\"kind\"", "kind: \"kind\"").into_bytes(),
    ] {
        let run = beside_a_manifest("bad.yaml", &bytes).check(".");
        let start = String::from_utf8_lossy(&bytes).chars().take(90).collect::<String>();
        assert!(
            run.status == 2 && run.stderr.starts_with("error: bad.yaml"),
            "{start}: {}",
            run.stderr
        );
    }
}

#[test]
fn hidden_manifests_are_listed_as_skipped() {
    let folder = beside_a_manifest(".job.yaml", CONFIG_MAP)
        .file(".deploy/prod/job.yml", CONFIG_MAP)
        .file(".deploy/notes.txt", "")
        .file(".gitignore", "");
    assert_eq!(folder.report(".")["skipped"], json!([".deploy/prod/job.yml", ".job.yaml"]));
    assert_eq!(folder.column(".deploy", "/file"), json!([".deploy/prod/job.yml"]));
}

#[test]
fn exclude_leaves_out_files_and_folders() {
    let folder = beside_a_manifest("apps/test/a.yaml", CONFIG_MAP)
        .file("apps/a.patch.yaml", CONFIG_MAP)
        .file("apps/testing.yaml", CONFIG_MAP);
    for (arguments, skipped) in [
        (". --exclude test", json!(["apps/test"])),
        (". --exclude ./apps/test/", json!(["apps/test"])),
        (". --exclude *.patch.yaml --exclude good.*", json!(["apps/a.patch.yaml", "good.yaml"])),
        (". --exclude apps/*.yaml", json!(["apps/a.patch.yaml", "apps/testing.yaml"])),
        (". --exclude apps/**/a.yaml", json!(["apps/test/a.yaml"])),
        ("good.yaml apps/test/a.yaml --exclude test", json!(["apps/test/a.yaml"])),
    ] {
        assert_eq!(folder.report(arguments)["skipped"], skipped, "{arguments}");
    }
    assert_eq!(
        folder.report(&format!("{}/apps/test --exclude apps", folder.0.path().display()))["skipped"],
        json!([])
    );
    let run = folder.check(". --exclude a[");
    assert!(run.status == 2 && run.stderr.contains("invalid range pattern"), "{}", run.stderr);
}
