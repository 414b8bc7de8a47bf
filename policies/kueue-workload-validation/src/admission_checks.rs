//! `status.admissionChecks`: the edits that each check wants made to the pods.

use shared::kube::field::{FieldErrors, Path};
use shared::kube::labels::{check_annotations, check_labels};
use shared::kube::revision::Revision;
use shared::kube::semantic::Shape;
use shared::kueue::tolerations;

use crate::pod_set_shape::TOLERATIONS;
use crate::workload::status::PodSetUpdate;
use crate::workload::{Counts, Workload};

const UPDATES: Shape = Shape::List(&Shape::Struct(&[
    ("labels", Shape::STRINGS),
    ("annotations", Shape::STRINGS),
    ("nodeSelector", Shape::STRINGS),
    ("tolerations", TOLERATIONS),
]));

pub fn check(workload: Revision<&Workload<'_>>, errors: &mut FieldErrors) {
    let list = Path::new("status.admissionChecks");
    let pod_sets = workload.new.pod_counts();
    let checks = workload.map(|workload| &workload.status.checks);
    for (path, check) in checks.by_name(&list, |check| &check.name) {
        let updates = check.map(|check| &check.updates.view);
        for (path, update) in updates.by_index(&path.field("podSetUpdates")) {
            check_update(update, &pod_sets, &path, errors);
        }
    }

    // Kueue reports a frozen check at its place in the old list, so this pass runs backwards in time.
    let Some(old) = checks.old else { return };
    for (path, check) in
        (Revision { new: old, old: Some(checks.new) }).by_name(&list, |check| &check.name)
    {
        if let Revision { new: before, old: Some(after) } = check
            && before.state == "Ready"
            && after.state == "Ready"
            && !UPDATES.equal(before.updates.json, after.updates.json)
        {
            errors.invalid_object(
                &path.field("podSetUpdates"),
                "cannot change while the check is Ready",
            );
        }
    }
}

fn check_update(
    update: Revision<&PodSetUpdate<'_>>,
    pod_sets: &Counts<'_>,
    path: &Path,
    errors: &mut FieldErrors,
) {
    let PodSetUpdate { name, labels, annotations, node_selector, .. } = update.new;
    if !pod_sets.contains_key(&**name) {
        errors.not_supported(&path.field("name"), name, pod_sets.keys().copied());
    }
    check_labels(labels, &path.field("labels"), errors);
    check_annotations(annotations, &path.field("annotations"), errors);
    check_labels(node_selector, &path.field("nodeSelector"), errors);
    tolerations::check(
        update.map(|update| &update.tolerations),
        &path.field("tolerations"),
        errors,
    );
}
