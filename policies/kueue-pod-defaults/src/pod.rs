//! A new Pod waits at Kueue's gates if its parent says so, or if it is queued itself.

use shared::Denial;
use shared::json::Draft;
use shared::kueue::cluster::{DEFAULT_QUEUE, open_queue};
use shared::kueue::framework::{JobObject, Surroundings};
use shared::kueue::keys::{MANAGED, QUEUE_NAME, ROLE_HASH, SUSPENDING_PARENT};
use shared::kueue::kinds::GenericJob;
use shared::kueue::scope::Scope;

use crate::role_hash;

pub fn queue_and_gate<'a>(
    job: &GenericJob<'a>,
    scope: &Scope<'_>,
    may_use_default_queue: bool,
    draft: &mut Draft<'a>,
) -> Result<(), Denial> {
    let pod = &job.object;
    let has_suspending_parent = pod.annotation(SUSPENDING_PARENT).is_some();
    if !has_suspending_parent && !queue(pod, scope, may_use_default_queue, draft)? {
        return Ok(());
    }
    job.hold(pod.queue(), draft)?;
    if pod.annotation(ROLE_HASH).is_none() {
        let hash = role_hash::of(pod.json.get("spec")?)?;
        draft.set(&["metadata", "annotations", ROLE_HASH], hash.as_str())?;
    }
    Ok(())
}

/// Whether the Pod gets a Workload of its own, or one with its group. If so, it is marked as Kueue's.
fn queue(
    pod: &JobObject<'_>,
    scope: &Scope<'_>,
    may_use_default_queue: bool,
    draft: &mut Draft<'_>,
) -> Result<bool, Denial> {
    let could_be_queued = pod.is_queued() || may_use_default_queue || scope.manages_unqueued_jobs();
    if !could_be_queued || !scope.is_namespace_managed()? || scope.has_managed_ancestor(pod)? {
        return Ok(false);
    }
    let joins_default_queue = !pod.is_queued()
        && may_use_default_queue
        && open_queue(scope.namespace(), DEFAULT_QUEUE)?.is_some();
    if joins_default_queue {
        draft.set(&["metadata", "labels", QUEUE_NAME], DEFAULT_QUEUE)?;
    } else if !pod.is_queued() && !scope.manages_unqueued_jobs() {
        return Ok(false);
    }

    if pod.label(MANAGED) != "true" {
        draft.set(&["metadata", "labels", MANAGED], "true")?;
    }
    if !pod.metadata.finalizers.iter().any(|finalizer| finalizer == MANAGED) {
        draft.push(&["metadata", "finalizers"], MANAGED)?;
    }
    Ok(true)
}
