//! ClusterQueue.

mod admission_checks;
mod quotas;
mod resource_groups;
mod scheduling;
mod spec;

use shared::kube::field::{FieldErrors, Path};
use shared::kube::names::DNS_SUBDOMAIN;
use shared::kube::revision::Revision;
use shared::kueue::api::Version;

use self::quotas::Cohort;
use self::spec::Spec;

pub fn check(spec: Revision<&Spec<'_>>, version: Version, errors: &mut FieldErrors) {
    let (field, name) = match version {
        Version::V1Beta1 => ("spec.cohort", spec.map(|spec| &spec.cohort)),
        Version::V1Beta2 => ("spec.cohortName", spec.map(|spec| &spec.cohort_name)),
    };
    name.check_name(DNS_SUBDOMAIN, &Path::new(field), errors);
    let cohort = match name.new.as_deref() {
        None | Some("") => Cohort::Missing { field },
        Some(_) => Cohort::Named,
    };
    resource_groups::check(spec.map(|spec| &spec.resource_groups), cohort, errors);
    spec.new.namespace_selector.check(&Path::new("spec.namespaceSelector"), errors);
    scheduling::check(spec, version, errors);
    admission_checks::check(spec, version, errors);
}
