//! Which cluster to talk to, and by which way.

use std::env;
use std::path::Path;

use kube::Config;
use kube::config::{KubeConfigOptions, Kubeconfig, KubeconfigError};

use crate::error::Error;
use crate::proxy;

/// The cluster that kubectl would pick, given its `--kubeconfig` and `--context`.
pub async fn as_kubectl(file: Option<&Path>, context: Option<String>) -> Result<Config, Error> {
    if let Some(file) = file {
        return from_file(file, context).await;
    }
    match Kubeconfig::read() {
        Ok(kubeconfig) if context.is_some() || kubeconfig.current_context.is_some() => {
            from_kubeconfig(kubeconfig, context, Error::Kubeconfig).await
        }
        Err(KubeconfigError::Parse(fault)) => {
            let line = fault.location().map_or(1, |at| at.line());
            Err(Error::KubeconfigSyntax { name: "your kubeconfig".to_owned(), line })
        }
        Err(error) if context.is_some() => Err(error.into()),
        _ => Config::infer().await.map_err(|error| Error::NoCluster(error.into())),
    }
}

/// The named cluster, or the one that this Pod runs in. The user's own kubeconfig is never picked up.
pub async fn for_server(file: Option<&Path>) -> Result<Option<Config>, Error> {
    match file {
        Some(file) => from_file(file, None).await.map(Some),
        None if is_in_pod() => Ok(Some(Config::incluster()?)),
        None => Ok(None),
    }
}

/// Whether this program runs in a cluster.
pub fn is_in_pod() -> bool {
    env::var_os("KUBERNETES_SERVICE_HOST").is_some()
}

async fn from_file(file: &Path, context: Option<String>) -> Result<Config, Error> {
    let blame = |source| match source {
        KubeconfigError::Parse(fault) => Error::KubeconfigSyntax {
            name: file.display().to_string(),
            line: fault.location().map_or(1, |at| at.line()),
        },
        source => Error::KubeconfigFile { file: file.to_owned(), source },
    };
    from_kubeconfig(Kubeconfig::read_from(file).map_err(blame)?, context, blame).await
}

async fn from_kubeconfig(
    kubeconfig: Kubeconfig,
    context: Option<String>,
    blame: impl FnOnce(KubeconfigError) -> Error,
) -> Result<Config, Error> {
    let names_proxy = names_proxy(&kubeconfig, context.as_ref()).unwrap_or(false);
    let options = KubeConfigOptions { context, ..KubeConfigOptions::default() };
    let mut config = Config::from_custom_kubeconfig(kubeconfig, &options).await.map_err(blame)?;
    if !names_proxy {
        config.proxy_url = proxy::from_environment(&config.cluster_url)?;
    }
    Ok(config)
}

fn names_proxy(kubeconfig: &Kubeconfig, context: Option<&String>) -> Option<bool> {
    let name = context.or(kubeconfig.current_context.as_ref())?;
    let context = kubeconfig.contexts.iter().find(|it| it.name == *name)?.context.as_ref()?;
    let cluster = kubeconfig.clusters.iter().find(|it| it.name == context.cluster)?;
    Some(!cluster.cluster.as_ref()?.proxy_url.as_ref()?.is_empty())
}
