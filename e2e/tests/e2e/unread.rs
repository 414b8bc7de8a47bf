//! What `check --cluster` and `scan` cannot read comes out as no denial, no alarm and no pass.

use std::collections::{BTreeSet, HashSet};
use std::sync::mpsc;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use batchwarden_e2e::jobs::{JobKind, Pods, in_queue};
use batchwarden_e2e::objects::{self, cluster_admins, text, with};
use batchwarden_e2e::queues::{self, GPU};
use batchwarden_e2e::{ControlPlane, Controllers, Options, eventually, kueue};
use serde_json::{Value, json};

use crate::faulty_proxy::{self, Fault};
use crate::reader::{Reader, Run};

fn job(name: &str, gpus: i64) -> Result<Value> {
    let pods = Pods::with_limits(json!({GPU: gpus, "rdma/ib": 1}));
    let job = JobKind::named("Job").context("Job")?.build("team", name, &pods, &[]).job;
    Ok(with(&in_queue(&job, "gpu"), json!({"spec": {"suspend": true}})))
}

/// That the job `fits` does depends on the Namespace's labels, on a lender and on Kueue's configuration.
fn start(controllers: Controllers) -> Result<ControlPlane> {
    let plane = ControlPlane::start(Options {
        crds: &["kueue.x-k8s.io"],
        controllers,
        ..Options::default()
    })?;
    queues::create(&plane, "team", "gpu", 4)?;
    let by_label = json!({"matchLabels": {"queued": "true"}});
    let in_cohort = json!({"spec": {"cohortName": "all", "namespaceSelector": by_label}});
    let queue = queues::cluster_queue("gpu", 4);
    plane.admin.patch(&queue, in_cohort.clone())?.ok()?;
    plane
        .admin
        .create(&with(&with(&queue, in_cohort), json!({"metadata": {"name": "lender"}})))?
        .ok()?;
    let namespace = json!({"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": "team"}});
    plane.admin.patch(&namespace, json!({"metadata": {"labels": {"queued": "true"}}}))?.ok()?;
    let configuration = json!({"resources": {"excludeResourcePrefixes": ["rdma/"]}, "managedJobsNamespaceSelector": by_label});
    kueue::describe(&plane, "kueue-system", configuration)?;
    for job in [job("fits", 8)?, job("large", 9)?] {
        plane.admin.create(&job)?.ok()?;
    }
    Ok(plane)
}

fn check(reader: &Reader<'_>) -> Result<Run> {
    reader.check(&[job("new-fits", 8)?, job("new-large", 9)?, job("fits", 8)?], "--strict -o json")
}

fn scan(reader: &Reader<'_>) -> Result<Run> {
    reader.run("scan -n team --strict -o json")
}

/// Each denial, warning and answer about fit.
fn claims(run: &Run) -> BTreeSet<String> {
    let report: Value = serde_json::from_str(&run.stdout).unwrap_or_default();
    let mut claims = BTreeSet::new();
    for result in report["results"].as_array().into_iter().flatten() {
        let findings = result["findings"].as_array().into_iter().flatten();
        let messages = findings.filter_map(|finding| finding["message"].as_str());
        let answer = result["fit"]["answer"].as_str().filter(|answer| *answer != "notJudged");
        let denial = (result["verdict"] == "denied").then_some("denied");
        let said = messages.chain(answer).chain(denial);
        claims.extend(said.map(|claim| format!("{}: {claim}", text(result, "/name"))));
    }
    claims
}

fn through(
    plane: &ControlPlane,
    mood: impl FnMut(&str) -> Option<Fault> + Send + 'static,
) -> Result<Reader<'_>> {
    Ok(Reader::with(plane, faulty_proxy::start(plane, mood)?))
}

#[test]
fn whichever_read_fails_nothing_new_is_claimed_and_nothing_is_lost_in_silence() -> Result<()> {
    let plane = start(Controllers::Off)?;
    for command in [check, scan] {
        let (sender, asked) = mpsc::channel();
        let healthy =
            command(&through(&plane, move |path| sender.send(path.to_owned()).ok().and(None))?)?;
        let sound = claims(&healthy);
        ensure!(healthy.status == 1 && sound.contains("fits: fits"), "{healthy:?}");
        ensure!(sound.iter().any(|claim| claim.ends_with("large: neverStarts")), "{sound:?}");

        // A kind fails as a whole, so that no other way to an object is left.
        let kind_of = |path: &str| Some(path.split('?').next()?.replace("namespaces/team/", ""));
        let kinds: BTreeSet<_> = asked.try_iter().filter_map(|path| kind_of(&path)).collect();
        ensure!(kinds.len() > 15, "{kinds:?}");
        for kind in kinds {
            let (failing, is_list) = (kind.clone(), kind.ends_with('s') && kind != "/apis");
            let run = command(&through(&plane, move |path| {
                let asked = kind_of(path)?;
                (asked == failing || (is_list && asked.starts_with(&failing)))
                    .then_some(Fault::Status(403))
            })?)?;
            let claims = claims(&run);
            ensure!(claims.is_subset(&sound), "{kind}: {:?}", claims.difference(&sound));
            ensure!(run.status == 2 || (run.status == 1 && claims == sound), "{kind}: {run:?}");
        }
    }
    Ok(())
}

#[test]
fn a_passing_fault_or_a_slow_answer_changes_nothing() -> Result<()> {
    let plane = start(Controllers::Off)?;
    let faults = [
        Fault::Status(500),
        Fault::HangUp,
        Fault::Status(429),
        Fault::CutShort,
        Fault::Status(503),
    ];
    for command in [check, scan] {
        let sound = claims(&command(&through(&plane, |_| None)?)?);
        let mut seen = HashSet::new();
        let run = command(&through(&plane, move |path| {
            seen.insert(path.to_owned()).then(|| faults[seen.len() % faults.len()])
        })?)?;
        assert_eq!((run.status, claims(&run)), (1, sound), "{}", run.stderr);
    }

    // An owner is read while a policy's call is under way.
    let owner = plane.admin.get(&job("fits", 8)?)?.ok()?;
    let reference = json!({"apiVersion": "batch/v1", "kind": "Job", "name": "fits", "uid": owner["metadata"]["uid"], "controller": true});
    let child =
        with(&objects::job("team", "child"), json!({"metadata": {"ownerReferences": [reference]}}));
    let slow =
        |path: &str| path.contains("/jobs/fits").then_some(Fault::Delay(Duration::from_secs(3)));
    let run = through(&plane, slow)?.check(&[child], "--strict")?;
    assert_eq!(
        (run.status, &*run.stderr),
        (0, "warning: waiting up to 30 s for the API server: it does not answer\n"),
        "{}",
        run.stdout
    );
    Ok(())
}

#[test]
fn a_server_that_stalls_or_stays_busy_ends_the_run_with_one_error() -> Result<()> {
    let plane = start(Controllers::Off)?;
    for (fault, state) in [
        (Fault::Stall, "it does not answer"),
        (Fault::Status(429), "the API server answered 429: not now"),
    ] {
        let reader = through(&plane, move |path| path.contains("/jobs").then_some(fault))?;
        let run = reader.run("scan -A --timeout 3")?;
        let lines: Vec<_> = run.stderr.lines().collect();
        let error = format!(
            "error: batch/v1/jobs: not scanned: gave up after the --timeout of 3 s: {state}"
        );
        assert_eq!(lines[0], format!("warning: waiting up to 3 s for the API server: {state}"));
        assert!(run.status == 2 && lines.len() == 2 && lines[1].starts_with(&error), "{run:?}");
    }
    Ok(())
}

#[test]
fn a_list_goes_on_after_an_expired_page() -> Result<()> {
    let plane = start(Controllers::Off)?;
    for number in 0..501 {
        plane.admin.create(&objects::job("team", &format!("job-{number}")))?.ok()?;
    }
    let mut has_expired = false;
    let reader = through(&plane, move |path| {
        (path.contains("continue=") && !std::mem::replace(&mut has_expired, true))
            .then_some(Fault::Status(410))
    })?;
    let run = reader.run("scan -n team")?;
    assert!(run.stdout.ends_with("504 objects scanned: 0 would be denied; 1 warning\n"), "{run:?}");
    Ok(())
}

#[test]
fn a_user_who_may_read_only_her_namespace_gets_no_verdict() -> Result<()> {
    // The controllers fill the role `edit`.
    let plane = start(Options::default().controllers)?;
    // What Kueue's batch-user role gives of these kinds.
    let rules = json!([
        {"apiGroups": ["kueue.x-k8s.io"], "resources": ["localqueues", "workloads"], "verbs": ["get", "list", "watch"]},
        {"apiGroups": ["batch"], "resources": ["jobs"], "verbs": ["create", "delete", "get", "list", "patch", "update", "watch"]},
    ]);
    let api_version = "rbac.authorization.k8s.io/v1";
    let role = json!({"apiVersion": api_version, "kind": "ClusterRole", "metadata": {"name": "batch-user"}, "rules": rules});
    plane.admin.create(&role)?.ok()?;
    for role in ["edit", "batch-user"] {
        let binding = json!({"kind": "RoleBinding", "metadata": {"namespace": "team"}, "roleRef": {"name": role}});
        plane.admin.create(&with(&cluster_admins("User", "tenant"), binding))?.ok()?;
    }
    eventually("her rights", || {
        plane.admin.as_user("tenant", &[]).list("v1", "Pod", Some("team"))
    })?;

    let reader = Reader::with(&plane, plane.kubeconfig_as("tenant", &[])?);
    for run in [check(&reader)?, scan(&reader)?] {
        assert_eq!((run.status, claims(&run)), (2, BTreeSet::new()), "{}", run.stderr);
        assert_eq!(run.stderr.matches("error: ").count(), 1, "{}", run.stderr);
    }
    let text = reader.check(&[job("new-fits", 8)?], "")?.stdout;
    let end = "1 queued job: 0 fit, 0 will never start, 1 not judged\n1 object: 0 admitted, 0 denied, 1 unknown; ";
    assert!(text.contains(end), "{text}");
    Ok(())
}
