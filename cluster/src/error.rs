//! Why a cluster cannot be used.

use std::path::PathBuf;

use kube::config::{InClusterError, InferConfigError, KubeconfigError};

/// Why a cluster cannot be reached or asked.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The kubeconfig that was named cannot be used.
    #[error("{}", file.display())]
    KubeconfigFile {
        /// Its path.
        file: PathBuf,
        /// What is wrong with it.
        source: KubeconfigError,
    },
    /// The user's own kubeconfig cannot be used.
    #[error(transparent)]
    Kubeconfig(#[from] KubeconfigError),
    /// Nothing names a cluster.
    #[error("no cluster: pass --kubeconfig")]
    NoCluster(#[source] Box<InferConfigError>),
    /// The environment is a Pod's, but its credentials are missing.
    #[error("this looks like a Pod, but its service account cannot be read")]
    InCluster(#[from] InClusterError),
    /// The API server did not answer, or refused.
    #[error(transparent)]
    Client(#[from] kube::Error),
}
