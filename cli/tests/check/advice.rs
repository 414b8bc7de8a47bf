//! Warnings: from the advisory policies, and under `--strict`.

use serde_json::{Value, json};

use crate::{Folder, job, job_spec, labelled, object, with};

pub const KUEUE: &str = "kueue.x-k8s.io/v1beta2";
pub const QUEUE: &str = "kueue.x-k8s.io/queue-name";

pub fn queues(selector: Value) -> [Value; 2] {
    [
        with(
            object(KUEUE, "ClusterQueue", "pool"),
            json!({"spec": {"namespaceSelector": selector}}),
        ),
        with(object(KUEUE, "LocalQueue", "gpu"), json!({"spec": {"clusterQueue": "pool"}})),
    ]
}

fn folder(job: Value) -> Folder {
    Folder::new().objects("queues.json", &queues(json!({}))).objects("job.json", &[job])
}

#[test]
fn a_warning_fails_only_a_strict_check() {
    let folder = folder(labelled(job(json!({"suspend": true})), QUEUE, "gpus"));
    let run = folder.check("job.json --context queues.json");
    assert_eq!(
        run.stdout,
        "job.json:1: admitted Job default/a\n  kueue-job-fit warns: Job \"a\" will never start: its LocalQueue \"gpus\" in the \
         namespace \"default\" is not among the objects given; did you mean \"gpu\"?\n\
         1 queued job: 0 fit, 1 will never start, 0 not judged\n1 object: 1 admitted, 0 denied; 1 warning\n"
    );
    assert_eq!((run.status, folder.check(". --strict").status), (0, 1));
    assert_eq!(folder.report(".")["summary"]["warnings"], 1);
    assert_eq!(
        folder.column("job.json --context queues.json", "/findings/0/monitor"),
        json!([false])
    );
    let failures =
        |flag| folder.check(&format!(". -o junit {flag}")).stdout.matches("<failure").count();
    assert_eq!([failures(""), failures("--strict")], [0, 1]);
    // Without its queues, a job draws no noise.
    assert_eq!(folder.check("job.json --strict").status, 0);
}

#[test]
fn what_a_controller_makes_repeats_no_warning() {
    let job_template = json!({"metadata": {"labels": {QUEUE: "gpus"}}, "spec": job_spec()});
    let cron_job = with(
        object("batch/v1", "CronJob", "a"),
        json!({"spec": {"schedule": "@daily", "jobTemplate": job_template}}),
    );
    let deployment = labelled(crate::deployment(json!({})), QUEUE, "gpus");
    for workload in [cron_job, deployment] {
        assert_eq!(folder(workload).report(".")["summary"]["warnings"], 1);
    }
}

#[test]
fn the_labels_of_a_namespace_count_only_if_it_is_given() {
    let folder = Folder::new()
        .objects("queues.json", &queues(json!({"matchLabels": {"team": "a"}})))
        .objects("namespace.json", &[object("v1", "Namespace", "default")]);
    assert_eq!(
        [folder.check("queues.json --strict").status, folder.check(". --strict").status],
        [0, 1]
    );
}

#[test]
fn a_queued_deployment_or_stateful_set_gets_gated_pods_and_no_complaint() {
    for kind in ["Deployment", "StatefulSet"] {
        let workload = labelled(crate::workload("apps/v1", kind, json!({})), QUEUE, "gpu");
        let run = folder(workload).check(". --strict -v --enable kueue-quota-guard");
        assert_eq!(run.status, 0, "{}", run.stdout);
        assert!(run.stdout.contains("kueue.x-k8s.io/admission"), "{}", run.stdout);
    }
}

#[test]
fn an_alarm_must_hold_with_every_overlay() {
    let (open, closed) =
        (json!({}), json!({"matchLabels": {"kubernetes.io/metadata.name": "other"}}));
    let also_closed = json!({"matchLabels": {"kubernetes.io/metadata.name": "third"}});
    let job = labelled(job(json!({"suspend": true})), QUEUE, "gpu");
    for (selectors, warnings) in [
        ([&open, &closed, &also_closed], 0),
        ([&closed, &open, &also_closed], 0),
        ([&closed, &also_closed, &open], 0),
        ([&closed, &also_closed, &closed], 1),
    ] {
        let mut folder = Folder::new().objects("job.json", std::slice::from_ref(&job));
        for (overlay, selector) in selectors.into_iter().enumerate() {
            folder = folder.objects(&format!("overlays/{overlay}.json"), &queues(selector.clone()));
        }
        assert_eq!(folder.report("job.json --context overlays")["summary"]["warnings"], warnings);
    }
    // What is being applied replaces what the cluster has.
    let folder = Folder::new()
        .objects("cluster.json", &queues(open))
        .objects("new/queues.json", &queues(closed))
        .objects("new/job.json", &[job]);
    assert!(folder.check("new --context cluster.json").stdout.contains("will never start"));
}

#[test]
fn a_queue_that_kustomize_rewrites_draws_no_alarm() {
    let [_, local] = queues(json!({}));
    let closed = queues(json!({"matchLabels": {"kubernetes.io/metadata.name": "other"}}));
    let patch = |spec| with(object(KUEUE, "ClusterQueue", "pool"), json!({"spec": spec}));
    for (resources, patches, warnings) in [
        ("closed.json", "[]", 2),
        ("closed.json", "[{path: open.json}]", 0),
        ("closed.json", "[{path: ops.json, target: {kind: ClusterQueue}}]", 0),
        ("local.json", "[{path: strict.json}]", 0),
    ] {
        let mut folder = Folder::new()
            .objects("job.json", &[labelled(job(json!({})), QUEUE, "gpu")])
            .file("kustomization.yaml", format!("resources: [{resources}]\npatches: {patches}\n"));
        for (name, objects) in [
            ("closed.json", &closed[..]),
            ("local.json", std::slice::from_ref(&local)),
            (
                "open.json",
                &[patch(
                    json!({"namespaceSelector": {"matchLabels": {"kubernetes.io/metadata.name": "default"}}}),
                )],
            ),
            ("strict.json", &[patch(json!({"queueingStrategy": "StrictFIFO"}))]),
        ] {
            if resources == name || patches.contains(name) {
                folder = folder.objects(name, objects);
            }
        }
        assert_eq!(folder.report(".")["summary"]["warnings"], warnings, "{patches}");
    }
}
