//! What one pod set asks of a queue: its quota, and the nodes that it can use.

use shared::json::{StringMap, Text};
use shared::kube::labels::Requirement;
use shared::kube::resources::ResourceList;
use shared::kube::text::Quoted;
use shared::kueue::framework::Framework;
use shared::kueue::pod_set::PodSet;
use shared::kueue::queues::objects::Toleration;
use shared::kueue::queues::reader::{Reader, sources};
use shared::kueue::rules::topology::TopologyRequest;
use shared::{Denial, view};

use crate::accounting::Accounting;
use crate::limit_range::LimitRanges;
use crate::requests::{Defaulter, Requests};

view! {
    /// At `Pod.spec`.
    struct Scheduling<'a> {
        runtime_class: Text<'a> = "runtimeClassName",
        node_selector: StringMap<'a> = "nodeSelector",
        tolerations: Vec<Toleration<'a>> = "tolerations",
    }

    /// At `Pod.spec.affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms`.
    pub struct NodeTerm<'a> {
        requirements: Vec<Requirement<'a>> = "matchExpressions",
    }
}

pub struct Need<'a> {
    /// `None` where the job has no other pod set.
    name: Option<Text<'a>>,
    /// The fewest Pods with which it may start.
    pub count: i32,
    /// Whether that is fewer than it asks for.
    pub is_reduced: bool,
    pub requests: Requests<'a>,
    /// The quota of one Pod.
    pub quota: ResourceList,
    pub defaulter: Defaulter,
    pub node_selector: StringMap<'a>,
    /// Of the required node affinity. A node must meet one of them.
    pub node_terms: Vec<NodeTerm<'a>>,
    pub tolerations: Vec<Toleration<'a>>,
    pub topology: Option<TopologyRequest>,
}

impl<'a> Need<'a> {
    pub fn of(
        reader: Reader<'_>,
        framework: &Framework,
        pods: PodSet<'a>,
        is_only_one: bool,
        ranges: &LimitRanges,
        accounting: &Accounting,
    ) -> Result<Self, Denial> {
        let defaulter =
            if framework.is_counted_from_pods { Defaulter::ApiServer } else { Defaulter::Kueue };
        let Scheduling { runtime_class, node_selector, mut tolerations } = pods.spec.read()?;
        let mut overhead = ResourceList::default();
        if !runtime_class.is_empty()
            && let Some(class) = reader.get_current(&sources::RUNTIME_CLASS, &runtime_class)?
        {
            overhead = class.at(&["overhead", "podFixed"])?.read()?;
            if defaulter == Defaulter::ApiServer {
                tolerations.extend(class.at(&["scheduling", "tolerations"])?.read::<Vec<_>>()?);
            }
        }
        let requests = Requests::of(pods.spec, defaulter, ranges, &overhead)?;
        let required =
            ["affinity", "nodeAffinity", "requiredDuringSchedulingIgnoredDuringExecution"];
        let count = pods.min_count.unwrap_or(pods.count).min(pods.count).max(0);
        Ok(Self {
            count,
            is_reduced: count < pods.count,
            quota: accounting.quota_for(&requests.total),
            requests,
            defaulter,
            node_selector,
            node_terms: pods.spec.at(&required)?.get("nodeSelectorTerms")?.read()?,
            tolerations,
            topology: TopologyRequest::of(&pods),
            name: Some(pods.name).filter(|_| !is_only_one),
        })
    }

    /// `it`, or the pod set by name.
    pub fn subject(&self) -> String {
        self.name
            .as_ref()
            .map_or_else(|| "it".to_owned(), |name| format!("its pod set {}", Quoted(name)))
    }

    /// What to put before a sentence about one of its Pods.
    pub fn place(&self) -> String {
        self.name.as_ref().map(|_| format!("in {}, ", self.subject())).unwrap_or_default()
    }
}
