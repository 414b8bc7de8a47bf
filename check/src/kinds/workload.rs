//! Kubernetes' own kinds that make Pods from a template.

use harness::review::GroupVersionKind;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum WorkloadKind {
    CronJob,
    DaemonSet,
    Deployment,
    Job,
    ReplicaSet,
    ReplicationController,
    StatefulSet,
}

impl WorkloadKind {
    pub fn of(kind: &GroupVersionKind) -> Option<Self> {
        Some(match (&*kind.group, &*kind.version, &*kind.kind) {
            ("", "v1", "ReplicationController") => Self::ReplicationController,
            ("apps", "v1", "DaemonSet") => Self::DaemonSet,
            ("apps", "v1", "Deployment") => Self::Deployment,
            ("apps", "v1", "ReplicaSet") => Self::ReplicaSet,
            ("apps", "v1", "StatefulSet") => Self::StatefulSet,
            ("batch", "v1", "CronJob") => Self::CronJob,
            ("batch", "v1", "Job") => Self::Job,
            _ => return None,
        })
    }

    /// Pointers to its templates, the outermost first.
    pub fn templates(self) -> &'static [&'static str] {
        match self {
            Self::CronJob => &["/spec/jobTemplate", "/spec/jobTemplate/spec/template"],
            _ => &["/spec/template"],
        }
    }
}

/// Pointers to the labels and annotations of an object and of its templates.
pub fn string_maps(kind: &GroupVersionKind) -> impl Iterator<Item = String> + use<> {
    let templates = WorkloadKind::of(kind).map_or(&[][..], WorkloadKind::templates);
    [""].iter()
        .chain(templates)
        .flat_map(|holder| ["labels", "annotations"].map(|map| format!("{holder}/metadata/{map}")))
}
