//! The amounts that one flavor grants of one resource.

use shared::json::Json;
use shared::kube::amount::Amount;
use shared::kube::field::{FieldErrors, Path};
use shared::kube::quantity::Quantity;
use shared::kube::revision::Revision;

use super::spec::{Holder, Quota};

pub fn check(quota: Revision<&Quota<'_>>, holder: Holder, path: &Path, errors: &mut FieldErrors) {
    let nominal = read(quota.map(|quota| quota.nominal), &path.field("nominalQuota"), errors);
    let nominal = match nominal {
        None if quota.new.nominal.is_null() => Some(Quantity::default()),
        amount => amount.map(|amount| amount.value),
    };
    let borrowing = quota.map(|quota| quota.borrowing_limit);
    read_limit(borrowing, holder, &path.field("borrowingLimit"), errors);

    let path = path.field("lendingLimit");
    let lending = read_limit(quota.map(|quota| quota.lending_limit), holder, &path, errors);
    if let (Some(lending), Some(nominal)) = (lending, nominal)
        && lending.value > nominal
        && !holder.is_cohort
    {
        errors.invalid(&path, lending, "must be at most nominalQuota");
    }
}

fn read<'a>(
    field: Revision<Json<'a>>,
    path: &Path,
    errors: &mut FieldErrors,
) -> Option<Amount<'a>> {
    Amount::read(field, path, errors).inspect(|amount| amount.check_not_negative(path, errors))
}

fn read_limit<'a>(
    field: Revision<Json<'a>>,
    holder: Holder,
    path: &Path,
    errors: &mut FieldErrors,
) -> Option<Amount<'a>> {
    let limit = read(field, path, errors)?;
    if let Some(field) = holder.missing_parent {
        errors.invalid(path, &limit, format_args!("may be set only together with {field}"));
    }
    Some(limit)
}
