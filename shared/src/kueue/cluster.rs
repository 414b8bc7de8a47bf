//! Kueue's own objects, as the cluster holds them now.

use crate::json::{Json, Malformed, Text};
use crate::policy::lookup::{Answer, Lookup};
use crate::{Denial, view};

/// The LocalQueue that takes the jobs of its namespace that name none.
pub const DEFAULT_QUEUE: &str = "default";

/// In order of preference.
pub(super) const API_VERSIONS: [&str; 2] = ["kueue.x-k8s.io/v1beta2", "kueue.x-k8s.io/v1beta1"];

view! {
    /// At `LocalQueue.spec`.
    struct LocalQueueSpec<'a> {
        cluster_queue: Text<'a> = "clusterQueue",
        stop_policy: Option<Text<'a>> = "stopPolicy",
    }
}

/// How old an answer may be.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Staleness {
    /// It comes from the API server.
    None,
    /// It may come from the host's cache. The job is then treated as if it had come a moment earlier.
    Cached,
}

/// A LocalQueue that takes jobs.
pub struct OpenQueue {
    /// The name of its ClusterQueue.
    pub cluster_queue: String,
}

/// A stopped queue counts as missing.
pub fn open_queue(namespace: &str, name: &str) -> Result<Option<OpenQueue>, Denial> {
    let queue =
        read_object("LocalQueue", Some(namespace), name, &["spec"], Staleness::Cached, |queue| {
            let LocalQueueSpec { cluster_queue, stop_policy } = queue.get("spec")?.read()?;
            let is_open = stop_policy.is_none_or(|policy| policy == "None");
            Ok(is_open.then(|| OpenQueue { cluster_queue: cluster_queue.into_owned() }))
        })?;
    Ok(queue.flatten())
}

/// Reads one of Kueue's objects, at the newest version that the cluster serves.
pub fn read_object<T>(
    kind: &str,
    namespace: Option<&str>,
    name: &str,
    fields: &[&str],
    staleness: Staleness,
    read: impl Fn(Json<'_>) -> Result<T, Malformed>,
) -> Result<Option<T>, Denial> {
    let may_be_stale = staleness == Staleness::Cached;
    for api_version in API_VERSIONS {
        let lookup = Lookup { api_version, kind, namespace, name, fields, may_be_stale };
        match lookup.get(&read)? {
            Answer::NotServed => {}
            answer => return Ok(answer.found()),
        }
    }
    Ok(None)
}
