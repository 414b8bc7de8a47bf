//! The routes of Kubewarden's policy-server.

use std::collections::HashMap;
use std::num::NonZero;
use std::sync::Arc;
use std::thread::available_parallelism;
use std::time::{Duration, Instant};

use axum::body::{Body, HttpBody};
use axum::extract::{Path, Request, State};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router};
use cluster::LiveCluster;
use harness::review::{AdmissionRequest, AdmissionReview, Answer, Decision};
use harness::{MAX_CONCURRENT_CALLS, Mode, Policy};
use http_body_util::BodyExt;
use serde_json::{Value, json};
use tokio::time::timeout;
use tracing::{info, warn};

use super::client::Client;
use super::lookups::{CallLookups, Failure};
use super::waiting::{LargeCalls, Seat, WaitingRoom};

/// An UPDATE carries an object of up to 3 MiB twice.
const MAX_BODY_BYTES: usize = 7 << 20;

/// The longest that an API server waits for a webhook.
const REQUEST_TIMEOUT: Duration = Duration::from_secs(30);

/// How long a refused request may go on sending its body.
const LINGER: Duration = Duration::from_secs(10);

/// A policy, and the further names under which a webhook may still call it.
pub struct NamedPolicy {
    pub policy: Policy,
    pub aliases: Vec<String>,
}

struct Served {
    policy: Policy,
    cluster: Option<Arc<LiveCluster>>,
    /// Each policy has its own, so one that hangs holds up only its own requests.
    room: WaitingRoom,
}

type Policies = Arc<HashMap<String, Arc<Served>>>;

#[derive(Clone, Copy)]
enum Route {
    Validate,
    Audit,
}

pub fn readiness() -> Router {
    Router::new().route("/readiness", get(StatusCode::OK))
}

/// How many calls each of so many policies may have under way.
pub fn calls_each(policies: usize) -> usize {
    // A few more than one core needs, since a call may be waiting for a lookup.
    let wanted = available_parallelism().map_or(1, NonZero::get).max(4);
    wanted.min(MAX_CONCURRENT_CALLS / policies.max(1)).max(1)
}

pub fn admission(policies: Vec<NamedPolicy>, cluster: Option<&Arc<LiveCluster>>) -> Router {
    let (calls_each, large_calls) = (calls_each(policies.len()), LargeCalls::default());
    let mut by_name = HashMap::new();
    for NamedPolicy { policy, aliases } in policies {
        let id = policy.id.clone();
        let cluster = cluster.cloned();
        let room = WaitingRoom::new(calls_each, large_calls.clone());
        let served = Arc::new(Served { policy, cluster, room });
        for alias in aliases {
            by_name.entry(alias).or_insert_with(|| served.clone());
        }
        by_name.insert(id, served);
    }
    Router::new()
        .route(
            "/validate/{id}",
            post(|policies, id, request| handle(Route::Validate, policies, id, request)),
        )
        .route(
            "/audit/{id}",
            post(|policies, id, request| handle(Route::Audit, policies, id, request)),
        )
        .with_state(Arc::new(by_name))
        .merge(readiness())
}

struct HttpError(StatusCode, String);

impl IntoResponse for HttpError {
    fn into_response(self) -> Response {
        (self.0, Json(json!({"message": self.1, "status": self.0.as_u16()}))).into_response()
    }
}

fn internal(error: impl std::fmt::Display) -> HttpError {
    HttpError(StatusCode::INTERNAL_SERVER_ERROR, error.to_string())
}

/// Logs a call that is dropped because its connection has broken.
struct Unanswered<'a> {
    policy: Option<&'a str>,
}

impl Drop for Unanswered<'_> {
    fn drop(&mut self) {
        if let Some(policy) = self.policy {
            warn!(policy, "no verdict: the client has gone");
        }
    }
}

async fn handle(
    route: Route,
    State(policies): State<Policies>,
    Path(id): Path<String>,
    request: Request,
) -> Result<Json<Value>, HttpError> {
    let mut unanswered = Unanswered { policy: Some(&id) };
    let answer = call(route, &policies, &id, request).await;
    unanswered.policy = None;
    if let Err(HttpError(status, message)) = &answer {
        warn!(policy = id, status = status.as_u16(), "no verdict: {message}");
    }
    answer.map(Json)
}

async fn call(
    route: Route,
    policies: &Policies,
    id: &str,
    request: Request,
) -> Result<Value, HttpError> {
    let arrived = Instant::now();
    let (head, body) = request.into_parts();
    let Some(served) = policies.get(id).cloned() else {
        return Err(refuse(body, StatusCode::NOT_FOUND, format!("unknown policy: {id}")));
    };
    let client =
        head.extensions.get::<Client>().ok_or_else(|| internal("the call has no connection"))?;
    let Some(mut seat) = served.room.enter() else { return Err(refuse_as_busy(body)) };
    let answer = async {
        let body = read(body, &mut seat).await?;
        let gone = || {
            HttpError(StatusCode::SERVICE_UNAVAILABLE, "the client has stopped sending".to_owned())
        };
        let turn = served.room.turn(&seat, client).await.ok_or_else(gone)?;
        let call = move || {
            let _held_until_the_call_ends = (seat, turn);
            served.answer(route, body, arrived)
        };
        tokio::task::spawn_blocking(call).await.map_err(internal)?
    };
    let patience = head.uri.query().and_then(patience_in).unwrap_or(REQUEST_TIMEOUT);
    let too_slow =
        |_| HttpError(StatusCode::REQUEST_TIMEOUT, "the request took too long".to_owned());
    timeout(patience.min(REQUEST_TIMEOUT), answer).await.map_err(too_slow)?
}

/// An API server says how long it will wait, as `timeout=10s`.
fn patience_in(query: &str) -> Option<Duration> {
    let seconds =
        query.split('&').find_map(|pair| pair.strip_prefix("timeout="))?.strip_suffix('s')?;
    seconds.parse().ok().filter(|seconds| *seconds > 0).map(Duration::from_secs)
}

fn refuse_as_busy(unread: Body) -> HttpError {
    refuse(
        unread,
        StatusCode::SERVICE_UNAVAILABLE,
        "too many calls wait for this policy".to_owned(),
    )
}

/// Answers at once, and drops the rest of the body as it comes. Closing on a client that is still
/// sending would reset the connection, and it would never see the answer.
fn refuse(mut unread: Body, status: StatusCode, message: String) -> HttpError {
    tokio::spawn(timeout(LINGER, async move { while let Some(Ok(_)) = unread.frame().await {} }));
    HttpError(status, message)
}

async fn read(mut body: Body, seat: &mut Seat) -> Result<Vec<u8>, HttpError> {
    let too_large = |unread| {
        let message = format!("the body is over {} MiB", MAX_BODY_BYTES >> 20);
        refuse(unread, StatusCode::PAYLOAD_TOO_LARGE, message)
    };
    if body.size_hint().lower() > MAX_BODY_BYTES as u64 {
        return Err(too_large(body));
    }
    let mut bytes = Vec::new();
    while let Some(frame) = body.frame().await {
        let ended = |_| HttpError(StatusCode::BAD_REQUEST, "the body ended early".to_owned());
        let Ok(data) = frame.map_err(ended)?.into_data() else { continue };
        if bytes.len() + data.len() > MAX_BODY_BYTES {
            return Err(too_large(body));
        }
        if seat.hold(data.len()).is_none() {
            return Err(refuse_as_busy(body));
        }
        bytes.extend_from_slice(&data);
    }
    Ok(bytes)
}

impl Served {
    fn answer(&self, route: Route, body: Vec<u8>, arrived: Instant) -> Result<Value, HttpError> {
        let AdmissionReview { request } = serde_json::from_slice(&body).map_err(not_a_review)?;
        drop(body);
        let lookups = Arc::new(CallLookups::new(self.cluster.clone(), arrived));
        let answer = self.policy.evaluate(&request, lookups.clone()).map_err(internal)?;
        if let Some(Failure { kind, cause }) = lookups.failure() {
            let (namespace, name) = (&request.namespace, &request.name);
            warn!(policy = self.policy.id, kind, namespace, name, "a lookup failed: {cause}");
        }
        let answer = match (route, self.policy.config.mode) {
            (Route::Audit, _) => answer,
            (Route::Validate, Mode::Monitor) => self.policy.enforce(self.logged(&request, answer)),
            (Route::Validate, Mode::Protect) => self.logged(&request, self.policy.enforce(answer)),
        };
        answer.to_review(&request.uid).map_err(internal)
    }

    /// Says which object it was and nothing of what it holds, so a denial's message stays out too.
    fn logged(&self, request: &AdmissionRequest, answer: Answer) -> Answer {
        let (outcome, code) = match (&answer.decision, self.policy.config.mode) {
            (Decision::Deny(denial), Mode::Protect) => ("denied", denial.code),
            (Decision::Deny(denial), Mode::Monitor) => ("would deny", denial.code),
            (Decision::Patch(_), Mode::Monitor) => ("would mutate", None),
            (Decision::Patch(_), Mode::Protect) | (Decision::Allow, _) => return answer,
        };
        info!(
            policy = self.policy.id,
            code,
            operation = request.operation.as_str(),
            kind = request.kind.kind,
            namespace = request.namespace,
            name = request.name,
            user = request.user_info.username,
            "{outcome}"
        );
        answer
    }
}

/// serde quotes a value of the wrong type, so only its word on a missing field is passed on.
fn not_a_review(error: serde_json::Error) -> HttpError {
    let cause = match error.to_string() {
        cause if !error.is_data() || cause.starts_with("missing field") => cause,
        _ => format!("an unexpected value at line {} column {}", error.line(), error.column()),
    };
    HttpError(StatusCode::BAD_REQUEST, format!("the body is not an AdmissionReview: {cause}"))
}
