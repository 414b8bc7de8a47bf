//! The priority class: a reference in v1beta2, a name and a source in v1beta1.

use shared::kube::field::{FieldErrors, Path};
use shared::kube::names::DNS_SUBDOMAIN;
use shared::kube::revision::Revision;
use shared::kueue::api::{GROUP, Version};

use crate::workload::spec::Spec;
use crate::workload::{WHILE_RESERVED, Workload};

const WORKLOAD_CLASS: &str = "WorkloadPriorityClass";
const POD_CLASS: &str = "PriorityClass";
const POD_CLASS_GROUP: &str = "scheduling.k8s.io";

const WORKLOAD_SOURCE: &str = "kueue.x-k8s.io/workloadpriorityclass";
const POD_SOURCE: &str = "scheduling.k8s.io/priorityclass";

pub fn check(workload: Revision<&Workload<'_>>, version: Version, errors: &mut FieldErrors) {
    let spec = workload.map(|workload| &workload.spec);
    match version {
        Version::V1Beta1 => check_name_and_source(spec, errors),
        Version::V1Beta2 => check_reference(spec, errors),
    }
    let lacks_priority = spec.map(|spec| has_class(spec, version) && spec.priority.is_none());
    if lacks_priority.changed() == Some(true) {
        errors
            .invalid_object(&Path::new("spec"), "priority must be set along with a priority class");
    }
    if let Some(old) = workload.old.filter(|old| old.is_reserved())
        && let Some(fault) = forbidden_change(&old.spec, spec.new, version)
    {
        errors.invalid_object(&Path::root(), format_args!("{fault} {WHILE_RESERVED}"));
    }
}

fn has_class(spec: &Spec<'_>, version: Version) -> bool {
    match version {
        Version::V1Beta1 => spec.class_name.is_some(),
        Version::V1Beta2 => spec.class_ref.is_some(),
    }
}

fn check_name_and_source(spec: Revision<&Spec<'_>>, errors: &mut FieldErrors) {
    let name = spec.map(|spec| &spec.class_name);
    name.check_name(DNS_SUBDOMAIN, &Path::new("spec.priorityClassName"), errors);
    let source = spec.map(|spec| &*spec.class_source);
    source.check_one_of(
        &[WORKLOAD_SOURCE, POD_SOURCE, ""],
        &Path::new("spec.priorityClassSource"),
        errors,
    );
}

fn check_reference(spec: Revision<&Spec<'_>>, errors: &mut FieldErrors) {
    let Some(class) = spec.optional(|spec| spec.class_ref.as_ref()) else { return };
    let path = Path::new("spec.priorityClassRef");
    class.map(|class| &*class.name).check_name(DNS_SUBDOMAIN, &path.field("name"), errors);
    let (group, kind) = (class.map(|class| &*class.group), class.map(|class| &*class.kind));
    group.check_one_of(&[GROUP, POD_CLASS_GROUP], &path.field("group"), errors);
    kind.check_one_of(&[WORKLOAD_CLASS, POD_CLASS], &path.field("kind"), errors);
    let (kind, group) = match class.map(|class| (&*class.kind, &*class.group)).changed() {
        Some((WORKLOAD_CLASS, POD_CLASS_GROUP)) => (WORKLOAD_CLASS, GROUP),
        Some((POD_CLASS, GROUP)) => (POD_CLASS, POD_CLASS_GROUP),
        _ => return,
    };
    errors.invalid_object(&path, format_args!("the group of a {kind} is {group}"));
}

/// One WorkloadPriorityClass may be swapped for another. Nothing else may change.
fn forbidden_change(old: &Spec<'_>, new: &Spec<'_>, version: Version) -> Option<&'static str> {
    match version {
        Version::V1Beta1 if old.class_source != new.class_source => {
            Some("spec.priorityClassSource cannot change")
        }
        Version::V1Beta1 => {
            let renamed = old.class_name.as_ref()? != new.class_name.as_ref()?;
            (renamed && new.class_source != WORKLOAD_SOURCE)
                .then_some("spec.priorityClassName cannot change")
        }
        Version::V1Beta2 => match (&old.class_ref, &new.class_ref) {
            (None, None) => None,
            (Some(old), Some(new)) if (&old.group, &old.kind) != (&new.group, &new.kind) => {
                Some("spec.priorityClassRef cannot change its group or kind")
            }
            (Some(old), Some(new)) => (new.kind == POD_CLASS && old.name != new.name)
                .then_some("spec.priorityClassRef cannot name another PriorityClass"),
            _ => Some("spec.priorityClassRef cannot be added or removed"),
        },
    }
}
