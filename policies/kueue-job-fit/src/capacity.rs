//! The most that a ClusterQueue could ever have: its own quota, and what its tree of cohorts could lend it.

use std::collections::BTreeMap;

use shared::json::{Json, Malformed, Text};
use shared::kube::resources::nanos;
use shared::kueue::queues::objects::ClusterQueue;
use shared::kueue::queues::reader::{Reader, sources};
use shared::{Denial, view};

use crate::accounting::rounded;

view! {
    /// At `ClusterQueue.spec.resourceGroups.flavors.resources`.
    struct QuotaFields<'a> {
        resource: Text<'a> = "name",
        nominal: Json<'a> = "nominalQuota",
        borrowing_limit: Json<'a> = "borrowingLimit",
        lending_limit: Json<'a> = "lendingLimit",
    }
}

/// Numbers each pair of a flavor and a resource that a job could use.
pub struct Slots<'q> {
    flavors: BTreeMap<&'q str, usize>,
    resources: Vec<&'q str>,
}

/// What a queue could have in each slot.
pub struct Capacity<'q> {
    slots: Slots<'q>,
    own: Node,
    most: Vec<i128>,
}

/// A ClusterQueue or a cohort: its quota in each slot where it has one.
type Node = BTreeMap<usize, Quota>;

#[derive(Clone, Copy, Default)]
struct Quota {
    /// For a cohort, with what its members lend.
    amount: i128,
    borrowing_limit: Option<i128>,
    lending_limit: Option<i128>,
}

impl Quota {
    fn lent(self) -> i128 {
        self.lending_limit.map_or(self.amount, |limit| limit.min(self.amount))
    }

    /// The most that it could have, given the most that its parent could.
    fn most(self, of_parent: i128) -> i128 {
        let reachable = (self.amount - self.lent()).saturating_add(of_parent);
        self.borrowing_limit
            .map_or(reachable, |limit| reachable.min(self.amount.saturating_add(limit)))
    }
}

impl<'q> Slots<'q> {
    pub fn new(flavors: impl Iterator<Item = &'q str>, resources: Vec<&'q str>) -> Self {
        let mut numbered = BTreeMap::new();
        for flavor in flavors {
            let next = numbered.len();
            numbered.entry(flavor).or_insert(next);
        }
        Self { flavors: numbered, resources }
    }

    fn len(&self) -> usize {
        self.flavors.len() * self.resources.len()
    }

    fn find(&self, flavor: usize, resource: &str) -> Option<usize> {
        Some(flavor * self.resources.len() + self.resources.iter().position(|it| *it == resource)?)
    }

    /// Calls `found` with each quota of a `resources` list that is in a slot.
    fn read_flavor(
        &self,
        name: &str,
        quotas: Json<'_>,
        found: &mut dyn FnMut(usize, Quota),
    ) -> Result<(), Malformed> {
        let Some(&flavor) = self.flavors.get(name) else { return Ok(()) };
        for quota in quotas.items()? {
            let QuotaFields { resource, nominal, borrowing_limit, lending_limit } = quota.read()?;
            let Some(slot) = self.find(flavor, &resource) else { continue };
            let amount = |json: Json<'_>| match nanos(json) {
                _ if json.is_null() => Ok(None),
                Ok(amount) if amount >= 0 => Ok(Some(rounded(&resource, amount))),
                _ => Err(json.malformed("a quantity that is not negative")),
            };
            let quota = Quota {
                amount: amount(nominal)?.ok_or_else(|| nominal.malformed("given"))?,
                borrowing_limit: amount(borrowing_limit)?,
                lending_limit: amount(lending_limit)?,
            };
            found(slot, quota);
        }
        Ok(())
    }

    fn read_spec(
        &self,
        spec: Json<'_>,
        found: &mut dyn FnMut(usize, Quota),
    ) -> Result<(), Malformed> {
        for group in spec.get("resourceGroups")?.items()? {
            for flavor in group.get("flavors")?.items()? {
                let [name, quotas] = flavor.pick(["name", "resources"])?;
                self.read_flavor(&name.read::<Text<'_>>()?, quotas, found)?;
            }
        }
        Ok(())
    }
}

impl<'q> Capacity<'q> {
    /// The queue's own quota.
    pub fn own(queue: &ClusterQueue<'_>, slots: Slots<'q>) -> Result<Self, Malformed> {
        let mut own = Node::new();
        for flavor in queue.spec.resource_groups.iter().flat_map(|group| &group.flavors) {
            slots.read_flavor(&flavor.name, flavor.quotas, &mut |slot, quota| {
                own.insert(slot, quota);
            })?;
        }
        let most = (0..slots.len()).map(|slot| own.get(&slot).map_or(0, |it| it.amount)).collect();
        Ok(Self { slots, own, most })
    }

    /// Adds what the queue could borrow. This lists all Cohorts and ClusterQueues.
    pub fn add_cohort(
        &mut self,
        reader: Reader<'_>,
        queue: &ClusterQueue<'_>,
    ) -> Result<(), Denial> {
        let mut tree = Tree::around(reader, queue.spec.cohort(), &self.slots)?;
        tree.lend(queue.spec.cohort(), &self.own);
        reader.list(&sources::CLUSTER_QUEUE, None, |other| {
            let spec = other.get("spec")?;
            let cohort = spec.pick(["cohortName", "cohort"])?.into_iter().find_map(Json::as_text);
            let is_this_one =
                other.at(&["metadata", "name"])?.read::<Text<'_>>()? == queue.metadata.name;
            match cohort.and_then(|name| tree.nodes.get_mut(&*name)) {
                Some(node) if !is_this_one => {
                    self.slots.read_spec(spec, &mut |slot, quota| receive(node, slot, quota))
                }
                _ => Ok(()),
            }
        })?;
        tree.sum_up();

        let from_root_down: Vec<_> =
            tree.way_up.iter().rev().filter_map(|name| tree.nodes.get(name)).collect();
        for (slot, most) in self.most.iter_mut().enumerate() {
            let mut quotas = from_root_down
                .iter()
                .copied()
                .chain([&self.own])
                .map(|node| node.get(&slot).copied().unwrap_or_default());
            let of_root = quotas.next().map_or(0, |root| root.amount);
            *most = quotas.fold(of_root, |of_parent, quota| quota.most(of_parent));
        }
        Ok(())
    }

    /// The most that the queue could have.
    pub fn most(&self, flavor: &str, resource: &str) -> i128 {
        self.slot(flavor, resource).and_then(|slot| self.most.get(slot)).copied().unwrap_or(0)
    }

    /// The part of that which is its own.
    pub fn nominal(&self, flavor: &str, resource: &str) -> i128 {
        self.slot(flavor, resource).and_then(|slot| self.own.get(&slot)).map_or(0, |it| it.amount)
    }

    fn slot(&self, flavor: &str, resource: &str) -> Option<usize> {
        self.slots.find(*self.slots.flavors.get(flavor)?, resource)
    }
}

/// The cohorts under one root.
struct Tree {
    nodes: BTreeMap<String, Node>,
    /// Each cohort but the root, with its parent. A parent comes before its children.
    links: Vec<(String, String)>,
    /// From the queue's own cohort to the root.
    way_up: Vec<String>,
}

impl Tree {
    /// The tree that `cohort` is in, with the quotas that its Cohorts have themselves.
    fn around(reader: Reader<'_>, cohort: &str, slots: &Slots<'_>) -> Result<Self, Denial> {
        let (mut parents, mut own_quotas) = (BTreeMap::new(), BTreeMap::new());
        reader.list(&sources::COHORT, None, |object| {
            let name = object.at(&["metadata", "name"])?.read::<Text<'_>>()?.into_owned();
            let mut node = Node::new();
            let read = slots.read_spec(object.get("spec")?, &mut |slot, quota| {
                node.insert(slot, quota);
            });
            // A malformed Cohort matters only if it is in this tree.
            own_quotas.insert(name.clone(), read.map(|()| node));
            parents
                .insert(name, object.at(&["spec", "parentName"])?.read::<Text<'_>>()?.into_owned());
            Ok(())
        })?;

        let mut way_up = vec![cohort.to_owned()];
        while let Some(parent) =
            way_up.last().and_then(|name| parents.get(name)).filter(|it| !it.is_empty())
        {
            if way_up.len() > parents.len() {
                return Err(Denial::undecided("the Cohorts form a cycle".to_owned()));
            }
            way_up.push(parent.clone());
        }

        let mut children: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
        for (child, parent) in &parents {
            children.entry(parent).or_default().push(child);
        }
        let (mut nodes, mut links) = (BTreeMap::new(), Vec::new());
        let mut unvisited: Vec<&str> = way_up.last().map(String::as_str).into_iter().collect();
        while let Some(name) = unvisited.pop() {
            nodes.insert(name.to_owned(), own_quotas.remove(name).transpose()?.unwrap_or_default());
            for child in children.remove(name).unwrap_or_default() {
                links.push((child.to_owned(), name.to_owned()));
                unvisited.push(child);
            }
        }
        Ok(Self { nodes, links, way_up })
    }

    fn lend(&mut self, cohort: &str, member: &Node) {
        if let Some(node) = self.nodes.get_mut(cohort) {
            member.iter().for_each(|(slot, quota)| receive(node, *slot, *quota));
        }
    }

    /// From the leaves to the root, each cohort lends to its parent.
    fn sum_up(&mut self) {
        while let Some((child, parent)) = self.links.pop() {
            let member = self.nodes.get(&child).cloned().unwrap_or_default();
            self.lend(&parent, &member);
        }
    }
}

fn receive(cohort: &mut Node, slot: usize, of_member: Quota) {
    let quota = cohort.entry(slot).or_default();
    quota.amount = quota.amount.saturating_add(of_member.lent());
}
