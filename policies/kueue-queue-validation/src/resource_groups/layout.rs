//! The layout of `spec.resourceGroups`: sizes, names, and flavors that mirror the covered resources.

use std::collections::BTreeSet;

use shared::kube::field::{FieldErrors, Path};
use shared::kube::labels::check_name;
use shared::kube::names::{DNS_SUBDOMAIN, LABEL_KEY};
use shared::kube::revision::Revision;
use shared::kube::text::Quoted;

use super::quotas;
use super::spec::{Flavor, Holder, ResourceGroup};

const MAX_GROUPS: usize = 16;
/// Of a group's resources, of its flavors, and of a flavor's quotas.
const MAX_LIST_LENGTH: usize = 64;
/// Of resources and of flavors, over all groups.
const MAX_TOTAL: usize = 256;
const MAX_QUOTAS_IN_GROUP: usize = 512;

pub fn check(groups: Revision<&Vec<ResourceGroup<'_>>>, holder: Holder, errors: &mut FieldErrors) {
    let path = Path::new("spec.resourceGroups");
    groups.map(Vec::len).check_at_most(MAX_GROUPS, &path, errors);
    if !holder.is_cohort {
        check_totals(groups.new, &path, errors);
    }
    let (mut resources, mut flavors) = (BTreeSet::new(), BTreeSet::new());
    for (path, group) in groups.by_index(&path) {
        check_sizes(group, holder, &path, errors);
        for (index, name) in group.new.covered.iter().enumerate() {
            let path = path.field("coveredResources").index(index);
            check_name(LABEL_KEY, name, &path, errors);
            if !resources.insert(&**name) {
                errors.duplicate(&path, Quoted(name));
            }
        }
        for (path, flavor) in
            group.map(|group| &group.flavors).by_name(&path.field("flavors"), |flavor| &flavor.name)
        {
            let name = flavor.map(|flavor| &*flavor.name);
            name.check_name(DNS_SUBDOMAIN, &path.field("name"), errors);
            if !flavors.insert(name.new) {
                errors.duplicate(&path.field("name"), Quoted(name.new));
            }
            check_quotas(flavor, group.new, holder, &path.field("resources"), errors);
        }
    }
}

fn check_totals(groups: &[ResourceGroup<'_>], path: &Path, errors: &mut FieldErrors) {
    let flavors: usize = groups.iter().map(|group| group.flavors.len()).sum();
    let resources: usize = groups.iter().map(|group| group.covered.len()).sum();
    for (total, what) in [(flavors, "flavors"), (resources, "covered resources")] {
        if total > MAX_TOTAL {
            errors.invalid(
                path,
                total,
                format_args!("must have at most {MAX_TOTAL} {what} over all groups"),
            );
        }
    }
}

fn check_sizes(
    group: Revision<&ResourceGroup<'_>>,
    holder: Holder,
    path: &Path,
    errors: &mut FieldErrors,
) {
    let covered = group.map(|group| group.covered.len());
    covered.check_one_to(MAX_LIST_LENGTH, &path.field("coveredResources"), errors);
    let flavors = group.map(|group| group.flavors.len());
    flavors.check_one_to(MAX_LIST_LENGTH, &path.field("flavors"), errors);

    let quotas: usize = group.new.flavors.iter().map(|flavor| flavor.quotas.len()).sum();
    if quotas > MAX_QUOTAS_IN_GROUP && !holder.is_cohort {
        let detail =
            format_args!("must have at most {MAX_QUOTAS_IN_GROUP} resources over all its flavors");
        errors.invalid(path, quotas, detail);
    }

    let list = path.field("flavors");
    for (_, flavor) in group.map(|group| &group.flavors).by_name(&list, |flavor| &flavor.name) {
        let listed = flavor.map(|flavor| flavor.quotas.len());
        let is_new = listed.changed().or(covered.changed()).is_some();
        if is_new && listed.new != covered.new {
            let (name, listed, covered) = (Quoted(&flavor.new.name), listed.new, covered.new);
            let detail = format_args!(
                "flavor {name} must have as many resources as coveredResources ({covered}), not {listed}"
            );
            errors.invalid_object(path, detail);
        }
    }
}

fn check_quotas(
    flavor: Revision<&Flavor<'_>>,
    group: &ResourceGroup<'_>,
    holder: Holder,
    path: &Path,
    errors: &mut FieldErrors,
) {
    let quotas = flavor.map(|flavor| &flavor.quotas);
    quotas.map(Vec::len).check_one_to(MAX_LIST_LENGTH, path, errors);
    for ((path, quota), covered) in quotas.by_index(path).zip(&group.covered) {
        if quota.new.resource != *covered {
            let detail = format_args!(
                "must be {}, to follow the order of coveredResources",
                Quoted(covered)
            );
            errors.invalid(&path.field("name"), Quoted(&quota.new.resource), detail);
        }
        quotas::check(quota, holder, &path, errors);
    }
}
