//! A Workload's `status`.

use shared::json::{StringMap, Text};
use shared::kueue::tolerations::Toleration;
use shared::view;

use super::spec::DEFAULT_POD_SET_NAME;
use super::whole::Whole;
use crate::resource_list::ResourceList;

view! {
    pub struct Status<'a> {
        conditions: Vec<Condition<'a>> = "conditions",
        admission: Option<Whole<'a, Admission<'a>>> = "admission",
        reclaimable: Vec<Reclaimable<'a>> = "reclaimablePods",
        checks: Vec<AdmissionCheck<'a>> = "admissionChecks",
        cluster_name: Option<Text<'a>> = "clusterName",
        nominated_clusters: Vec<Text<'a>> = "nominatedClusterNames",
    }

    pub struct Condition<'a> {
        name: Text<'a> = "type",
        status: Text<'a> = "status",
        observed_generation: i64 = "observedGeneration",
        since: Text<'a> = "lastTransitionTime",
        reason: Text<'a> = "reason",
        message: Text<'a> = "message",
    }

    pub struct Admission<'a> {
        cluster_queue: Option<Text<'a>> = "clusterQueue",
        given_assignments: Option<Vec<Assignment<'a>>> = "podSetAssignments",
    }

    pub struct Assignment<'a> {
        given_name: Option<Text<'a>> = "name",
        count: Option<i32> = "count",
        usage: ResourceList<'a> = "resourceUsage",
    }

    pub struct Reclaimable<'a> {
        name: Text<'a> = "name",
        count: i32 = "count",
    }

    pub struct AdmissionCheck<'a> {
        name: Text<'a> = "name",
        state: Text<'a> = "state",
        updates: Whole<'a, Vec<PodSetUpdate<'a>>> = "podSetUpdates",
    }

    pub struct PodSetUpdate<'a> {
        name: Text<'a> = "name",
        labels: StringMap<'a> = "labels",
        annotations: StringMap<'a> = "annotations",
        node_selector: StringMap<'a> = "nodeSelector",
        tolerations: Vec<Toleration<'a>> = "tolerations",
    }
}

impl<'a> Admission<'a> {
    pub fn assignments(&self) -> &[Assignment<'a>] {
        self.given_assignments.as_deref().unwrap_or_default()
    }
}

impl Assignment<'_> {
    pub fn name(&self) -> &str {
        self.given_name.as_deref().unwrap_or(DEFAULT_POD_SET_NAME)
    }
}
