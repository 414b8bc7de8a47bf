//! `make playground`: a guarded control plane to try kubectl on.

use std::env;
use std::path::PathBuf;

use anyhow::{Context, Result};
use batchwarden_e2e::{ControlPlane, Options, Server, batchwarden};
use tokio::signal::unix::{SignalKind, signal};

fn main() -> Result<()> {
    // Caught from the start, so that an early interrupt still cleans up.
    let tokio = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let listen = |kind| tokio.block_on(async { signal(kind) });
    let (mut interrupt, mut terminate) =
        (listen(SignalKind::interrupt())?, listen(SignalKind::terminate())?);

    println!("Starting etcd, kube-apiserver, kube-controller-manager and the policies...");
    let plane = ControlPlane::start(Options {
        crds: &["grove.io", "kubeflow.org", "kueue.x-k8s.io"],
        ..Options::default()
    })?;
    let _server = Server::builtin(
        &plane,
        &["--enable", "kueue-job-defaults,kueue-quota-guard,managed-pod-gate"],
    )?;
    let path = env::var("PATH")?;
    let binary = PathBuf::from(batchwarden().get_program());
    let built_programs = binary.parent().context("batchwarden has no folder")?;
    println!(
        "
Ready, with the default policies, kueue-quota-guard, managed-pod-gate and the copies of Kueue's webhooks.
Neither a kubelet nor Kueue runs, so no job starts. In another terminal, in this folder:

  export KUBECONFIG='{}' PATH='{}':'{}':$PATH

  # A job that will never start draws a warning, and a GPU job outside a queue is refused.
  kubectl create namespace research
  kubectl apply -f examples/gpu-queue.yaml
  kubectl create -f examples/outside-queue.yaml
  kubectl create -f examples/too-large.yaml
  batchwarden scan -A

  # As on a Fleet hub, only the Job of the platform's own account gets the managed label, and Pods.
  kubectl create job managed --image=app:1 --as=aksService --as-group=system:masters
  kubectl create job mine --image=app:1 --as=alice --as-group=developers
  kubectl get jobs,pods -L fleet.azure.com/reconcile
  kubectl label job mine fleet.azure.com/reconcile=managed --as=alice --as-group=developers

Ctrl-C stops it and removes its files.",
        plane.file("kubeconfig").display(),
        built_programs.display(),
        path.split(':').next().unwrap_or_default(),
    );
    tokio.block_on(async {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    });
    Ok(())
}
