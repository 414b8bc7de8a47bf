//! What a kustomization leaves unjudged, and `-k`, which needs kubectl.

use serde_json::json;

use crate::advice::QUEUE;
use crate::fit::{answers, gpu_job, gpu_queue};
use crate::{Folder, job, with};

/// Beside a queue of 8 GPUs, a Job that needs 9.
fn folder(kustomization: &str) -> Folder {
    Folder::new()
        .objects("queue.json", &gpu_queue(8, json!({})))
        .objects("app/job.json", &[gpu_job("train", 9)])
        .file("app/kustomization.yaml", format!("resources: [job.json]\n{kustomization}\n"))
}

#[test]
fn it_affects_only_what_it_includes_and_targets() {
    let patch = |name| format!("{{apiVersion: batch/v1, kind: Job, metadata: {{name: {name}}}}}");
    for (kustomization, answer) in [
        ("", "neverStarts"),
        ("namePrefix: a-\ncommonLabels: {team: a}", "neverStarts"),
        ("patches: [{target: {kind: Job, name: other}, patch: '[]'}]", "neverStarts"),
        ("patches: [{target: {kind: Deployment}, patch: '[]'}]", "neverStarts"),
        (&format!("patches: [{{patch: '{}'}}]", patch("other")), "neverStarts"),
        ("# patches:\n# - target: {kind: Job}", "neverStarts"),
        ("patches: [{target: {kind: Job, name: train}, patch: '[]'}]", "kustomize"),
        ("patches: [{target: {name: 'tr.*'}, patch: '[]'}]", "kustomize"),
        (&format!("patchesStrategicMerge: ['{}']", patch("train")), "kustomize"),
        ("replacements: [{targets: [{select: {kind: Job}}]}]", "kustomize"),
        ("transformers: [own.yaml]", "kustomize"),
        ("namespace: research", "kustomize"),
        ("patches: [", "kustomize"),
    ] {
        assert_eq!(answers(&folder(kustomization), "."), [answer], "{kustomization}");
    }
    let edit = "patches: [{target: {kind: Job}, patch: '[]'}]";
    let elsewhere = folder("").file("other/kustomization.yaml", edit);
    assert_eq!(answers(&elsewhere, "."), ["neverStarts"]);
    let through_component =
        elsewhere.file("prod/kustomization.yaml", "{resources: [../app], components: [../other]}");
    assert_eq!(answers(&through_component, "."), ["kustomize"]);
    assert!(through_component.check(".").stdout.contains("; render the folder with -k\n"));
}

#[test]
fn a_queue_that_it_moves_or_a_label_that_it_adds_leaves_the_job_unjudged() {
    let in_research = with(gpu_job("train", 1), json!({"metadata": {"namespace": "research"}}));
    let folder = Folder::new()
        .objects("job.json", &[in_research])
        .objects("queues/all.json", &gpu_queue(8, json!({})))
        .file("queues/kustomization.yaml", "{namespace: research, resources: [all.json]}")
        .objects("plain/job.json", &[job(json!({}))])
        .file(
            "plain/kustomization.yaml",
            format!("{{labels: [{{pairs: {{{QUEUE}: gpu}}}}], resources: [job.json]}}"),
        );
    assert_eq!(answers(&folder, "."), ["kustomize"; 2]);
}

#[test]
fn what_it_will_quote_is_text() {
    let manifest =
        |metadata| format!("apiVersion: v1\nkind: ConfigMap\nmetadata: {{name: a, {metadata}}}\n");
    for (metadata, status) in
        [("labels: {a: yes}", 0), ("annotations: {a: 1440}", 0), ("labels: {a: 1440}", 2)]
    {
        let folder = Folder::new().file("a.yaml", manifest(metadata));
        assert_eq!(folder.check(".").status, 2);
        let folder = folder.file("kustomization.yaml", "resources: [a.yaml]");
        assert_eq!(
            [folder.check(".").status, folder.check("-k .").status],
            [status; 2],
            "{metadata}"
        );
    }
}

#[test]
fn with_k_it_is_rendered_and_so_are_the_old_objects_and_the_context() {
    let cut = "- {op: replace, path: /spec/template/spec/containers/0/resources/limits/nvidia.com~1gpu, value: 8}";
    let [flavor, pool, local] = gpu_queue(8, json!({}));
    let folder = folder("namespace: research")
        .file(
            "prod/kustomization.yaml",
            format!("resources: [../app]\npatches: [{{target: {{kind: Job}}, patch: '{cut}'}}]"),
        )
        .objects("queues/flavor.json", &[flavor])
        .objects("queues/pool.json", &[pool])
        .objects("queues/local.json", &[local])
        .file(
            "queues/kustomization.yaml",
            "{namespace: research, resources: [flavor.json, pool.json, local.json]}",
        );
    assert_eq!(answers(&folder, "-k app -k prod --context queues"), ["neverStarts", "fits"]);
    let result = &folder.report("-k prod --old app --context queues")["results"][0];
    assert_eq!(
        json!([result["file"], result["line"], result["namespace"], result["operation"]]),
        json!(["prod/kustomization.yaml", null, "research", "UPDATE"])
    );

    assert_eq!(
        folder.check("-k queue.json").stderr,
        "error: queue.json: it is no folder with a kustomization.yaml\n"
    );
    let run = folder.file("app/kustomization.yaml", "resources: [gone.yaml]").check("-k app");
    assert!(
        run.status == 2 && run.stderr.contains("failed: ") && run.stderr.contains("gone.yaml"),
        "{}",
        run.stderr
    );
}
