//! The fields of a ClusterQueue that the rules read, in both versions.

use shared::json::{Json, Text};
use shared::kube::labels::LabelSelector;
use shared::view;

use crate::queue::FairSharing;
use crate::resource_groups::ResourceGroup;

view! {
    /// At `ClusterQueue.spec`.
    pub struct Spec<'a> {
        /// v1beta1 only.
        cohort: Option<Text<'a>> = "cohort",
        /// v1beta2 only.
        cohort_name: Option<Text<'a>> = "cohortName",
        resource_groups: Vec<ResourceGroup<'a>> = "resourceGroups",
        namespace_selector: LabelSelector<'a> = "namespaceSelector",
        queueing_strategy: Option<Text<'a>> = "queueingStrategy",
        stop_policy: Option<Text<'a>> = "stopPolicy",
        preemption: Preemption<'a> = "preemption",
        fungibility: Fungibility<'a> = "flavorFungibility",
        fair_sharing: FairSharing<'a> = "fairSharing",
        admission_scope: AdmissionScope<'a> = "admissionScope",
        /// v1beta1 only.
        check_names: Vec<Text<'a>> = "admissionChecks",
        check_strategy: Option<CheckStrategy<'a>> = "admissionChecksStrategy",
        /// v1beta2 only.
        concurrent_admission: Json<'a> = "concurrentAdmissionPolicy",
    }

    pub struct Preemption<'a> {
        reclaim: Option<Text<'a>> = "reclaimWithinCohort",
        borrow: BorrowWithinCohort<'a> = "borrowWithinCohort",
        within_queue: Option<Text<'a>> = "withinClusterQueue",
    }

    pub struct BorrowWithinCohort<'a> {
        policy: Option<Text<'a>> = "policy",
    }

    pub struct Fungibility<'a> {
        when_can_borrow: Option<Text<'a>> = "whenCanBorrow",
        when_can_preempt: Option<Text<'a>> = "whenCanPreempt",
        preference: Option<Text<'a>> = "preference",
    }

    pub struct AdmissionScope<'a> {
        mode: Option<Text<'a>> = "admissionMode",
    }

    pub struct CheckStrategy<'a> {
        checks: Vec<AdmissionCheck<'a>> = "admissionChecks",
    }

    pub struct AdmissionCheck<'a> {
        name: Text<'a> = "name",
        on_flavors: Vec<Text<'a>> = "onFlavors",
    }
}
