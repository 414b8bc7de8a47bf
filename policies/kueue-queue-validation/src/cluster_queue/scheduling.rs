//! How the queue orders, preempts and shares.

use shared::kube::field::{FieldErrors, Path};
use shared::kube::revision::Revision;
use shared::kube::semantic::Shape;
use shared::kube::text::Quoted;
use shared::kueue::api::Version;

use super::spec::{Fungibility, Preemption, Spec};
use crate::queue;

const NEVER: &str = "Never";
const LOWER_PRIORITY: &str = "LowerPriority";
const MAY_STOP: &str = "MayStopSearch";
const TRY_NEXT: &str = "TryNextFlavor";

pub fn check(spec: Revision<&Spec<'_>>, version: Version, errors: &mut FieldErrors) {
    spec.map(|spec| &spec.queueing_strategy).check_one_of(
        &["StrictFIFO", "BestEffortFIFO"],
        &Path::new("spec.queueingStrategy"),
        errors,
    );
    queue::check_stop_policy(spec.map(|spec| &spec.stop_policy), errors);
    check_preemption(spec.map(|spec| &spec.preemption), errors);
    check_fungibility(spec.map(|spec| &spec.fungibility), version, errors);
    queue::check_shared_weight(spec.map(|spec| &spec.fair_sharing), errors);
    if version == Version::V1Beta2 {
        spec.map(|spec| &spec.admission_scope.mode).check_one_of(
            &["UsageBasedAdmissionFairSharing", "NoAdmissionFairSharing"],
            &Path::new("spec.admissionScope.admissionMode"),
            errors,
        );
        if let Some(old) = spec.old
            && !Shape::OPTIONAL.equal(old.concurrent_admission, spec.new.concurrent_admission)
        {
            let path = Path::new("spec.concurrentAdmissionPolicy");
            errors.invalid_object(&path, "cannot be added, changed or removed after creation");
        }
    }
}

fn check_preemption(preemption: Revision<&Preemption<'_>>, errors: &mut FieldErrors) {
    let path = Path::new("spec.preemption");
    let reclaim = preemption.map(|preemption| &preemption.reclaim);
    let borrow = preemption.map(|preemption| &preemption.borrow.policy);
    reclaim.check_one_of(
        &[NEVER, LOWER_PRIORITY, "Any"],
        &path.field("reclaimWithinCohort"),
        errors,
    );
    borrow.check_one_of(&[NEVER, LOWER_PRIORITY], &path.field("borrowWithinCohort.policy"), errors);
    preemption.map(|preemption| &preemption.within_queue).check_one_of(
        &[NEVER, LOWER_PRIORITY, "LowerOrNewerEqualPriority"],
        &path.field("withinClusterQueue"),
        errors,
    );
    let [reclaim, borrow] = [reclaim, borrow].map(|policy| policy.new.as_deref().unwrap_or(NEVER));
    if reclaim == NEVER && borrow != NEVER {
        let detail = "borrowWithinCohort.policy must be Never while reclaimWithinCohort is Never, its default";
        errors.invalid_object(&path, detail);
    }
}

fn check_fungibility(
    fungibility: Revision<&Fungibility<'_>>,
    version: Version,
    errors: &mut FieldErrors,
) {
    let path = Path::new("spec.flavorFungibility");
    let borrow = fungibility.map(|fungibility| &fungibility.when_can_borrow);
    let preempt = fungibility.map(|fungibility| &fungibility.when_can_preempt);
    for (field, choice, old_spelling) in
        [("whenCanBorrow", borrow, "Borrow"), ("whenCanPreempt", preempt, "Preempt")]
    {
        let supported: &[&str] = match version {
            Version::V1Beta1 => &[MAY_STOP, TRY_NEXT, old_spelling],
            Version::V1Beta2 => &[MAY_STOP, TRY_NEXT],
        };
        choice.check_one_of(supported, &path.field(field), errors);
    }

    let path = path.field("preference");
    let preference = fungibility.map(|fungibility| &fungibility.preference);
    preference.check_one_of(&["BorrowingOverPreemption", "PreemptionOverBorrowing"], &path, errors);
    let tries_every_flavor = borrow.new.as_deref().unwrap_or(MAY_STOP) == TRY_NEXT
        && preempt.new.as_deref().unwrap_or(TRY_NEXT) == TRY_NEXT;
    if let Some(preference) = preference.new
        && !tries_every_flavor
    {
        let detail = "may be set only if whenCanBorrow and whenCanPreempt are TryNextFlavor";
        errors.invalid(&path, Quoted(preference), detail);
    }
}
