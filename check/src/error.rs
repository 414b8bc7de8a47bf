//! Why a check cannot run at all. A fault in one file is an [`crate::InputError`] in the report instead.

const RENDER_FIRST: &str = "; render the templates first, as with `helm template`";

/// Why there is no report.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// More than one path is `-`.
    #[error("standard input can be read only once")]
    StdinTwice,
    /// The paths to judge, which are given, hold nothing.
    #[error("found no Kubernetes object in {}{}", paths.join(", "), if *has_templates { RENDER_FIRST } else { "" })]
    NoObjects {
        /// As they were named.
        paths: Vec<String>,
        /// Whether they hold templates of objects.
        has_templates: bool,
    },
    /// A policy cannot be loaded, or refuses its settings.
    #[error(transparent)]
    Policy(Box<dyn std::error::Error + Send + Sync>),
    /// The cluster does not say what it serves.
    #[error("{0}")]
    Cluster(String),
    /// The worker threads did not start.
    #[error(transparent)]
    Threads(Box<dyn std::error::Error + Send + Sync>),
}

impl Error {
    pub(crate) fn policy(cause: anyhow::Error) -> Self {
        Self::Policy(cause.into())
    }
}
