//! Our modules beside Kueue's own webhooks: the same requests, over TLS, on one control plane.

use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use batchwarden_e2e::jobs::{JobKind, Pods, in_queue};
use batchwarden_e2e::kueue::{self, Kueue};
use batchwarden_e2e::queues::{self, GPU};
use batchwarden_e2e::tls_client::Connection;
use batchwarden_e2e::webhook_call::review;
use batchwarden_e2e::{Controllers, Options, Server};
use harness::review::GroupVersionKind;
use serde_json::{Value, json};

const ROUNDS: usize = 50;
const REQUESTS_PER_ROUND: usize = 20;

#[tokio::main(flavor = "current_thread")]
async fn medians(
    ca_file: &std::path::Path,
    urls: &[String],
    body: &Value,
) -> Result<Vec<Duration>> {
    let mut series = Vec::new();
    for url in urls {
        series.push((Connection::open(url, ca_file)?, Vec::new()));
    }
    let body = body.to_string();
    // The webhooks take turns, so that noise falls on them alike.
    for _ in 0..ROUNDS {
        for (connection, samples) in &mut series {
            for _ in 0..REQUESTS_PER_ROUND {
                let start = Instant::now();
                let answer = connection.post(&body).await?;
                samples.push(start.elapsed());
                let answer: Value = serde_json::from_slice(&answer)?;
                let is_plain = answer.pointer("/response/allowed") == Some(&Value::Bool(true))
                    && answer.pointer("/response/warnings").is_none();
                ensure!(is_plain, "a wrong answer: {answer}");
            }
        }
    }
    let median = |(_, mut samples): (_, Vec<Duration>)| {
        samples.sort();
        samples.get(samples.len() / 2).copied().unwrap_or_default()
    };
    Ok(series.into_iter().map(median).collect())
}

fn milliseconds(time: &Duration) -> String {
    format!("{:.2} ms", time.as_secs_f64() * 1e3)
}

fn main() -> Result<()> {
    let plane =
        kueue::control_plane(Options { controllers: Controllers::Off, ..Options::default() })?;
    queues::create(&plane, "team", "gpu", 8)?;
    let kueue = Kueue::start(&plane, json!({}))?;
    let server = Server::unregistered(&plane, &[], &json!({}))?;
    let pods = Pods::with_limits(json!({"cpu": "2", "memory": "4Gi", GPU: "1"}));
    let build = |kind| {
        JobKind::named(kind)
            .map(|kind| kind.build("team", "train", &pods, std::slice::from_ref(&pods)).job)
    };
    // The API server's own defaults are most of a small request.
    let stored = |kind| plane.admin.dry_run().create(&build(kind).unwrap_or_default())?.ok();
    let (job, job_set) = (stored("Job")?, stored("JobSet")?);

    println!("| Request | Module | batchwarden | Kueue |\n|---|---|--:|--:|");
    for (title, object) in [
        ("A queued Job", in_queue(&job, "gpu")),
        ("A Job without a queue", job),
        ("A queued JobSet", in_queue(&job_set, "gpu")),
    ] {
        let kind = GroupVersionKind::of(&object).unwrap_or_else(|| GroupVersionKind::new("", ""));
        for (module, role) in
            [("kueue-job-defaults", "mutate"), ("kueue-job-validation", "validate")]
        {
            let urls =
                [format!("{}/validate/{module}", server.url), kueue.webhook_url(role, &kind)];
            let times = medians(&plane.file("ca.crt"), &urls, &review(&object, None)?)?;
            let times: Vec<_> = times.iter().map(milliseconds).collect();
            println!("| {title} | `{module}` | {} |", times.join(" | "));
        }
    }
    Ok(())
}
