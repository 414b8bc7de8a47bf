//! The HTTP server behind `serve`: listeners, connections and the graceful stop.

mod certificate;
mod routes;
mod waiting;

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use axum::{Extension, Router};
use harness::Policy;
use harness::lookup::Cluster;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::server::graceful::{GracefulShutdown, Watcher};
use hyper_util::service::TowerToHyperService;
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::TcpListener;
use tokio::runtime::{Builder, Runtime};
use tokio::signal::unix::{SignalKind, signal};
use tokio::time::{sleep, timeout};
use tokio_rustls::TlsAcceptor;
use tracing::{info, warn};

pub use certificate::Certificate;
use waiting::Client;

const HANDSHAKE_TIMEOUT: Duration = Duration::from_secs(10);

/// Longer than the API server keeps an idle connection (90 s), or it could send on one that we are closing.
const HEADER_TIMEOUT: Duration = Duration::from_secs(120);

/// How long requests in flight may take after SIGTERM. Kubernetes kills a Pod after 30 s.
const DRAIN_TIMEOUT: Duration = Duration::from_secs(20);

/// What a connection keeps between requests, and so the most that headers may take. hyper's own
/// limit leaves each with a buffer as large as its largest body.
const READ_BUFFER_BYTES: usize = 16 << 10;

/// Has a thread for every call that may be under way, and a few for resolving the API server's name.
/// Without a limit, tokio starts hundreds on a busy machine.
pub fn tokio_runtime(policies: &[Policy]) -> Result<Runtime> {
    let threads = policies.len() * routes::calls_each(policies.len()) + 4;
    Ok(Builder::new_multi_thread().enable_all().max_blocking_threads(threads).build()?)
}

pub async fn run(
    policies: Vec<Policy>,
    cluster: Arc<dyn Cluster>,
    address: SocketAddr,
    readiness_address: SocketAddr,
    certificate: Option<Certificate>,
) -> Result<()> {
    let (mut terminate, mut interrupt) =
        (signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?);
    let bind = async |address| {
        TcpListener::bind(address).await.with_context(|| format!("cannot listen on {address}"))
    };
    let (listener, readiness) = (bind(address).await?, bind(readiness_address).await?);
    let tls = certificate.map(Certificate::into_acceptor).transpose()?;

    info!("policies: {}", policies.iter().map(|policy| &*policy.id).collect::<Vec<_>>().join(", "));
    info!("readiness on http://{}", readiness.local_addr()?);
    info!(
        "listening on {}://{}",
        if tls.is_some() { "https" } else { "http" },
        listener.local_addr()?
    );

    let connections = GracefulShutdown::new();
    tokio::select! {
        () = accept(listener, tls, routes::admission(policies, cluster), &connections) => {}
        () = accept(readiness, None, routes::readiness(), &connections) => {}
        _ = terminate.recv() => {}
        _ = interrupt.recv() => {}
    }
    info!("stopping: finishing the requests in flight");
    if timeout(DRAIN_TIMEOUT, connections.shutdown()).await.is_err() {
        warn!("stopping with connections still open");
    }
    Ok(())
}

async fn accept(
    listener: TcpListener,
    tls: Option<TlsAcceptor>,
    routes: Router,
    connections: &GracefulShutdown,
) {
    loop {
        let accepted = listener.accept().await.and_then(|(stream, _)| {
            stream.set_nodelay(true)?;
            Ok((Client::of(&stream)?, stream))
        });
        let (client, stream) = match accepted {
            Ok(accepted) => accepted,
            Err(error) => {
                // Usually out of file descriptors, which closing connections give back.
                warn!("cannot accept a connection: {error}");
                sleep(Duration::from_millis(100)).await;
                continue;
            }
        };
        let (tls, routes, watcher) =
            (tls.clone(), routes.clone().layer(Extension(client)), connections.watcher());
        tokio::spawn(async move {
            let Some(tls) = tls else { return converse(stream, routes, watcher).await };
            if let Ok(Ok(stream)) = timeout(HANDSHAKE_TIMEOUT, tls.accept(stream)).await {
                converse(stream, routes, watcher).await;
            }
        });
    }
}

async fn converse(
    stream: impl AsyncRead + AsyncWrite + Unpin + Send + 'static,
    routes: Router,
    watcher: Watcher,
) {
    let connection = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(HEADER_TIMEOUT)
        .max_buf_size(READ_BUFFER_BYTES)
        .half_close(true)
        .serve_connection(TokioIo::new(stream), TowerToHyperService::new(routes));
    // A client that went away is its own affair.
    watcher.watch(connection).await.ok();
}
