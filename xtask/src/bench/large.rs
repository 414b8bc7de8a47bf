//! The memory of `serve` while clients send Jobs of 3 MB, the most that an API server takes, and afterwards.

use std::fs;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use harness::builtin;
use hyper::body::Bytes;
use serde_json::{Value, json};
use tokio::task::JoinSet;

use super::client::Connection;
use super::meter::GUARD_REVIEWS;
use super::process::resident;
use super::table::{grouped, megabytes};

const VARIABLES: usize = 95_000;
const LOAD: Duration = Duration::from_secs(15);
const REST: Duration = Duration::from_secs(2);
const MAX_RESIDENT_BYTES: u64 = 400_000_000;

/// Each changes the Job, which takes the most memory.
const MUTATORS: [&str; 2] = ["job-label-mutation", "kueue-job-defaults"];

pub async fn measure(port: u16, pid: u32) -> Result<()> {
    let (review, all): (_, Vec<_>) =
        (review()?, builtin::ALL.iter().map(|module| module.id).collect());
    println!("\n| Clients | Policies | Answers | Refused as busy | Before | Peak | After |");
    println!("|--:|---|--:|--:|--:|--:|--:|");
    for (clients, name, policies) in
        [(8, "Two mutators", &MUTATORS[..]), (48, "Two mutators", &MUTATORS), (48, "All", &all)]
    {
        // This sets the peak back to the present size.
        fs::write(format!("/proc/{pid}/clear_refs"), "5")?;
        let before = resident(pid)?.now;
        let mut tasks = JoinSet::new();
        for client in 0..clients {
            let policies = policies.iter().copied().cycle().skip(client).take(policies.len());
            tasks.spawn(keep_asking(port, policies.collect(), review.clone()));
        }
        let (mut answers, mut refusals) = (0, 0);
        for tally in tasks.join_all().await {
            let tally = tally?;
            answers += tally.answers;
            refusals += tally.refusals;
        }
        tokio::time::sleep(REST).await;
        let after = resident(pid)?;
        let counts = [answers, refusals].map(grouped).join(" | ");
        let sizes = [before, after.peak, after.now].map(megabytes).join(" | ");
        println!("| {clients} | {name} | {counts} | {sizes} |");
        ensure!(
            after.peak <= MAX_RESIDENT_BYTES,
            "serve took more than {}",
            megabytes(MAX_RESIDENT_BYTES)
        );
    }
    Ok(())
}

#[derive(Default)]
struct Tally {
    answers: u64,
    refusals: u64,
}

async fn keep_asking(port: u16, policies: Vec<&'static str>, review: Bytes) -> Result<Tally> {
    let (end, mut tally) = (Instant::now() + LOAD, Tally::default());
    for policy in policies.iter().cycle().take_while(|_| Instant::now() < end) {
        match Connection::open(port).await?.validate_unless_busy(policy, review.clone()).await? {
            Some(answer) => {
                let is_patched = answer.pointer("/response/patch").is_some();
                ensure!(
                    is_patched == MUTATORS.contains(policy),
                    "{policy}: a wrong answer: {answer}"
                );
                tally.answers += 1;
            }
            None => tally.refusals += 1,
        }
    }
    Ok(tally)
}

/// A trusted writer's new Job, queued and not suspended. With its own `managedBy`, no mutator needs a lookup.
fn review() -> Result<Bytes> {
    let [small, _] = &GUARD_REVIEWS;
    let env: Value = (0..VARIABLES)
        .map(|number| json!({"name": format!("V{number}"), "value": "abc"}))
        .collect();
    let job = json!({
        "metadata": {"labels": {"fleet.azure.com/reconcile": null, "kueue.x-k8s.io/queue-name": "gpu"}},
        "spec": {"managedBy": "example.com/controller", "template": {"spec": {"containers": [{"name": "main", "env": env}]}}},
    });
    let writer = json!({"username": "aksService", "groups": ["system:masters"]});
    let mut review: Value = serde_json::from_str(&small.body()?)?;
    json_patch::merge(&mut review, &json!({"request": {"object": job, "userInfo": writer}}));
    Ok(review.to_string().into())
}
