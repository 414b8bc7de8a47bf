//! A Workload's `spec`.

use shared::json::{StringMap, Text};
use shared::view;

use super::whole::Whole;
use crate::resource_list::ResourceList;

pub const DEFAULT_POD_SET_NAME: &str = "main";

view! {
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

    pub struct ClassRef<'a> {
        group: Text<'a> = "group",
        kind: Text<'a> = "kind",
        name: Text<'a> = "name",
    }

    pub struct Template<'a> {
        metadata: Metadata<'a> = "metadata",
        pod: Pod<'a> = "spec",
    }

    pub struct Metadata<'a> {
        labels: StringMap<'a> = "labels",
        annotations: StringMap<'a> = "annotations",
    }

    pub struct Pod<'a> {
        init_containers: Vec<Container<'a>> = "initContainers",
        containers: Vec<Container<'a>> = "containers",
        resources: Resources<'a> = "resources",
    }

    pub struct Container<'a> {
        resources: Resources<'a> = "resources",
    }

    pub struct Resources<'a> {
        requests: ResourceList<'a> = "requests",
        limits: ResourceList<'a> = "limits",
    }

    pub struct TopologyRequest<'a> {
        slice_level: Option<Text<'a>> = "podSetSliceRequiredTopology",
        slice_size: Option<i32> = "podSetSliceSize",
        /// v1beta2 only.
        layers: Vec<Layer> = "podsetSliceRequiredTopologyConstraints",
        sub_groups: i32 = "subGroupCount",
    }

    pub struct Layer {
        size: i32 = "size",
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
