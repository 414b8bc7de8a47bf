//! StatefulSets and LeaderWorkerSets. Kueue keeps the Workload that it first made for one, and lets the Pods of an
//! outgoing revision through unadmitted. Each fault continues "this StatefulSet asks for nvidia.com/gpu,".

use shared::json::{Json, Malformed};
use shared::kube::semantic::Shape;
use shared::kueue::framework::Keys;
use shared::kueue::kinds::Kind;

use crate::workload::Workload;

/// Where a kind keeps its Pod templates, and its rollout's partition.
fn paths(object: &Workload<'_, '_>) -> Option<(Keys, Keys)> {
    match object.kind? {
        Kind::StatefulSet => {
            Some((&["spec", "template"], &["spec", "updateStrategy", "rollingUpdate", "partition"]))
        }
        Kind::LeaderWorkerSet => Some((
            &["spec", "leaderWorkerTemplate"],
            &["spec", "rolloutStrategy", "rollingUpdateConfiguration", "partition"],
        )),
        _ => None,
    }
}

/// Below a partition, new Pods are made at the outgoing revision.
pub fn partition(object: &Workload<'_, '_>) -> Result<Option<String>, Malformed> {
    let Some((_, partition)) = paths(object) else { return Ok(None) };
    Ok((object.json.at(partition)?.read::<i32>()? > 0).then(|| {
        format!(
            "and Kueue lets the Pods below a partition through unadmitted; remove {}",
            partition.join(".")
        )
    }))
}

pub fn update_fault(
    old: &Workload<'_, '_>,
    new: &Workload<'_, '_>,
) -> Result<Option<String>, Malformed> {
    let Some((templates, _)) = paths(new) else { return Ok(None) };
    if old.survey.containers != new.survey.containers {
        let fault = "and Kueue does not count it again when those amounts change; create it anew";
        return Ok(Some(fault.to_owned()));
    }
    if !old.is_queued() {
        let fault =
            "and Kueue lets Pods through unadmitted when it gets a queue later; create it anew";
        return Ok(new.is_queued().then(|| fault.to_owned()));
    }
    let rolls_out = !Shape::Plain.equal(old.json.at(templates)?, new.json.at(templates)?);
    if rolls_out && may_be_waiting(old)? {
        let fault = "and a rollout would let its waiting Pods through; scale it to 0 first";
        return Ok(Some(fault.to_owned()));
    }
    if new.kind == Some(Kind::StatefulSet)
        && let Some(fault) = growth(old.json, new.json, 1)?
    {
        return Ok(Some(fault));
    }
    if rolls_out || partition(old)?.is_none() { partition(new) } else { Ok(None) }
}

/// Of a StatefulSet or of its Scale, which differ in what an absent `replicas` means.
pub fn growth(old: Json<'_>, new: Json<'_>, absent: i32) -> Result<Option<String>, Malformed> {
    let wanted = |object: Json<'_>| object.at(&["spec", "replicas"])?.read::<Option<i32>>();
    let (before, after) = (wanted(old)?.unwrap_or(absent), wanted(new)?.unwrap_or(absent));
    let has_pods = before > 0 || old.at(&["status", "replicas"])?.read::<i32>()? > 0;
    Ok((has_pods && after > before).then(|| {
        "and Kueue does not count it again when it grows; scale it to 0 first, and wait for its Pods to go"
            .to_owned()
    }))
}

/// A StatefulSet is admitted as a whole, and a LeaderWorkerSet group by group.
fn may_be_waiting(object: &Workload<'_, '_>) -> Result<bool, Malformed> {
    let [made, ready] = object.json.get("status")?.pick(["replicas", "readyReplicas"])?;
    let (made, ready): (i32, i32) = (made.read()?, ready.read()?);
    Ok(if object.kind == Some(Kind::StatefulSet) { made > 0 && ready == 0 } else { ready < made })
}
