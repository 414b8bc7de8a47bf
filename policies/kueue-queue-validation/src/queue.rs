//! The fields that ClusterQueues, Cohorts and LocalQueues have in common.

use shared::json::{Json, Text};
use shared::kube::amount::Amount;
use shared::kube::field::{FieldErrors, Path};
use shared::kube::revision::Revision;
use shared::view;

view! {
    pub struct FairSharing<'a> {
        weight: Json<'a> = "weight",
    }
}

pub fn read_weight<'a>(
    sharing: Revision<&FairSharing<'a>>,
    errors: &mut FieldErrors,
) -> Option<Amount<'a>> {
    Amount::read(
        sharing.map(|sharing| sharing.weight),
        &Path::new("spec.fairSharing.weight"),
        errors,
    )
}

pub fn check_stop_policy(policy: Revision<&Option<Text<'_>>>, errors: &mut FieldErrors) {
    policy.check_one_of(&["None", "Hold", "HoldAndDrain"], &Path::new("spec.stopPolicy"), errors);
}

/// The weight of a ClusterQueue or a Cohort among its siblings.
pub fn check_shared_weight(sharing: Revision<&FairSharing<'_>>, errors: &mut FieldErrors) {
    if let Some(weight) = read_weight(sharing, errors)
        && !matches!(weight.value.scaled(9), 0 | 2..)
    {
        errors.invalid(
            &Path::new("spec.fairSharing"),
            weight,
            "the weight must be 0, or more than 1n",
        );
    }
}
