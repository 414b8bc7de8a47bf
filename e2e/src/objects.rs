//! Minimal valid objects, and the questions that tests ask of stored ones.

use anyhow::{Result, ensure};
use serde_json::{Value, json};

use crate::{Api, eventually};

pub const LABEL: &str = "fleet.azure.com/reconcile";
pub const QUEUE_LABEL: &str = "kueue.x-k8s.io/queue-name";
pub const KUEUE_ACCOUNT: &str = "system:serviceaccount:kueue-system:kueue-controller-manager";

/// `object` after a JSON merge patch.
pub fn with(object: &Value, patch: Value) -> Value {
    let mut object = object.clone();
    json_patch::merge(&mut object, &patch);
    object
}

pub fn named(api_version: &str, kind: &str, namespace: &str, name: &str) -> Value {
    json!({"apiVersion": api_version, "kind": kind, "metadata": {"name": name, "namespace": namespace}})
}

/// The merge patch that sets the managed label, or with null removes it.
pub fn label(value: Value) -> Value {
    json!({"metadata": {"labels": {LABEL: value}}})
}

pub fn pod_spec(image: &str) -> Value {
    json!({"containers": [{"name": "main", "image": image}]})
}

pub fn pod(namespace: &str, name: &str) -> Value {
    with(&named("v1", "Pod", namespace, name), json!({"spec": pod_spec("app:1")}))
}

fn job_spec() -> Value {
    json!({"template": {"spec": with(&pod_spec("app:1"), json!({"restartPolicy": "Never"}))}})
}

pub fn job(namespace: &str, name: &str) -> Value {
    with(&named("batch/v1", "Job", namespace, name), json!({"spec": job_spec()}))
}

/// Due every minute.
pub fn cron_job(namespace: &str, name: &str) -> Value {
    let spec = json!({"schedule": "* * * * *", "concurrencyPolicy": "Forbid", "jobTemplate": {"spec": job_spec()}});
    with(&named("batch/v1", "CronJob", namespace, name), json!({"spec": spec}))
}

pub fn deployment(namespace: &str, name: &str) -> Value {
    let template = json!({"metadata": {"labels": {"app": name}}, "spec": pod_spec("app:1")});
    let spec = json!({"selector": {"matchLabels": {"app": name}}, "template": template});
    with(&named("apps/v1", "Deployment", namespace, name), json!({"spec": spec}))
}

/// Makes a User or a Group cluster-admin.
pub fn cluster_admins(kind: &str, name: &str) -> Value {
    json!({
        "apiVersion": "rbac.authorization.k8s.io/v1",
        "kind": "ClusterRoleBinding",
        "metadata": {"generateName": "e2e-"},
        "roleRef": {"apiGroup": "rbac.authorization.k8s.io", "kind": "ClusterRole", "name": "cluster-admin"},
        "subjects": [{"kind": kind, "name": name}],
    })
}

pub fn webhook_configuration(kind: &str, name: &str, webhook: Value) -> Value {
    let required = json!({"name": format!("{name}.e2e.test"), "admissionReviewVersions": ["v1"], "sideEffects": "None"});
    json!({"apiVersion": "admissionregistration.k8s.io/v1", "kind": kind, "metadata": {"name": name}, "webhooks": [with(&required, webhook)]})
}

/// The two configurations of a project that runs in `namespace` and has webhooks for `group`. Nothing calls them.
pub fn idle_webhooks(group: &str, namespace: &str) -> [Value; 2] {
    let webhook = json!({
        "name": "idle.kb.io",
        "clientConfig": {"service": {"namespace": namespace, "name": "webhook-service"}},
        "rules": [{"apiGroups": [group], "apiVersions": ["*"], "resources": ["*"], "operations": ["CREATE"]}],
        "objectSelector": {"matchLabels": {"e2e": "never"}},
    });
    ["MutatingWebhookConfiguration", "ValidatingWebhookConfiguration"]
        .map(|kind| webhook_configuration(kind, &format!("{namespace}.{group}"), webhook.clone()))
}

pub fn text<'a>(object: &'a Value, pointer: &str) -> &'a str {
    object.pointer(pointer).and_then(Value::as_str).unwrap_or_default()
}

pub fn has_condition(object: &Value, kind: &str) -> bool {
    let mut conditions =
        object.pointer("/status/conditions").and_then(Value::as_array).into_iter().flatten();
    conditions
        .any(|condition| text(condition, "/type") == kind && text(condition, "/status") == "True")
}

/// The objects of a kind that the stored object `owner` controls.
pub fn children(api: &Api, owner: &Value, api_version: &str, kind: &str) -> Result<Vec<Value>> {
    let mut found = api.list(api_version, kind, Some(text(owner, "/metadata/namespace")))?;
    found.retain(|child| {
        text(child, "/metadata/ownerReferences/0/uid") == text(owner, "/metadata/uid")
    });
    Ok(found)
}

pub fn wait_for_child(api: &Api, owner: &Value, api_version: &str, kind: &str) -> Result<Value> {
    eventually(kind, || {
        children(api, owner, api_version, kind)?.pop().ok_or_else(|| anyhow::anyhow!("none yet"))
    })
}

/// The message of the Event in which a controller says that it could not create `owner`'s children.
pub fn wait_for_failed_create(api: &Api, owner: &Value) -> Result<String> {
    eventually("a FailedCreate event", || {
        let events = api.list("v1", "Event", Some(text(owner, "/metadata/namespace")))?;
        let is_it = |event: &&Value| {
            text(event, "/involvedObject/uid") == text(owner, "/metadata/uid")
                && text(event, "/reason") == "FailedCreate"
        };
        Ok(text(events.iter().find(is_it).ok_or_else(|| anyhow::anyhow!("none yet"))?, "/message")
            .to_owned())
    })
}

/// Plays the kubelet for a Job's one Pod, and waits for the Job to complete.
pub fn complete(api: &Api, job: &Value) -> Result<()> {
    let pod = wait_for_child(api, job, "v1", "Pod")?;
    api.patch_subresource(&pod, "status", json!({"status": {"phase": "Succeeded"}}))?.ok()?;
    eventually("the Job to complete", || {
        ensure!(has_condition(&api.get(job)?.ok()?, "Complete"));
        Ok(())
    })
}

/// Plays the kubelet until a one-replica Deployment's only Pod runs `image`, and returns that Pod.
pub fn roll_out(api: &Api, deployment: &Value, image: &str) -> Result<Value> {
    let ready = json!({"status": {"phase": "Running", "conditions": [{"type": "Ready", "status": "True"}]}});
    eventually("a rollout", || {
        let mut pods = api.list("v1", "Pod", Some(text(deployment, "/metadata/namespace")))?;
        pods.retain(|pod| text(pod, "/metadata/labels/app") == text(deployment, "/metadata/name"));
        for pod in pods.iter().filter(|pod| !has_condition(pod, "Ready")) {
            api.patch_subresource(pod, "status", ready.clone())?.ok()?;
        }
        let is_done = |pod: &Value| {
            text(pod, "/spec/containers/0/image") == image && has_condition(pod, "Ready")
        };
        ensure!(pods.len() == 1 && pods.iter().all(is_done), "{} Pods", pods.len());
        Ok(pods.remove(0))
    })
}
