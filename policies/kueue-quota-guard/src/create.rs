//! A new object. Each fault continues "this Job asks for nvidia.com/gpu,".

use shared::json::Malformed;
use shared::kube::text::{Escaped, Quoted};
use shared::kueue::framework::Hold;
use shared::kueue::keys::{ADMISSION_GATE, POD_GROUP, QUEUE_NAME, SUSPENDING_PARENT};
use shared::kueue::kinds::Kind;
use shared::kueue::templates;
use shared::{Denial, Finding};

use crate::survey::LEADER_WORKER_SET;
use crate::workload::Workload;
use crate::{serving, undercount};

pub fn fault(new: &Workload<'_, '_>, by_controller: bool) -> Result<Option<String>, Denial> {
    if new.guarded().is_none() {
        return Ok(None);
    }
    if by_controller && new.metadata.controller().is_some() {
        return Ok(made_by_controller(new)?);
    }
    if let Some(owner) = new.parent() {
        return Ok(Some(format!(
            "and would run on the quota of the {} {}; only that object's controller may create it. Remove the owner reference, or list the controller's account in the policy's controllers",
            Escaped(&owner.kind),
            Quoted(&owner.name)
        )));
    }
    let finalizer = finalizer(new, None).filter(|_| !by_controller);
    if let Some(fault) = forged_mark(new).or(finalizer) {
        return Ok(Some(fault));
    }
    match unheld(new)?.or(serving::partition(new)?) {
        None => undercount::fault(new),
        fault => Ok(fault),
    }
}

/// For an object that passes, though what it makes will not.
pub fn warning(new: &Workload<'_, '_>) -> Result<Option<String>, Malformed> {
    let Some(template) = new.template.filter(|_| new.parent().is_none()) else { return Ok(None) };
    if templates::names_a_queue(template)? {
        return Ok(None);
    }
    let (made, field) =
        if new.kind_name == "CronJob" { ("Jobs", "jobTemplate") } else { ("Pods", "template") };
    Ok(Some(format!(
        "and its {made} will be refused unless the namespace has a default queue; put the label {QUEUE_NAME} in spec.{field}.metadata.labels"
    )))
}

pub fn names_no_queue() -> Finding {
    Finding::new("outside-queue", "and names no queue")
        .with_remedy(format!("add the label {QUEUE_NAME} with the name of a LocalQueue"))
}

/// A mark that makes Kueue take a Pod for part of something else, which may have been admitted already.
pub fn forged_mark(new: &Workload<'_, '_>) -> Option<String> {
    let own_framework = new.framework().filter(|it| it.hold == Hold::ThroughPods).map(|it| it.name);
    if new.survey.marks.suspending_parents.iter().any(|parent| Some(&**parent) != own_framework) {
        return Some(format!(
            "and has the annotation {SUSPENDING_PARENT}, which only Kueue may set; remove it"
        ));
    }
    if new.survey.marks.has_leader_worker_set {
        return Some(format!(
            "and has the label {LEADER_WORKER_SET}, which only that kind's controller may set; remove it"
        ));
    }
    pod_group(new)
}

/// A finalizer that `old` lacks. While it holds a deleted job, Kueue gives the job's quota to others.
pub fn finalizer(new: &Workload<'_, '_>, old: Option<&Workload<'_, '_>>) -> Option<String> {
    let mut earlier: Vec<_> = old.iter().flat_map(|old| &old.metadata.finalizers).collect();
    earlier.sort();
    let added = new.metadata.finalizers.iter().find(|name| earlier.binary_search(name).is_err())?;
    new.is_suspendable().then(|| {
        format!(
            "and the finalizer {} would let it run on after it has given its quota back; remove it",
            Quoted(added)
        )
    })
}

fn pod_group(new: &Workload<'_, '_>) -> Option<String> {
    (new.survey.marks.has_pod_group && !new.settings.allow_pod_groups).then(|| {
        format!(
            "and the Pods of a group can claim each other's quota; remove {POD_GROUP}, or use a Job"
        )
    })
}

/// Whatever makes Pods and Jobs without waiting for Kueue, such as a ReplicaSet, must make them held.
fn made_by_controller(new: &Workload<'_, '_>) -> Result<Option<String>, Malformed> {
    if !matches!(new.kind, Some(Kind::Pod | Kind::Job)) || new.has_held_controller() {
        return Ok(None);
    }
    let is_held = new.is_held()? && (new.is_queued() || new.kind == Some(Kind::Pod));
    if is_held {
        return Ok(pod_group(new));
    }
    Ok(new.metadata.controller().map(|owner| {
        let name = format!("{} {}", Escaped(&owner.kind), Quoted(&owner.name));
        let remedy = match &*owner.kind {
            "StatefulSet" => format!("create its {name} anew, with the label {QUEUE_NAME}"),
            _ => format!(
                "give its {name} a queue, with the label {QUEUE_NAME} on the Deployment, or else in the template"
            ),
        };
        format!("and does not wait for Kueue; {remedy}")
    }))
}

fn unheld(new: &Workload<'_, '_>) -> Result<Option<String>, Malformed> {
    let Some(framework) = new.framework() else {
        let remedy = "and Kueue does not manage Pods here; run it as a Job";
        return Ok((new.kind == Some(Kind::Pod)).then(|| remedy.to_owned()));
    };
    if !new.is_queued() {
        return Ok(Some(names_no_queue().sentence()));
    }
    Ok(match framework.hold {
        _ if new.is_held()? => None,
        Hold::ThroughPods => None,
        Hold::Gate => Some(format!(
            "and Kueue's webhook has not gated it; add the scheduling gate {ADMISSION_GATE}"
        )),
        Hold::Suspend(flag) => Some(format!(
            "and is not suspended; set {} to true, and Kueue will start it",
            flag.join(".")
        )),
    })
}
