//! What Kueue adds to Pod templates, whether or not the job has a queue.

use shared::json::{Draft, Malformed, Text};
use shared::kueue::ELASTIC_JOB;
use shared::kueue::job::{Job, MpiSpec, POD_SET_GROUP, PodTemplate, Spec};

const POD_INDEX_OFFSET: &str = "kueue.x-k8s.io/pod-index-offset";

pub fn prepare(job: &Job<'_>, draft: &mut Draft<'_>) -> Result<(), Malformed> {
    match &job.spec {
        Spec::Batch(spec) if job.is_elastic() => gate_pods(&spec.template, draft),
        Spec::Mpi(spec) if spec.run_launcher_as_worker => offset_workers(spec, draft),
        _ => Ok(()),
    }
}

/// An elastic Job grows without being suspended, so its new Pods wait at a gate for their quota.
fn gate_pods(template: &PodTemplate<'_>, draft: &mut Draft<'_>) -> Result<(), Malformed> {
    for gate in template.spec.get("schedulingGates")?.items()? {
        if gate.get("name")?.read::<Text<'_>>()? == ELASTIC_JOB {
            return Ok(());
        }
    }
    let mut gate = Draft::empty_map();
    gate.set(&["name"], ELASTIC_JOB)?;
    draft.push(&["spec", "template", "spec", "schedulingGates"], gate)
}

/// A launcher that also works takes index 0. In a pod set group, Kueue works that out by itself.
fn offset_workers(spec: &MpiSpec<'_>, draft: &mut Draft<'_>) -> Result<(), Malformed> {
    if let (Some(launcher), Some(worker)) = (&spec.roles.launcher, &spec.roles.worker)
        && launcher.template.metadata.annotations.get(POD_SET_GROUP).is_none()
        && worker.template.metadata.annotations.get(POD_INDEX_OFFSET) != Some("1")
    {
        let template = draft.at(&["spec", "mpiReplicaSpecs", "Worker", "template"])?;
        template.set(&["metadata", "annotations", POD_INDEX_OFFSET], "1")?;
    }
    Ok(())
}
