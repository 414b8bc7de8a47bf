//! What a check leaves unread.

/// A file or a folder that was not judged.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Skipped {
    /// As it was found.
    pub path: String,
    /// Why not.
    pub reason: SkipReason,
}

/// Why a path was skipped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum SkipReason {
    /// It holds no Kubernetes object.
    NoManifest,
    /// Objects are made from it.
    Template,
    /// It is a chart's `templates` folder.
    HelmTemplates,
    /// Its name, or that of a folder above it, begins with a dot.
    Hidden,
    /// It matches one of [`crate::Paths::exclude`].
    Excluded,
}

impl SkipReason {
    pub(crate) fn is_template(self) -> bool {
        matches!(self, Self::Template | Self::HelmTemplates)
    }
}
