use crate::*;

fn cron_job(spec: Value) -> Value {
    workload("batch/v1", "CronJob", spec)
}

/// What is derived from the only object, as `job-controller Pod refused`.
#[cfg(test)]
pub fn derived(folder: &Folder, arguments: &str) -> String {
    let step = |child: &Value| {
        let text = |key: &str| child[key].as_str().unwrap();
        let user = text("user").strip_prefix("system:serviceaccount:kube-system:").unwrap();
        let fate = if child["allowed"] == true { "" } else { " refused" };
        let once = child["once"].as_str().map(|once| format!(" once {once}")).unwrap_or_default();
        format!("{user} {}{fate}{once}", text("kind"))
    };
    let derived = &folder.column(arguments, "/derived")[0];
    derived.as_array().unwrap().iter().map(step).collect::<Vec<_>>().join(", ")
}

fn on_hub(workload: Value, user: &str) -> String {
    derived(&Folder::new().objects("a.json", &[workload]), &format!(". {HUB} {user}"))
}

#[test]
fn each_controller_creates_under_its_own_account() {
    let apps = |kind| workload("apps/v1", kind, json!({}));
    for (workload, expected) in [
        (job(json!({})), "job-controller Pod"),
        (cron_job(json!({})), "cronjob-controller Job, job-controller Pod"),
        (apps("Deployment"), "deployment-controller ReplicaSet, replicaset-controller Pod"),
        (apps("StatefulSet"), "statefulset-controller Pod refused"),
        (apps("DaemonSet"), "daemon-set-controller Pod refused"),
        (workload("v1", "ReplicationController", json!({})), "replication-controller Pod refused"),
        (workload("zoo.test/v1", "Job", json!({})), ""),
    ] {
        assert_eq!(on_hub(workload, WRITER), expected);
    }
}

#[test]
fn what_waits_is_judged_for_when_it_starts() {
    for (workload, user, expected) in [
        (job(json!({"suspend": true})), "", "job-controller Pod refused once the Job is resumed"),
        (job(json!({"parallelism": 0})), "", "job-controller Pod refused once it is scaled up"),
        (
            cron_job(json!({"suspend": true})),
            "",
            "cronjob-controller Job once the CronJob is resumed, job-controller Pod refused once the CronJob is resumed",
        ),
        (
            deployment(json!({"paused": true})),
            "",
            "deployment-controller ReplicaSet refused once the Deployment is resumed",
        ),
        (deployment(json!({"replicas": 0})), "", "deployment-controller ReplicaSet refused"),
        (
            deployment(json!({"replicas": 0})),
            WRITER,
            "deployment-controller ReplicaSet, replicaset-controller Pod once it is scaled up",
        ),
    ] {
        assert_eq!(on_hub(workload, user), expected);
    }
}

#[test]
fn a_refused_pod_denies_its_job_unless_expansion_is_off() {
    let folder = Folder::new().objects("a.json", &[job(json!({"suspend": true}))]);
    let run = folder.check(&format!(". {HUB}"));
    let start = "a.json:1: denied Job default/a\n  \
                 the Job is admitted, but job-controller will be refused its Pods once the Job is resumed\n    \
                 managed-pod-gate denies: this Pod lacks the label";
    assert!(run.status == 1 && run.stdout.starts_with(start), "{}", run.stdout);
    assert_eq!(folder.check(&format!(". {HUB} --no-expand")).status, 0);
}

#[test]
fn another_manager_creates_no_pods_here() {
    let jobs =
        ["zoo.test/keeper", "kubernetes.io/job-controller"].map(|by| job(json!({"managedBy": by})));
    let folder = Folder::new().objects("a.json", &jobs);
    assert_eq!(folder.column(&format!(". {HUB}"), "/verdict"), json!(["admitted", "denied"]));
    assert_eq!(
        folder.column(".", "/findings/0/message"),
        json!(["Pods are not checked: the Job is managed by zoo.test/keeper", null])
    );
}

#[test]
fn a_derived_objects_owner_can_be_looked_up() {
    let settings = json!({"manageJobsWithoutQueueName": true, "integrations": {"externalFrameworks": ["CronJob.v1.batch"]}});
    let granted =
        [("batch/v1", "CronJob"), ("v1", "Namespace"), ("kueue.x-k8s.io/v1beta2", "LocalQueue")]
            .map(|(api_version, kind)| json!({"apiVersion": api_version, "kind": kind}));
    let entry = json!({"settings": settings, "allowedToMutate": true, "hostCapabilities": ["*"], "contextAwareResources": granted});
    let generated =
        with(cron_job(json!({})), json!({"metadata": {"name": null, "generateName": "a-"}}));
    let folder = Folder::new()
        .objects("a.json", &[generated])
        .objects("policies.json", &[policies::served("kueue-job-defaults", entry)]);
    // An owner that is not found gets the Job refused, and one with another uid gets it suspended.
    assert_eq!(
        derived(&folder, "a.json --policies policies.json"),
        "cronjob-controller Job, job-controller Pod"
    );
}
