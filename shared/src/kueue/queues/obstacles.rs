//! What keeps a ClusterQueue from admitting anything, or anything from one namespace.

use std::collections::BTreeSet;

use super::cohorts::find_cycle;
use super::objects::{ClusterQueue, ClusterQueueSpec, FlavorSpec};
use super::reader::{Reader, Source, sources};
use crate::json::{Json, StringMap, Text};
use crate::kube::condition::Condition;
use crate::kube::labels::NAMESPACE_NAME_LABEL;
use crate::kube::text::{MAX_LISTED, Quoted};
use crate::kueue::keys::MULTIKUEUE;
use crate::{Denial, view};

const PROVISIONING: &str = "kueue.x-k8s.io/provisioning-request";

view! {
    /// At `Topology.spec.levels`.
    struct Level<'a> {
        label: Text<'a> = "nodeLabel",
    }
}

/// One reason why a ClusterQueue admits nothing.
pub struct Obstacle {
    /// What sort of reason it is.
    pub cause: Cause,
    /// What to put after the queue's name, such as `has no namespaceSelector; ...`.
    pub predicate: String,
}

/// The sorts of [`Obstacle`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Cause {
    /// An object that the queue names is not there.
    MissingObject,
    /// The queue cannot work as it is written.
    Mistake,
    /// The controller of an admission check reports it inactive.
    InactiveCheck,
    /// That controller has not reported at all, perhaps because the check is new.
    UnreportedCheck,
}

/// A flavor that a ClusterQueue names.
pub struct Flavor {
    /// Its name.
    pub name: String,
    /// Its nodes.
    pub spec: FlavorSpec<'static>,
    /// The levels of its Topology, if it has one that was found.
    pub levels: Option<Vec<Text<'static>>>,
}

/// A ClusterQueue, with the objects that it names.
pub struct Inspection<'r> {
    reader: Reader<'r>,
    /// Those that exist.
    pub flavors: Vec<Flavor>,
    /// At most [`MAX_LISTED`].
    pub obstacles: Vec<Obstacle>,
}

impl<'r> Inspection<'r> {
    /// Looks up all that `queue` names. Whether it is held is left to the caller.
    pub fn of(reader: Reader<'r>, queue: &ClusterQueue<'_>) -> Result<Self, Denial> {
        let mut inspection = Self { reader, flavors: Vec::new(), obstacles: Vec::new() };
        if queue.metadata.deletion_timestamp.is_some() {
            inspection.add(Cause::Mistake, "is being deleted; use another".to_owned());
        }
        if queue.spec.namespace_selector.is_none() {
            let predicate =
                "has no namespaceSelector, and so selects no namespace; set it to {} to select all";
            inspection.add(Cause::Mistake, predicate.to_owned());
        }
        for name in queue.spec.flavor_names() {
            if let Some(flavor) = inspection.find(&sources::RESOURCE_FLAVOR, name, "names the")? {
                let spec = flavor.get("spec")?.read()?;
                inspection.flavors.push(Flavor { name: name.to_owned(), spec, levels: None });
            }
        }
        let dispatches = inspection.inspect_checks(&queue.spec)?;
        inspection.inspect_topologies(dispatches)?;
        if let Some(cycle) = find_cycle(reader, vec![queue.spec.cohort().to_owned()])? {
            inspection.add(
                Cause::Mistake,
                format!("is below a cycle of Cohorts, {cycle}; change a parentName"),
            );
        }
        Ok(inspection)
    }

    fn add(&mut self, cause: Cause, predicate: String) {
        if self.obstacles.len() < MAX_LISTED {
            self.obstacles.push(Obstacle { cause, predicate });
        }
    }

    /// `verb` leads from the queue to the object, where that is missing.
    fn find(
        &mut self,
        source: &Source,
        name: &str,
        verb: &str,
    ) -> Result<Option<Json<'static>>, Denial> {
        if self.obstacles.len() == MAX_LISTED {
            return Ok(None);
        }
        let object = self.reader.get(source, name)?;
        if object.is_none() {
            let missing = self.reader.describe_missing(source, name);
            self.add(Cause::MissingObject, format!("{verb} {missing}"));
        }
        Ok(object)
    }

    /// Tells whether one of them is MultiKueue's.
    fn inspect_checks(&mut self, queue: &ClusterQueueSpec<'_>) -> Result<bool, Denial> {
        let mut checks: Vec<_> = queue.check_names.iter().map(|name| (name, &[][..])).collect();
        if checks.is_empty() {
            checks.extend(
                queue.check_strategy.checks.iter().map(|rule| (&rule.name, &*rule.on_flavors)),
            );
        }
        let (mut dispatcher, mut provisioner, mut seen) = (None, None, BTreeSet::new());
        for (name, on_flavors) in checks.into_iter().filter(|(name, _)| seen.insert(&***name)) {
            let Some(check) = self.find(&sources::ADMISSION_CHECK, name, "names the")? else {
                continue;
            };
            self.inspect_activity(name, check)?;
            match &*check.at(&["spec", "controllerName"])?.read::<Text<'_>>()? {
                PROVISIONING => provisioner = Some(name),
                MULTIKUEUE => {
                    if let Some(other) = dispatcher.replace(name) {
                        let [one, other] = [other, name].map(|name| Quoted(name));
                        self.add(
                            Cause::Mistake,
                            format!("has two MultiKueue checks, {one} and {other}; keep one"),
                        );
                    }
                    let is_left_out = |flavor| !on_flavors.iter().any(|named| named == flavor);
                    if !on_flavors.is_empty() && queue.flavor_names().any(is_left_out) {
                        let name = Quoted(name);
                        let predicate = format!(
                            "has the MultiKueue check {name} on only some flavors; remove its onFlavors"
                        );
                        self.add(Cause::Mistake, predicate);
                    }
                }
                _ => {}
            }
        }
        if let (Some(dispatcher), Some(provisioner)) = (dispatcher, provisioner) {
            let [one, other] = [dispatcher, provisioner].map(|name| Quoted(name));
            let predicate = format!(
                "has both the MultiKueue check {one} and the provisioning check {other}; keep one"
            );
            self.add(Cause::Mistake, predicate);
        }
        Ok(dispatcher.is_some())
    }

    /// A manifest has no status, so only a stored check can be inactive.
    fn inspect_activity(&mut self, name: &str, check: Json<'_>) -> Result<(), Denial> {
        let conditions: Vec<Condition<'_>> = check.at(&["status", "conditions"])?.read()?;
        let active = conditions.iter().find(|condition| condition.kind == "Active");
        let cause = match active.map(|condition| &*condition.status) {
            Some("True") => return Ok(()),
            None if check.at(&["metadata", "uid"])?.is_null() => return Ok(()),
            None => Cause::UnreportedCheck,
            Some(_) => Cause::InactiveCheck,
        };
        let name = Quoted(name);
        self.add(cause, format!("waits for the AdmissionCheck {name}, which is not active; see its status and its controller"));
        Ok(())
    }

    /// A queue that dispatches its jobs needs no Topology of its own.
    fn inspect_topologies(&mut self, dispatches: bool) -> Result<(), Denial> {
        let mut flavors = std::mem::take(&mut self.flavors);
        for flavor in &mut flavors {
            let Some(name) = &flavor.spec.topology else { continue };
            let topology = match dispatches {
                true => self.reader.get(&sources::TOPOLOGY, name)?,
                false => self.find(
                    &sources::TOPOLOGY,
                    name,
                    &format!("has the flavor {} in the", Quoted(&flavor.name)),
                )?,
            };
            if let Some(topology) = topology {
                let levels: Vec<Level<'_>> = topology.at(&["spec", "levels"])?.read()?;
                flavor.levels = Some(levels.into_iter().map(|level| level.label).collect());
            }
        }
        self.flavors = flavors;
        Ok(())
    }
}

/// The obstacle, if `queue` has a `namespaceSelector` that does not select the reader's namespace.
pub fn unselected_namespace(
    reader: Reader<'_>,
    queue: &ClusterQueueSpec<'_>,
) -> Result<Option<Obstacle>, Denial> {
    let Some(selector) = queue.namespace_selector.as_ref().filter(|it| !it.is_empty()) else {
        return Ok(None);
    };
    let Some(namespace) = reader.get_current(&sources::NAMESPACE, reader.namespace)? else {
        return Ok(None);
    };
    let labels: StringMap<'_> = namespace.at(&["metadata", "labels"])?.read()?;
    let mut unmet = selector.unmet(&labels);
    if !unmet.is_empty() && !knows_labels(reader)? {
        unmet.retain(|(key, _)| *key == NAMESPACE_NAME_LABEL);
    }
    let Some((key, requirement)) = unmet.first() else { return Ok(None) };
    // The values of any label may be the names of other namespaces, and those of this one are.
    let may_quote = match *key == NAMESPACE_NAME_LABEL {
        true => reader.may_name_other_namespaces(),
        false => reader.may_disclose(&sources::CLUSTER_QUEUE),
    };
    let detail = match may_quote {
        true => format!(
            ": its namespaceSelector asks for {requirement}; label the namespace, or use another queue"
        ),
        false => "; use another queue, or have its namespaceSelector changed".to_owned(),
    };
    let predicate = format!("does not select the namespace {}{detail}", Quoted(reader.namespace));
    Ok(Some(Obstacle { cause: Cause::Mistake, predicate }))
}

/// Offline, a Namespace that was not given is made up, and is on no list.
fn knows_labels(reader: Reader<'_>) -> Result<bool, Denial> {
    if !reader.is_partial || !reader.is_thorough {
        return Ok(true);
    }
    Ok(reader.names(&sources::NAMESPACE)?.iter().any(|(_, name)| name == reader.namespace))
}
