//! Cohort.

use shared::json::Text;
use shared::kube::field::{FieldErrors, Path};
use shared::kube::names::DNS_SUBDOMAIN;
use shared::kube::revision::Revision;
use shared::view;

use crate::queue::{self, FairSharing};
use crate::resource_groups::{self, Holder, ResourceGroup};

const PARENT: &str = "spec.parentName";

view! {
    /// At `Cohort.spec`.
    pub struct CohortSpec<'a> {
        parent: Option<Text<'a>> = "parentName",
        resource_groups: Vec<ResourceGroup<'a>> = "resourceGroups",
        fair_sharing: FairSharing<'a> = "fairSharing",
    }
}

pub fn check(spec: Revision<&CohortSpec<'_>>, errors: &mut FieldErrors) {
    spec.map(|spec| &spec.parent).check_name(DNS_SUBDOMAIN, &Path::new(PARENT), errors);
    queue::check_shared_weight(spec.map(|spec| &spec.fair_sharing), errors);
    let holder = Holder::cohort(PARENT, spec.new.parent.as_deref());
    resource_groups::check(spec.map(|spec| &spec.resource_groups), holder, errors);
}
