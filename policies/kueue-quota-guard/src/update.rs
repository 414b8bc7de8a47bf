//! A change to a stored object. Each fault continues "this Job asks for nvidia.com/gpu,".

use shared::Denial;
use shared::json::{Malformed, Step, StringMap, differences};
use shared::kube::semantic::Shape;
use shared::kube::text::{Escaped, Quoted};
use shared::kueue::gates::GATED_BY;
use shared::kueue::keys::{PRIORITY_CLASS, QUEUE_NAME, is_elastic};
use shared::kueue::kinds::Kind;

use crate::settings::is_garbage_collector;
use crate::survey::GATES;
use crate::workload::Workload;
use crate::{create, serving, undercount};

/// By keys with these prefixes, Kueue tells which Workload a Pod belongs to.
const MEMBERSHIP_PREFIXES: [&str; 2] = ["kueue.x-k8s.io/", "leaderworkerset.sigs.k8s.io/"];

/// The fields by which an elastic job is scaled.
const SCALE_FIELDS: [&str; 4] = ["completions", "parallelism", "replicas", "scaleStrategy"];

struct Update<'u, 'a> {
    old: &'u Workload<'u, 'a>,
    new: &'u Workload<'u, 'a>,
    by_controller: bool,
}

pub fn fault<'a>(
    old: &Workload<'_, 'a>,
    new: &Workload<'_, 'a>,
    user: &str,
) -> Result<Option<String>, Denial> {
    let by_controller = new.settings.is_controller(user);
    let is_child = old.parent().or(new.parent()).is_some();
    let is_guarded = old.guarded().or(new.guarded()).is_some();
    if !is_guarded || is_garbage_collector(user) || (by_controller && is_child) {
        return Ok(None);
    }
    let update = Update { old, new, by_controller };
    for rule in [Update::release, Update::belonging, Update::of_child, Update::of_serving_kind] {
        if let Some(fault) = rule(&update)? {
            return Ok(Some(fault));
        }
    }
    if old.guarded().is_none() { create::fault(new, by_controller) } else { update.growth() }
}

impl Update<'_, '_> {
    /// It takes the object out of Kueue's hands.
    fn release(&self) -> Result<Option<String>, Malformed> {
        let Self { old, new, .. } = self;
        if old.is_suspendable() && old.is_held()? && !new.is_held()? {
            if !new.is_queued() && !old.is_queued() && old.parent().is_none() {
                return Ok(Some(create::names_no_queue().sentence()));
            }
            let flag = old.framework().and_then(|it| it.suspend()).unwrap_or_default().join(".");
            return Ok(Some(format!(
                "so only Kueue may start it; keep {flag} true while it waits"
            )));
        }
        if old.template.is_none() && old.is_queued() && !new.is_queued() {
            return Ok(Some(format!("so it must keep its label {QUEUE_NAME}")));
        }
        for (index, gate) in GATES.iter().enumerate() {
            let without_gate = |it: &Workload<'_, '_>| {
                it.survey.gates.iter().filter(|has| has.get(index) != Some(&true)).count()
            };
            let had_gate = without_gate(old) < old.survey.gates.len();
            if had_gate && without_gate(new) > without_gate(old) {
                return Ok(Some(format!("so only Kueue may remove its scheduling gate {gate}")));
            }
        }
        Ok(None)
    }

    /// It changes which Workload Kueue takes the object to belong to.
    fn belonging(&self) -> Result<Option<String>, Malformed> {
        let Self { old, new, .. } = self;
        let owners = ["metadata", "ownerReferences"];
        if !Shape::Plain.equal(old.json.at(&owners)?, new.json.at(&owners)?) {
            return Ok(Some("so its owner references may not change".to_owned()));
        }
        if new.kind == Some(Kind::Pod) {
            let maps = [
                (&old.metadata.labels, &new.metadata.labels),
                (&old.metadata.annotations, &new.metadata.annotations),
            ];
            let mut changed = maps
                .into_iter()
                .flat_map(|(old, new)| changed_keys(old, new).chain(changed_keys(new, old)));
            if let Some(key) = changed.find(|key| decides_membership(key)) {
                return Ok(Some(format!("so only Kueue may change its {}", Quoted(key))));
            }
        }
        let forged = create::forged_mark(new).filter(|_| old.survey.marks != new.survey.marks);
        // An operator puts a finalizer of its own on the jobs that it runs.
        Ok(forged.or_else(|| create::finalizer(new, Some(old)).filter(|_| !self.by_controller)))
    }

    /// A child runs on the quota that its owner was given for the spec that the owner wrote.
    fn of_child(&self) -> Result<Option<String>, Malformed> {
        let Self { old, new, .. } = self;
        let Some(owner) = old.parent() else { return Ok(None) };
        let instead =
            format!("change the {} {} instead", Escaped(&owner.kind), Quoted(&owner.name));
        if let Some(key) = changed_keys(&old.metadata.labels, &new.metadata.labels).next() {
            return Ok(Some(format!(
                "and its owner finds it by labels such as {}; {instead}",
                Quoted(key)
            )));
        }
        let mut is_edited = false;
        let may_scale = self.is_elastic();
        if new.kind != Some(Kind::Pod) {
            let (before, after) = (old.json.get("spec")?, new.json.get("spec")?);
            differences(before, after, &mut |path| {
                let is_scaling =
                    path.iter().filter_map(Step::as_key).any(|key| SCALE_FIELDS.contains(&key));
                is_edited |= !(may_scale && is_scaling);
            });
            is_edited &= !Shape::Plain.equal(before, after);
        }
        Ok(is_edited.then(|| {
            format!("and runs on its owner's quota, so its spec may not change; {instead}")
        }))
    }

    fn of_serving_kind(&self) -> Result<Option<String>, Malformed> {
        serving::update_fault(self.old, self.new)
    }

    /// An operator starts the new Pods before Kueue has noticed and stopped the job.
    fn growth(&self) -> Result<Option<String>, Denial> {
        let Self { old, new, .. } = self;
        let Some(flag) = new.framework().and_then(|framework| framework.suspend()) else {
            return Ok(None);
        };
        if old.json.get("spec")?.same_as(new.json.get("spec")?) {
            return Ok(None);
        }
        if let Some(fault) = undercount::fault(new)?
            && undercount::fault(old)?.is_none()
        {
            return Ok(Some(fault));
        }
        if new.is_held()? || self.is_elastic() {
            return Ok(None);
        }
        let (before, after) = (undercount::counted_total(old)?, undercount::counted_total(new)?);
        let grows =
            after.iter().any(|(resource, amount)| amount > before.get(resource).unwrap_or(0));
        Ok(grows.then(|| {
            format!("so it may not grow while it runs; set {} to true in the same update, and Kueue will start it again", flag.join("."))
        }))
    }

    /// Whether new Pods wait at a gate for their quota.
    fn is_elastic(&self) -> bool {
        let is_gated = |it: &Workload<'_, '_>| it.survey.gates.iter().all(|[.., elastic]| *elastic);
        [self.old, self.new].iter().all(|it| is_elastic(&it.metadata.annotations) && is_gated(it))
            && self.new.framework().is_some_and(|framework| framework.may_be_elastic)
    }
}

/// The keys of `one` that `other` lacks, or has with another value.
fn changed_keys<'m>(
    one: &'m StringMap<'_>,
    other: &'m StringMap<'_>,
) -> impl Iterator<Item = &'m str> {
    one.iter().filter(|(key, value)| other.get(key) != Some(value)).map(|(key, _)| key)
}

fn decides_membership(key: &str) -> bool {
    MEMBERSHIP_PREFIXES.iter().any(|prefix| key.starts_with(prefix))
        && ![QUEUE_NAME, PRIORITY_CLASS, GATED_BY].contains(&key)
}
