//! The fields of a Workload that the rules read, in both versions, with the CRD's defaults.

use std::collections::BTreeMap;
use std::ops::Deref;

use shared::json::{FromJson, Json, Malformed, StringMap, Text};
use shared::{kueue, view};

use crate::admission::Admission;
use crate::admission_checks::AdmissionCheck;
use crate::conditions::Condition;
use crate::priority::ClassRef;
use crate::reclaim::Reclaimable;
use crate::template::Template;
use crate::topology::TopologyRequest;

pub const DEFAULT_POD_SET_NAME: &str = "main";

/// Ends the message of each rule that holds a Workload still while it has quota.
pub const WHILE_RESERVED: &str = "while the Workload has quota reserved";

view! {
    pub struct Workload<'a> {
        metadata: Metadata<'a> = "metadata",
        spec: Spec<'a> = "spec",
        status: Status<'a> = "status",
    }

    pub struct Metadata<'a> {
        annotations: StringMap<'a> = "annotations",
    }

    pub struct Spec<'a> {
        pod_sets: Option<Vec<Whole<'a, PodSet<'a>>>> = "podSets",
        queue_name: Option<Text<'a>> = "queueName",
        priority: Option<i32> = "priority",
        /// v1beta2 only.
        class_ref: Option<ClassRef<'a>> = "priorityClassRef",
        /// v1beta1 only.
        class_name: Option<Text<'a>> = "priorityClassName",
        /// v1beta1 only.
        class_source: Text<'a> = "priorityClassSource",
        max_seconds: Option<i32> = "maximumExecutionTimeSeconds",
    }

    pub struct PodSet<'a> {
        given_name: Option<Text<'a>> = "name",
        given_count: Option<i32> = "count",
        min_count: Option<i32> = "minCount",
        template: Template<'a> = "template",
        topology: TopologyRequest<'a> = "topologyRequest",
    }

    pub struct Status<'a> {
        conditions: Vec<Condition<'a>> = "conditions",
        admission: Option<Whole<'a, Admission<'a>>> = "admission",
        reclaimable: Vec<Reclaimable<'a>> = "reclaimablePods",
        checks: Vec<AdmissionCheck<'a>> = "admissionChecks",
        cluster_name: Option<Text<'a>> = "clusterName",
        nominated_clusters: Vec<Text<'a>> = "nominatedClusterNames",
    }
}

impl<'a> Workload<'a> {
    pub fn is_reserved(&self) -> bool {
        self.has_condition("QuotaReserved")
    }

    pub fn is_admitted(&self) -> bool {
        self.has_condition("Admitted")
    }

    fn has_condition(&self, name: &str) -> bool {
        let condition = self.status.conditions.iter().find(|condition| condition.name == name);
        condition.is_some_and(|condition| condition.status == "True")
    }

    pub fn is_elastic(&self) -> bool {
        kueue::is_elastic(&self.metadata.annotations)
    }

    pub fn pod_sets(&self) -> &[Whole<'a, PodSet<'a>>] {
        self.spec.pod_sets.as_deref().unwrap_or_default()
    }

    /// Each pod set's count, by its name.
    pub fn pod_counts(&self) -> Counts<'_> {
        counts(self.pod_sets().iter().map(|pod_set| (pod_set.name(), pod_set.count())))
    }
}

impl PodSet<'_> {
    pub fn name(&self) -> &str {
        self.given_name.as_deref().unwrap_or(DEFAULT_POD_SET_NAME)
    }

    pub fn count(&self) -> i32 {
        self.given_count.unwrap_or(1)
    }
}

/// Numbers of pods, by the name of their pod set.
pub type Counts<'r> = BTreeMap<&'r str, i32>;

/// `collect` would sort first, and so link a sorting routine into the module.
pub fn counts<'r>(entries: impl Iterator<Item = (&'r str, i32)>) -> Counts<'r> {
    let mut counts = Counts::new();
    counts.extend(entries);
    counts
}

/// A view that keeps its JSON, for the rules that compare every field of it.
pub struct Whole<'a, T> {
    pub json: Json<'a>,
    pub view: T,
}

impl<'a, T: FromJson<'a>> FromJson<'a> for Whole<'a, T> {
    fn from_json(json: Json<'a>) -> Result<Self, Malformed> {
        Ok(Self { json, view: json.read()? })
    }
}

impl<T> Deref for Whole<'_, T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.view
    }
}
