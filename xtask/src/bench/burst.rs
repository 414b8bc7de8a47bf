//! How soon a server answers again after a burst of large calls whose clients gave up.

use std::time::{Duration, Instant};

use anyhow::Result;
use hyper::body::Bytes;
use serde_json::{Value, json};
use tokio::task::JoinSet;

use super::client::Connection;
use super::meter::{GUARD, GUARD_REVIEWS};

pub const CALLS: usize = 400;
const VARIABLES: usize = 15_000;
const PATIENCE: Duration = Duration::from_millis(500);

/// From the end of the burst to the answer of a small call.
pub async fn recovery(port: u16) -> Result<Duration> {
    let [small, _] = &GUARD_REVIEWS;
    let large = Bytes::from(grown(serde_json::from_str(&small.body()?)?).to_string());
    let mut clients = JoinSet::new();
    for _ in 0..CALLS {
        let (mut connection, large) = (Connection::open(port).await?, large.clone());
        clients.spawn(async move {
            tokio::time::timeout(PATIENCE, connection.validate(GUARD, large)).await.ok();
        });
    }
    clients.join_all().await;
    let start = Instant::now();
    while Connection::open(port).await?.validate(GUARD, small.body()?.into()).await.is_err() {
        anyhow::ensure!(start.elapsed() < Duration::from_secs(120), "the server does not recover");
    }
    Ok(start.elapsed())
}

/// An update of a managed Job, of about 1 MB, in which the guard compares every variable.
fn grown(mut review: Value) -> Value {
    let job = |value: &str| {
        let env: Value = (0..VARIABLES)
            .map(|number| json!({"name": format!("V{number}"), "value": value}))
            .collect();
        let mut job = review.pointer("/request/object").cloned().unwrap_or_default();
        json_patch::merge(
            &mut job,
            &json!({"spec": {"template": {"spec": {"containers": [{"env": env}]}}}}),
        );
        job
    };
    let update =
        json!({"request": {"operation": "UPDATE", "oldObject": job("a"), "object": job("b")}});
    json_patch::merge(&mut review, &update);
    review
}
