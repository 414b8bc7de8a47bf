use std::net::{IpAddr, SocketAddr};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;
use cluster::LiveCluster;
use harness::Runtime;
use harness::lookup::{Cluster, Offline};
use tracing::info;

use crate::policy_set::{PolicyArgs, Pull, Purpose};
use crate::server::{self, Certificate};
use crate::status::Status;

/// Answer AdmissionReviews on the routes of Kubewarden's policy-server
#[derive(clap::Args)]
#[command(after_help = "Examples:
  batchwarden serve
  batchwarden serve --policies policies.yml --cert-file tls.crt --key-file tls.key --kubeconfig ~/.kube/config")]
pub struct Args {
    /// The address of both ports
    #[arg(long, default_value = "127.0.0.1")]
    addr: IpAddr,
    /// For /validate/{id} and /audit/{id}. 0 picks a free port, and logs it
    #[arg(long, default_value_t = 3000)]
    port: u16,
    /// For /readiness, in plain HTTP
    #[arg(long, default_value_t = 8081, value_name = "PORT")]
    readiness_probe_port: u16,
    /// The certificate chain in PEM, read again when it changes. Without it, plain HTTP
    #[arg(long, requires = "key_file", value_name = "FILE")]
    cert_file: Option<PathBuf>,
    /// Its private key, in PEM
    #[arg(long, requires = "cert_file", value_name = "FILE")]
    key_file: Option<PathBuf>,
    /// The cluster that answers lookups. Inside a Pod, the default is the Pod's own; elsewhere, none
    #[arg(long, value_name = "FILE")]
    kubeconfig: Option<PathBuf>,
    #[command(flatten)]
    policies: PolicyArgs,
}

pub fn run(args: Args) -> Result<Status> {
    // Reporting a failed write to standard error would itself fail, and panic in the middle of a request.
    let log = tracing_subscriber::fmt().log_internal_errors(false);
    log.with_writer(std::io::stderr).with_target(false).init();
    let certificate = args
        .cert_file
        .zip(args.key_file)
        .map(|(chain, key)| Certificate::load(chain, key))
        .transpose()?;
    let runtime = Runtime::new()?;
    let specs = args.policies.load(Purpose::Admit, Pull::Always)?;
    // wasmtime keeps the working memory of every thread that has compiled, about 20 MB each.
    let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build()?;
    let start_all = || specs.into_iter().map(|spec| spec.start(&runtime)).collect();
    let policies: Vec<_> = one_thread.install::<_, Result<_>>(start_all)?;
    drop(one_thread);

    let tokio = server::tokio_runtime(&policies)?;
    let served = tokio.block_on(async {
        let cluster = cluster_for_lookups(args.kubeconfig.as_deref()).await?;
        let [main, readiness] =
            [args.port, args.readiness_probe_port].map(|port| SocketAddr::new(args.addr, port));
        server::run(policies, cluster, main, readiness, certificate).await
    });
    // Nobody is left to hear from a call that is still running.
    tokio.shutdown_background();
    served.map(|()| Status::Passed)
}

async fn cluster_for_lookups(kubeconfig: Option<&Path>) -> Result<Arc<dyn Cluster>> {
    let Some(config) = cluster::config::for_server(kubeconfig).await? else {
        info!(
            "no cluster: a lookup finds every Namespace and nothing else; --kubeconfig names one"
        );
        return Ok(Arc::new(Offline::default()));
    };
    info!("lookups go to {}", config.cluster_url);
    Ok(Arc::new(LiveCluster::new(config)?))
}
