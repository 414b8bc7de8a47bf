//! Jobs whose operator starts more than Kueue counts.

use shared::Denial;
use shared::json::{Json, Malformed};
use shared::kube::resources::ResourceList;
use shared::kube::text::Quoted;
use shared::kueue::kinds::Kind;
use shared::kueue::pod_set::PodSet;

use crate::survey::Survey;
use crate::workload::Workload;

pub fn fault(job: &Workload<'_, '_>) -> Result<Option<String>, Denial> {
    let Some(pod_sets) = pod_sets(job)? else { return Ok(None) };
    let mut counted = 0;
    for pods in &pod_sets {
        counted += Survey::of(pods.spec, job.settings)?.containers.len();
    }
    if counted < job.survey.containers.len() || job.survey.wraps_train_job {
        let remedy = "in a Pod template that Kueue does not count; check the spelling of its replica types, and the podSets of what it wraps";
        return Ok(Some(remedy.to_owned()));
    }
    Ok(ray_group_below_minimum(job)?)
}

/// The guarded resources of all the Pods that Kueue counts.
pub fn counted_total(job: &Workload<'_, '_>) -> Result<ResourceList, Denial> {
    let mut total = ResourceList::default();
    for pods in pod_sets(job)?.unwrap_or_default() {
        total.add(&Survey::of(pods.spec, job.settings)?.total().times(pods.count));
    }
    Ok(total)
}

/// `None` for a kind whose Pods are gated one by one, and for a TrainJob, whose pod sets take a lookup.
fn pod_sets<'a>(job: &Workload<'_, 'a>) -> Result<Option<Vec<PodSet<'a>>>, Denial> {
    let kind = job.kind.filter(|kind| job.is_suspendable() && *kind != Kind::TrainJob);
    kind.map(|kind| kind.read(job.json)?.pod_sets()).transpose()
}

/// KubeRay starts `minReplicas`, and Kueue counts `replicas`.
fn ray_group_below_minimum(job: &Workload<'_, '_>) -> Result<Option<String>, Malformed> {
    let spec = job.json.get("spec")?;
    let cluster: Json<'_> = match job.kind {
        Some(Kind::RayCluster) => spec,
        Some(Kind::RayJob) => spec.get("rayClusterSpec")?,
        Some(Kind::RayService) => spec.get("rayClusterConfig")?,
        _ => return Ok(None),
    };
    for group in cluster.get("workerGroupSpecs")?.items()? {
        let [name, replicas, minimum] = group.pick(["groupName", "replicas", "minReplicas"])?;
        let (replicas, minimum): (i32, i32) = (replicas.read()?, minimum.read()?);
        if replicas < minimum && !Survey::of(group, job.settings)?.containers.is_empty() {
            let name = Quoted(&name.as_text().unwrap_or_default()).to_string();
            return Ok(Some(format!(
                "and Kueue counts {replicas} replicas of the group {name} where KubeRay starts {minimum}; raise replicas to minReplicas"
            )));
        }
    }
    Ok(None)
}
