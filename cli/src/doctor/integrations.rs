//! Kinds of job that a mutator holds back and the deployed Kueue never starts.

use anyhow::Result;
use harness::declared::{Declared, JobKind};
use harness::review::GroupVersionKind;
use kube::Client;
use serde_json::Value;

use super::findings::Installed;

/// Each of these also turns Kueue's integration for Pods on.
const THROUGH_PODS: [&str; 3] = ["deployment", "statefulset", "leaderworkerset"];

pub async fn held_for_good(
    client: &Client,
    policy: &Installed,
    declared: &Declared,
    configuration: &Value,
) -> Result<Vec<String>> {
    let Some(kueues) = enabled_kinds(configuration.get("integrations")) else {
        return Ok(Vec::new());
    };
    let ours = enabled_kinds(policy.settings.get("integrations"));
    let mut held = Vec::new();
    for job in declared.job_kinds.iter().filter(|job| is_registered(policy, job)) {
        let name = job.kind.to_lowercase();
        // Without a list, the policy takes every kind that names a queue.
        if kueues.contains(&&*name) || ours.as_ref().is_some_and(|ours| !ours.contains(&&*name)) {
            continue;
        }
        let group = GroupVersionKind::new(&job.api_version, &job.kind).group;
        if group.is_empty()
            || cluster::served_versions(client, &group, &job.kind)
                .await?
                .is_some_and(|versions| !versions.is_empty())
        {
            held.push(job.kind.clone());
        }
    }
    Ok(held)
}

/// Whether Kueue's configuration has the integration of one of these kinds.
pub fn is_any_enabled(kinds: &[JobKind], configuration: &Value) -> bool {
    let enabled = enabled_kinds(configuration.get("integrations")).unwrap_or_default();
    kinds.iter().any(|job| enabled.contains(&&*job.kind.to_lowercase()))
}

/// In lower case, as the name of a framework ends.
fn enabled_kinds(integrations: Option<&Value>) -> Option<Vec<&str>> {
    let frameworks = integrations?.get("frameworks")?.as_array()?;
    let mut kinds: Vec<_> =
        frameworks.iter().filter_map(|name| name.as_str()?.rsplit('/').next()).collect();
    if kinds.iter().any(|kind| THROUGH_PODS.contains(kind)) {
        kinds.push("pod");
    }
    Some(kinds)
}

fn is_registered(policy: &Installed, job: &JobKind) -> bool {
    let resource =
        GroupVersionKind::new(&job.api_version, &job.kind).conventional_resource().resource;
    let lists = ["/spec/rules", "/webhooks/0/rules"].map(|pointer| policy.object.pointer(pointer));
    let rules = lists.into_iter().flatten().filter_map(Value::as_array).flatten();
    rules
        .filter_map(|rule| rule.get("resources")?.as_array())
        .flatten()
        .any(|named| *named == resource)
}
