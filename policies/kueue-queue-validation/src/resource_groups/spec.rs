//! The fields of `spec.resourceGroups`, and the object that holds them.

use shared::json::{Json, Text};
use shared::view;

view! {
    pub struct ResourceGroup<'a> {
        covered: Vec<Text<'a>> = "coveredResources",
        flavors: Vec<Flavor<'a>> = "flavors",
    }

    pub struct Flavor<'a> {
        name: Text<'a> = "name",
        quotas: Vec<Quota<'a>> = "resources",
    }

    pub struct Quota<'a> {
        resource: Text<'a> = "name",
        nominal: Json<'a> = "nominalQuota",
        borrowing_limit: Json<'a> = "borrowingLimit",
        lending_limit: Json<'a> = "lendingLimit",
    }
}

/// The ClusterQueue or Cohort whose quotas these are.
#[derive(Clone, Copy)]
pub struct Holder {
    /// The field that would name a cohort to borrow from and lend to, if it names none.
    pub missing_parent: Option<&'static str>,
    /// A Cohort also lends what its members lend, and has no limits on its total size.
    pub is_cohort: bool,
}

impl Holder {
    pub fn cluster_queue(field: &'static str, parent: Option<&str>) -> Self {
        Self { missing_parent: parent.is_none_or(str::is_empty).then_some(field), is_cohort: false }
    }

    pub fn cohort(field: &'static str, parent: Option<&str>) -> Self {
        Self { is_cohort: true, ..Self::cluster_queue(field, parent) }
    }
}
