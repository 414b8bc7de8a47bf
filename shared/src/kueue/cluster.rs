//! Kueue's own objects, as the cluster holds them now.

use crate::json::{Json, Malformed, Text};
use crate::policy::lookup::{Answer, Lookup};
use crate::{Denial, view};

/// The LocalQueue that takes the jobs of its namespace that name none.
pub const DEFAULT_QUEUE: &str = "default";

/// In order of preference.
const API_VERSIONS: [&str; 2] = ["kueue.x-k8s.io/v1beta2", "kueue.x-k8s.io/v1beta1"];

view! {
    /// At `LocalQueue.spec`.
    struct LocalQueueSpec<'a> {
        cluster_queue: Text<'a> = "clusterQueue",
        stop_policy: Option<Text<'a>> = "stopPolicy",
    }
}

/// A LocalQueue that takes jobs.
pub struct OpenQueue {
    /// The name of its ClusterQueue.
    pub cluster_queue: String,
}

/// A stopped queue counts as missing.
pub fn open_queue(namespace: &str, name: &str) -> Result<Option<OpenQueue>, Denial> {
    let queue = read_spec("LocalQueue", Some(namespace), name, &["spec"], |spec| {
        let LocalQueueSpec { cluster_queue, stop_policy } = spec.read()?;
        let is_open = stop_policy.is_none_or(|policy| policy == "None");
        Ok(is_open.then(|| OpenQueue { cluster_queue: cluster_queue.into_owned() }))
    })?;
    Ok(queue.flatten())
}

/// Reads the `spec` of one of Kueue's objects, at the newest version that the cluster serves.
pub fn read_spec<T>(
    kind: &str,
    namespace: Option<&str>,
    name: &str,
    fields: &[&str],
    read: fn(Json<'_>) -> Result<T, Malformed>,
) -> Result<Option<T>, Denial> {
    for api_version in API_VERSIONS {
        let lookup = Lookup { api_version, kind, namespace, name, fields, may_be_stale: false };
        match lookup.get(|object| read(object.get("spec")?))? {
            Answer::NotServed => {}
            answer => return Ok(answer.found()),
        }
    }
    Ok(None)
}
