//! Kueue's defaults for new ClusterQueues, ResourceFlavors and Workloads.

use schemars::JsonSchema;
use serde::Deserialize;
use shared::json::{Draft, Json, Malformed, Text};
use shared::kueue::api::GROUP;
use shared::{Change, Denial, Policy, Request, Verdict};

const FINALIZERS: &[&str] = &["metadata", "finalizers"];
const IN_USE: &str = "kueue.x-k8s.io/resource-in-use";

const POD_SETS: &[&str] = &["spec", "podSets"];

const PREEMPTION_POLICIES: [&[&str]; 3] = [
    &["spec", "preemption", "reclaimWithinCohort"],
    &["spec", "preemption", "borrowWithinCohort", "policy"],
    &["spec", "preemption", "withinClusterQueue"],
];

/// This policy has no settings.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct QueueDefaults {}

/// Edits the draft of an object, and tells whether there was anything to add.
type Mutation = for<'a> fn(Json<'a>, &mut Draft<'a>) -> Result<bool, Malformed>;

impl Policy for QueueDefaults {
    fn admit<'a>(&self, request: &Request<'a>) -> Result<Verdict<'a>, Denial> {
        if request.kind.group != GROUP || !request.sub_resource.is_empty() {
            return Ok(Verdict::accept());
        }
        let mutations: &[Mutation] = match &*request.kind.kind {
            "ClusterQueue" => &[add_finalizer, forbid_preemption],
            "ResourceFlavor" => &[add_finalizer],
            "Workload" => &[name_pod_sets],
            _ => return Ok(Verdict::accept()),
        };
        let Change::Create(object) = request.change()? else { return Ok(Verdict::accept()) };
        let mut draft = Draft::of(object);
        let mut changed = false;
        for mutate in mutations {
            changed |= mutate(object, &mut draft)?;
        }
        Ok(if changed { Verdict::mutate(draft) } else { Verdict::accept() })
    }
}

fn add_finalizer<'a>(object: Json<'a>, draft: &mut Draft<'a>) -> Result<bool, Malformed> {
    let finalizers: Vec<Text<'_>> = object.at(FINALIZERS)?.read()?;
    let missing = !finalizers.iter().any(|finalizer| finalizer == IN_USE);
    if missing {
        draft.push(FINALIZERS, IN_USE)?;
    }
    Ok(missing)
}

/// Sets each preemption policy that is absent to `Never`.
fn forbid_preemption<'a>(queue: Json<'a>, draft: &mut Draft<'a>) -> Result<bool, Malformed> {
    // Kueue's CRD fills in a spec, but does not create one.
    if queue.get("spec")?.is_null() {
        return Ok(false);
    }
    let mut changed = false;
    for policy in PREEMPTION_POLICIES {
        if queue.at(policy)?.is_null() {
            draft.set(policy, "Never")?;
            changed = true;
        }
    }
    Ok(changed)
}

fn name_pod_sets<'a>(workload: Json<'a>, draft: &mut Draft<'a>) -> Result<bool, Malformed> {
    let pod_sets: Vec<Json<'_>> = workload.at(POD_SETS)?.read()?;
    let mut changed = false;
    for (pod_set, edited) in pod_sets.iter().zip(draft.at(POD_SETS)?.items()?) {
        if pod_set.get("name")?.is_null() {
            edited.set(&["name"], "main")?;
            changed = true;
        }
    }
    Ok(changed)
}

shared::export!(QueueDefaults);
