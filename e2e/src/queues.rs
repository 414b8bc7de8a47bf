//! Kueue's own objects.

use anyhow::Result;
use serde_json::{Value, json};

use crate::ControlPlane;
use crate::objects::{named, with};

pub const KUEUE: &str = "kueue.x-k8s.io/v1beta2";
pub const GPU: &str = "nvidia.com/gpu";

/// A cluster-scoped object of Kueue's.
pub fn object(kind: &str, name: &str, spec: Value) -> Value {
    json!({"apiVersion": KUEUE, "kind": kind, "metadata": {"name": name}, "spec": spec})
}

pub fn local_queue(namespace: &str, name: &str, cluster_queue: &str) -> Value {
    with(
        &named(KUEUE, "LocalQueue", namespace, name),
        json!({"spec": {"clusterQueue": cluster_queue}}),
    )
}

/// Open to all namespaces, with so many GPUs, and ample CPU and memory, in the flavor of its own name.
pub fn cluster_queue(name: &str, gpus: i64) -> Value {
    let quotas = json!([{"name": "cpu", "nominalQuota": "1000"}, {"name": "memory", "nominalQuota": "1000Gi"},
                        {"name": GPU, "nominalQuota": gpus}]);
    let group = json!({"coveredResources": ["cpu", "memory", GPU], "flavors": [{"name": name, "resources": quotas}]});
    object("ClusterQueue", name, json!({"namespaceSelector": {}, "resourceGroups": [group]}))
}

/// Stores a flavor, a ClusterQueue and a LocalQueue of one name.
pub fn create(plane: &ControlPlane, namespace: &str, name: &str, gpus: i64) -> Result<()> {
    plane.namespace(namespace)?;
    let flavor = object("ResourceFlavor", name, json!({}));
    for object in [flavor, cluster_queue(name, gpus), local_queue(namespace, name, name)] {
        plane.admin.create(&object)?.ok()?;
    }
    Ok(())
}
