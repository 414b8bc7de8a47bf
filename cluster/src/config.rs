//! Which cluster to talk to.

use std::env;
use std::path::Path;

use kube::Config;
use kube::config::{KubeConfigOptions, Kubeconfig};

use crate::error::Error;

/// The cluster that kubectl would pick, given its `--kubeconfig` and `--context`.
pub async fn as_kubectl(file: Option<&Path>, context: Option<String>) -> Result<Config, Error> {
    let options = KubeConfigOptions { context, ..KubeConfigOptions::default() };
    match file {
        Some(file) => from_file(file, &options).await,
        None if options.context.is_some() => Ok(Config::from_kubeconfig(&options).await?),
        None => Config::infer().await.map_err(|error| Error::NoCluster(error.into())),
    }
}

/// The named cluster, or the one that this Pod runs in. The user's own kubeconfig is never picked up.
pub async fn for_server(file: Option<&Path>) -> Result<Option<Config>, Error> {
    match file {
        Some(file) => from_file(file, &KubeConfigOptions::default()).await.map(Some),
        None if env::var_os("KUBERNETES_SERVICE_HOST").is_some() => Ok(Some(Config::incluster()?)),
        None => Ok(None),
    }
}

async fn from_file(file: &Path, options: &KubeConfigOptions) -> Result<Config, Error> {
    let blame = |source| Error::KubeconfigFile { file: file.to_owned(), source };
    let kubeconfig = Kubeconfig::read_from(file).map_err(blame)?;
    Config::from_custom_kubeconfig(kubeconfig, options).await.map_err(blame)
}
