//! Warns of a ClusterQueue, LocalQueue or Cohort that could admit nothing.

use schemars::JsonSchema;
use serde::Deserialize;
use shared::json::{Json, Text};
use shared::kube::text::Quoted;
use shared::kueue::api::GROUP;
use shared::kueue::queues::cohorts::find_cycle;
use shared::kueue::queues::objects::{ClusterQueue, LocalQueueSpec};
use shared::kueue::queues::obstacles::{Cause, Inspection, Obstacle, unselected_namespace};
use shared::kueue::queues::reader::{Reader, Source, sources};
use shared::kueue::queues::self_test;
use shared::policy::advice::{Action, unjudged};
use shared::{Change, Denial, ObjectMeta, Policy, Request, Verdict};

const LISTED: [&Source; 4] = [
    &sources::CLUSTER_QUEUE,
    &sources::RESOURCE_FLAVOR,
    &sources::ADMISSION_CHECK,
    &sources::TOPOLOGY,
];

/// This policy has no settings.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct QueueHealth {}

shared::export!(QueueHealth);

impl Policy for QueueHealth {
    /// Queues and flavors are applied in any order, so it refuses none.
    fn admit<'a>(&self, request: &Request<'a>) -> Result<Verdict<'a>, Denial> {
        if self_test::is_asked_for(request).unwrap_or(false) {
            let fetched = [&LISTED[..], &[&sources::COHORT, &sources::NAMESPACE]].concat();
            return Ok(self_test::run(request, &fetched, &LISTED));
        }
        Ok(match warnings(request) {
            Ok(warnings) => Action::Warn.verdict(request, warnings),
            Err(cause) => unjudged(request, &cause),
        })
    }
}

fn warnings(request: &Request<'_>) -> Result<Vec<String>, Denial> {
    let find_reasons = match &*request.kind.kind {
        _ if request.kind.group != GROUP || !request.sub_resource.is_empty() => {
            return Ok(Vec::new());
        }
        "ClusterQueue" => of_cluster_queue,
        "LocalQueue" => of_local_queue,
        "Cohort" => of_cohort,
        _ => return Ok(Vec::new()),
    };
    let object = match request.change::<Json<'_>>()? {
        Change::Create(new) => new,
        Change::Update { old, new } if !old.get("spec")?.same_as(new.get("spec")?) => new,
        _ => return Ok(Vec::new()),
    };
    let metadata: ObjectMeta<'_> = object.get("metadata")?.read()?;
    if metadata.deletion_timestamp.is_some() {
        return Ok(Vec::new());
    }
    let reasons = Reader::confirm(request, |reader| find_reasons(reader, object))?;
    let subject = format!("{} {}", request.kind.kind, Quoted(&metadata.name));
    Ok(reasons.iter().map(|reason| format!("{subject} can admit nothing: {reason}")).collect())
}

fn of_cluster_queue(reader: Reader<'_>, object: Json<'_>) -> Result<Vec<String>, Denial> {
    let mut obstacles = obstacles(reader, &object.read()?)?;
    let is_missing_object = |obstacle: &Obstacle| obstacle.cause == Cause::MissingObject;
    if obstacles.iter().any(is_missing_object) && !reader.has_cluster_queues()? {
        obstacles.retain(|obstacle| !is_missing_object(obstacle));
    }
    Ok(obstacles.iter().map(|obstacle| format!("it {}", obstacle.predicate)).collect())
}

/// It gives one reason, since the ClusterQueue's own warnings have them all.
fn of_local_queue(reader: Reader<'_>, object: Json<'_>) -> Result<Vec<String>, Denial> {
    let LocalQueueSpec { cluster_queue: name, .. } = object.get("spec")?.read()?;
    if name.is_empty() {
        return Ok(vec![
            "it names no ClusterQueue; create it anew with spec.clusterQueue".to_owned(),
        ]);
    }
    let Some(queue) = reader.get_current(&sources::CLUSTER_QUEUE, &name)? else {
        if !reader.has_cluster_queues()? {
            return Ok(Vec::new());
        }
        return Ok(vec![format!(
            "it names the {}",
            reader.describe_missing(&sources::CLUSTER_QUEUE, &name)
        )]);
    };
    let queue: ClusterQueue<'_> = queue.read()?;
    let mut obstacle = unselected_namespace(reader, &queue.spec)?;
    if obstacle.is_none() {
        obstacle = obstacles(reader, &queue)?.into_iter().next();
    }
    Ok(obstacle
        .iter()
        .map(|it| format!("its ClusterQueue {} {}", Quoted(&name), it.predicate))
        .collect())
}

fn of_cohort(reader: Reader<'_>, object: Json<'_>) -> Result<Vec<String>, Denial> {
    let mut way = Vec::new();
    for path in [["metadata", "name"], ["spec", "parentName"]] {
        way.push(object.at(&path)?.read::<Text<'_>>()?.into_owned());
    }
    let cycle = find_cycle(reader, way)?;
    Ok(cycle
        .iter()
        .map(|cycle| format!("its parents form a cycle, {cycle}; change a parentName"))
        .collect())
}

/// A check is often applied just before its queue, and its controller has then had no time to report.
fn obstacles(reader: Reader<'_>, queue: &ClusterQueue<'_>) -> Result<Vec<Obstacle>, Denial> {
    let mut obstacles = Inspection::of(reader, queue)?.obstacles;
    obstacles.retain(|obstacle| obstacle.cause != Cause::UnreportedCheck);
    Ok(obstacles)
}
