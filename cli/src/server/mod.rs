//! The HTTP server behind `serve`: listeners, connections and the graceful stop.

mod client;
mod log;
mod lookups;
mod routes;
pub mod system;
mod tls;
mod waiting;

use std::io::ErrorKind;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use axum::{Extension, Router};
use cluster::LiveCluster;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::server::graceful::{GracefulShutdown, Watcher};
use hyper_util::service::TowerToHyperService;
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::{TcpListener, TcpSocket};
use tokio::runtime::{Builder, Runtime};
use tokio::signal::unix::{SignalKind, signal};
use tokio::sync::Semaphore;
use tokio::time::{sleep, timeout};
use tracing::{info, warn};

use client::Client;
pub use log::Log;
pub use routes::NamedPolicy;
pub use tls::{Tls, TlsFiles};

const HANDSHAKE_TIMEOUT: Duration = Duration::from_secs(10);

/// Longer than the API server keeps an idle connection (90 s), or it could send on one that we are closing.
const HEADER_TIMEOUT: Duration = Duration::from_secs(120);

/// How long requests in flight may take after SIGTERM. Kubernetes kills a Pod after 30 s.
const DRAIN_TIMEOUT: Duration = Duration::from_secs(20);

/// What a connection keeps between requests, and so the most that headers may take. hyper's own
/// limit leaves each with a buffer as large as its largest body.
const READ_BUFFER_BYTES: usize = 16 << 10;

/// The clients that the kernel keeps waiting until they are accepted.
const BACKLOG: u32 = 4096;

const READINESS_CONNECTIONS: usize = 16;

/// For watches, the certificate's files and the runtime's own needs.
const SPARE_DESCRIPTORS: usize = 48;

fn calls_at_once(policies: &[NamedPolicy]) -> usize {
    policies.len() * routes::calls_each(policies.len())
}

/// Has a thread for every call that may be under way, and a few for resolving the API server's name.
/// Without a limit, tokio starts hundreds on a busy machine.
pub fn tokio_runtime(policies: &[NamedPolicy]) -> Result<Runtime> {
    let threads = calls_at_once(policies) + 4;
    Ok(Builder::new_multi_thread().enable_all().max_blocking_threads(threads).build()?)
}

/// As many as leave each call a descriptor for its lookup.
fn max_connections(policies: &[NamedPolicy]) -> usize {
    let reserved = calls_at_once(policies) + READINESS_CONNECTIONS + SPARE_DESCRIPTORS;
    system::raise_descriptor_limit().saturating_sub(reserved).clamp(1, Semaphore::MAX_PERMITS)
}

pub async fn run(
    policies: Vec<NamedPolicy>,
    cluster: Option<Arc<LiveCluster>>,
    address: SocketAddr,
    readiness_address: SocketAddr,
    tls: Option<Tls>,
) -> Result<()> {
    let (mut terminate, mut interrupt) =
        (signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?);
    let ids: Vec<_> = policies.iter().map(|named| named.policy.id.clone()).collect();
    let admission = Port {
        listener: listen(address)?,
        tls: tls.map(Arc::new),
        max_connections: max_connections(&policies),
        routes: routes::admission(policies, cluster.as_ref()),
    };
    let readiness = Port {
        listener: listen(readiness_address)?,
        tls: None,
        max_connections: READINESS_CONNECTIONS,
        routes: routes::readiness(),
    };

    info!("policies: {}", ids.join(", "));
    info!("readiness on http://{}", readiness.listener.local_addr()?);
    let scheme = if admission.tls.is_some() { "https" } else { "http" };
    info!("listening on {scheme}://{}", admission.listener.local_addr()?);

    let connections = GracefulShutdown::new();
    tokio::select! {
        () = admission.accept(&connections) => {}
        () = readiness.accept(&connections) => {}
        _ = terminate.recv() => {}
        _ = interrupt.recv() => {}
    }
    info!("stopping: finishing the requests in flight");
    if timeout(DRAIN_TIMEOUT, connections.shutdown()).await.is_err() {
        warn!("stopping with connections still open");
    }
    Ok(())
}

fn listen(address: SocketAddr) -> Result<TcpListener> {
    let listen = || {
        let socket = if address.is_ipv4() { TcpSocket::new_v4()? } else { TcpSocket::new_v6()? };
        socket.set_reuseaddr(true)?;
        socket.bind(address)?;
        socket.listen(BACKLOG)
    };
    listen().with_context(|| format!("cannot listen on {address}"))
}

struct Port {
    listener: TcpListener,
    tls: Option<Arc<Tls>>,
    routes: Router,
    max_connections: usize,
}

impl Port {
    async fn accept(self, connections: &GracefulShutdown) {
        let places = Arc::new(Semaphore::new(self.max_connections));
        loop {
            if places.available_permits() == 0 {
                warn!("{} connections are open, so further clients wait", self.max_connections);
            }
            let Ok(place) = places.clone().acquire_owned().await else { return };
            let (stream, peer) = match self.listener.accept().await {
                Ok(accepted) => accepted,
                Err(error) => {
                    warn!("cannot accept a connection: {error}");
                    sleep(Duration::from_millis(100)).await;
                    continue;
                }
            };
            stream.set_nodelay(true).ok();
            let client = Client::new(stream);
            let routes = self.routes.clone().layer(Extension(client.clone()));
            let (tls, watcher) = (self.tls.clone(), connections.watcher());
            tokio::spawn(async move {
                let _held_until_it_closes = place;
                let Some(tls) = tls else { return converse(client, routes, watcher).await };
                match timeout(HANDSHAKE_TIMEOUT, tls.acceptor().accept(client)).await {
                    Ok(Ok(stream)) => converse(stream, routes, watcher).await,
                    // A probe of the port only connects and hangs up.
                    Ok(Err(error)) if error.kind() == ErrorKind::UnexpectedEof => {}
                    Ok(Err(error)) => warn!("the TLS handshake with {peer} failed: {error}"),
                    Err(_) => warn!("the TLS handshake with {peer} took too long"),
                }
            });
        }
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
