//! `status.admission`: the quota that the scheduler gave to each pod set.

use shared::kube::amount::Amount;
use shared::kube::field::{FieldErrors, Path};
use shared::kube::names::DNS_SUBDOMAIN;
use shared::kube::revision::Revision;
use shared::kube::semantic::Shape;
use shared::kube::text::Quoted;
use shared::kueue::api::Version;

use crate::resource_list;
use crate::workload::Workload;
use crate::workload::spec::DEFAULT_POD_SET_NAME;
use crate::workload::status::{Admission, Assignment};

/// The topology fields are filled in after the reservation, and again when a node is replaced.
const ADMISSION: Shape = Shape::Struct(&[(
    "podSetAssignments",
    Shape::List(&Shape::Struct(&[
        ("name", Shape::Defaulted(DEFAULT_POD_SET_NAME)),
        ("count", Shape::OPTIONAL),
        ("resourceUsage", Shape::QUANTITIES),
        ("topologyAssignment", Shape::Ignored),
        ("delayedTopologyRequest", Shape::Ignored),
    ])),
)]);

pub fn check(workload: Revision<&Workload<'_>>, version: Version, errors: &mut FieldErrors) {
    let path = Path::new("status.admission");
    // One that is stored in this state must stay writable, or it could never be repaired or deleted.
    let lacks_admission = workload.map(|w| w.is_reserved() && w.status.admission.is_none());
    if lacks_admission.changed() == Some(true) {
        errors.required(&path, "the condition QuotaReserved is True");
    }
    let Some(admission) = workload.optional(|workload| workload.status.admission.as_ref()) else {
        return;
    };
    if admission.old.is_some_and(|old| !ADMISSION.equal(old.json, admission.new.json)) {
        errors.invalid_object(
            &path,
            "may be set or cleared, but only its topology assignments may be edited",
        );
    }
    let admission = admission.map(|admission| &admission.view);
    if version == Version::V1Beta1 {
        check_required_fields(admission, &path, errors);
    }
    let queue = admission.map(|admission| &admission.cluster_queue);
    queue.check_name(DNS_SUBDOMAIN, &path.field("clusterQueue"), errors);
    if let Some(Some((assignments, pod_sets))) = workload.map(reserved_lengths).changed()
        && assignments != pod_sets
    {
        let detail = format_args!(
            "status.admission must have as many podSetAssignments as spec.podSets ({pod_sets}), not {assignments}"
        );
        errors.invalid_object(&Path::root(), detail);
    }
    if let Some(assignments) = admission.optional(|admission| admission.given_assignments.as_ref())
    {
        check_assignments(assignments, workload.new, &path.field("podSetAssignments"), errors);
    }
}

fn check_required_fields(
    admission: Revision<&Admission<'_>>,
    path: &Path,
    errors: &mut FieldErrors,
) {
    for (field, absent) in [
        ("clusterQueue", admission.map(|admission| admission.cluster_queue.is_none())),
        ("podSetAssignments", admission.map(|admission| admission.given_assignments.is_none())),
    ] {
        if absent.changed() == Some(true) {
            errors.required(&path.field(field), "a v1beta1 admission must have it");
        }
    }
}

/// The numbers of assignments and of pod sets, if they have to agree.
fn reserved_lengths(workload: &Workload<'_>) -> Option<(usize, usize)> {
    let admission = workload.status.admission.as_ref().filter(|_| workload.is_reserved())?;
    Some((admission.assignments().len(), workload.pod_sets().len()))
}

fn check_assignments(
    assignments: Revision<&Vec<Assignment<'_>>>,
    workload: &Workload<'_>,
    path: &Path,
    errors: &mut FieldErrors,
) {
    let (reserved, pod_sets) = (workload.is_reserved(), workload.pod_counts());
    for (path, assignment) in assignments.by_index(path) {
        if reserved && !pod_sets.contains_key(assignment.new.name()) {
            errors.not_found(&path.field("name"), Quoted(assignment.new.name()));
        }
        let pods = assignment.new.count.filter(|count| reserved && *count > 0);
        let usage = assignment.map(|assignment| &assignment.usage);
        for (name, path, quantity) in resource_list::entries(usage, &path.field("resourceUsage")) {
            // Kueue counts CPU in millicores, and every other resource in whole units.
            let places = if name == "cpu" { 3 } else { 0 };
            if let (Some(amount), Some(pods)) = (Amount::read(quantity, &path, errors), pods)
                && amount.value.scaled(places) % i64::from(pods) != 0
            {
                errors.invalid(&path, amount, format_args!("must divide evenly among {pods} pods"));
            }
        }
    }
}
