//! `make playground`: a guarded control plane to try kubectl on.

use std::env;

use anyhow::Result;
use batchwarden_e2e::{ControlPlane, Options, Server};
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
    let _server = Server::builtin(&plane, &["--enable", "managed-pod-gate"])?;
    let path = env::var("PATH")?;
    println!(
        "
Ready, with all policies on. There is no kubelet, so Pods stay Pending. In another terminal:

  export KUBECONFIG='{}' PATH='{}':$PATH
  kubectl create job managed --image=app:1 --as=aksService --as-group=system:masters
  kubectl create job mine --image=app:1 --as=alice --as-group=developers
  kubectl get jobs,pods -L fleet.azure.com/reconcile
  kubectl label job mine fleet.azure.com/reconcile=managed --as=alice --as-group=developers

Ctrl-C stops it and removes its files.",
        plane.file("kubeconfig").display(),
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
