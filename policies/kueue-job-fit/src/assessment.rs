//! The steps that Kueue takes from a job to its quota, up to the first that it could never get past.

use shared::Denial;
use shared::json::{Json, Malformed, Text};
use shared::kube::text::Quoted;
use shared::kueue::kinds::GenericJob;
use shared::kueue::pod_set::{MAX_POD_SETS, PodSet};
use shared::kueue::queues::objects::{ClusterQueue, LocalQueueSpec, is_held};
use shared::kueue::queues::obstacles::{Cause, Flavor, Inspection, unselected_namespace};
use shared::kueue::queues::reader::{Reader, nearest, sources};

use crate::accounting::Accounting;
use crate::limit_range::LimitRanges;
use crate::need::Need;
use crate::placement::Placement;

/// Every cluster has these, so nobody gives them to `check`.
const BUILT_IN_PRIORITY_CLASSES: [&str; 2] = ["system-cluster-critical", "system-node-critical"];

pub enum Finding {
    /// Why the job cannot start, and what to change.
    Never(String),
    /// A state that ends without any change to the job or to its quota.
    Waits(String),
    /// Why Kueue does not see the job.
    NotQueued(String),
}

pub struct Assessment<'s, 'a> {
    job: &'s GenericJob<'a>,
    queue: &'s str,
    accounting: &'s Accounting,
}

impl<'s, 'a> Assessment<'s, 'a> {
    pub fn new(job: &'s GenericJob<'a>, queue: &'s str, accounting: &'s Accounting) -> Self {
        Self { job, queue, accounting }
    }

    pub fn run(&self, reader: Reader<'_>) -> Result<Option<Finding>, Denial> {
        let pod_sets = self.job.pod_sets()?;
        if pod_sets.is_empty() {
            return Ok(None);
        }
        let never = |cause| Ok(Some(Finding::Never(cause)));
        let Some(local) = reader.get_current(&sources::LOCAL_QUEUE, self.queue)? else {
            return if reader.has_cluster_queues()? {
                never(self.missing_queue(reader))
            } else {
                Ok(None)
            };
        };
        let local: LocalQueueSpec<'_> = local.get("spec")?.read()?;
        if local.cluster_queue.is_empty() {
            let name = Quoted(self.queue);
            return never(format!("its LocalQueue {name} names no ClusterQueue; use another"));
        }
        let Some(queue) = reader.get_current(&sources::CLUSTER_QUEUE, &local.cluster_queue)? else {
            let missing = reader.describe_missing(&sources::CLUSTER_QUEUE, &local.cluster_queue);
            let cause = format!("its LocalQueue {} names the {missing}", Quoted(self.queue));
            return if reader.has_cluster_queues()? { never(cause) } else { Ok(None) };
        };
        let queue: ClusterQueue<'_> = queue.read()?;
        let queue_name = format!("its ClusterQueue {}", Quoted(&queue.metadata.name));

        let Inspection { flavors, obstacles, .. } = Inspection::of(reader, &queue)?;
        let (passing, lasting): (Vec<_>, Vec<_>) = obstacles
            .into_iter()
            .chain(unselected_namespace(reader, &queue.spec)?)
            .partition(|it| matches!(it.cause, Cause::InactiveCheck | Cause::UnreportedCheck));
        if let Some(obstacle) = lasting.first() {
            return never(format!("{queue_name} {}", obstacle.predicate));
        }
        if let Some(cause) = self.missing_priority_class(reader, &pod_sets)? {
            return never(cause);
        }
        if let Some(cause) = self.misfit(reader, pod_sets, &queue, &flavors)? {
            return never(cause);
        }

        let local_name = format!("its LocalQueue {}", Quoted(self.queue));
        for (name, policy) in
            [(&local_name, &local.stop_policy), (&queue_name, &queue.spec.stop_policy)]
        {
            if is_held(policy) {
                let state = format!(
                    "{name} is held: its stopPolicy is {}; wait, or use another queue",
                    Quoted(policy)
                );
                return Ok(Some(Finding::Waits(state)));
            }
        }
        Ok(passing
            .first()
            .map(|obstacle| Finding::Waits(format!("{queue_name} {}", obstacle.predicate))))
    }

    fn missing_queue(&self, reader: Reader<'_>) -> String {
        let known = match reader.is_thorough {
            true => reader.names(&sources::LOCAL_QUEUE).unwrap_or_default(),
            false => Vec::new(),
        };
        let here = || {
            known.iter().filter(|(home, _)| home == reader.namespace).map(|(_, name)| name.as_str())
        };
        let namesakes = known.iter().filter(|(_, name)| name == self.queue);
        let elsewhere = match reader.may_name_other_namespaces() {
            true => namesakes.map(|(home, _)| home).min(),
            false => None,
        };
        let advice = match (nearest(self.queue, here()), elsewhere, here().min()) {
            (Some(meant), ..) => format!("did you mean {}?", Quoted(meant)),
            (None, Some(home), _) => format!("the namespace {} has one of that name", Quoted(home)),
            (None, None, Some(other)) => {
                format!("create it, or use another, such as {}", Quoted(other))
            }
            (None, None, None) => "create it, or use a namespace that has one".to_owned(),
        };
        let (queue, namespace) = (Quoted(self.queue), Quoted(reader.namespace));
        format!(
            "its LocalQueue {queue} in the namespace {namespace} {}; {advice}",
            reader.is_missing()
        )
    }

    /// Kueue reads only the first class that the job names.
    fn missing_priority_class(
        &self,
        reader: Reader<'_>,
        pod_sets: &[PodSet<'a>],
    ) -> Result<Option<String>, Denial> {
        let job = &self.job.object;
        let mut source = &sources::WORKLOAD_PRIORITY_CLASS;
        let mut name = Text::Borrowed(job.workload_priority_class());
        if name.is_empty() {
            source = &sources::PRIORITY_CLASS;
            name =
                job.framework.priority_class.map_or(Ok(name), |path| job.json.at(path)?.read())?;
            for pods in pod_sets {
                if name.is_empty() {
                    name = pods.spec.get("priorityClassName")?.read()?;
                }
            }
        }
        if name.is_empty()
            || BUILT_IN_PRIORITY_CLASSES.contains(&&*name)
            || reader.get(source, &name)?.is_some()
        {
            return Ok(None);
        }
        Ok(Some(format!("it names the {}", reader.describe_missing(source, &name))))
    }

    fn misfit(
        &self,
        reader: Reader<'_>,
        pod_sets: Vec<PodSet<'a>>,
        queue: &ClusterQueue<'_>,
        flavors: &[Flavor],
    ) -> Result<Option<String>, Denial> {
        if pod_sets.len() > MAX_POD_SETS {
            return Ok(Some(format!(
                "it has more than the {MAX_POD_SETS} pod sets that Kueue can queue together; split it"
            )));
        }
        if has_progressed(self.job.object.json.get("status")?)? {
            return Ok(None);
        }
        let ranges = LimitRanges::of_namespace(reader)?;
        let is_only_one = pod_sets.len() == 1;
        let mut needs = Vec::new();
        for pods in pod_sets {
            // What a claim takes of the quota is Kueue's DRA configuration's to say.
            if pods.spec.get("resourceClaims")?.items()?.next().is_some() {
                return Ok(None);
            }
            let need = Need::of(
                reader,
                self.job.object.framework,
                pods,
                is_only_one,
                &ranges,
                self.accounting,
            )?;
            if let Some(refusal) = need.requests.refusal(&ranges) {
                return Ok(Some(format!("{}{refusal}", need.place())));
            }
            needs.push(need);
        }
        Placement { reader, queue, flavors, accounting: self.accounting }.misfit(&needs)
    }
}

/// Kueue asks no quota for the Pods of a Job or a JobSet that have finished.
fn has_progressed(status: Json<'_>) -> Result<bool, Malformed> {
    for part in status.get("replicatedJobsStatus")?.items()?.chain([status]) {
        let [succeeded, failed_indexes] = part.pick(["succeeded", "failedIndexes"])?;
        if succeeded.read::<i32>()? > 0 || !failed_indexes.read::<Text<'_>>()?.is_empty() {
            return Ok(true);
        }
    }
    Ok(false)
}
