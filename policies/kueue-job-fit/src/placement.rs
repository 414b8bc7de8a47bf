//! Whether a ClusterQueue could give a job's pod sets their quota.

use std::collections::BTreeSet;

use shared::Denial;
use shared::kube::text::{Escaped, Quoted};
use shared::kueue::queues::objects::{ClusterQueue, ResourceGroup};
use shared::kueue::queues::obstacles::Flavor;
use shared::kueue::queues::reader::Reader;

use crate::accounting::Accounting;
use crate::capacity::{Capacity, Slots};
use crate::flavor::Offer;
use crate::need::Need;
use crate::search::{Item, is_hopeless};
use crate::shortfall::{Claim, PODS, Shortfall};

/// A message gives the reasons of this many flavors.
const MAX_SHOWN_FLAVORS: usize = 2;

pub struct Placement<'p> {
    pub reader: Reader<'p>,
    pub queue: &'p ClusterQueue<'p>,
    pub flavors: &'p [Flavor],
    pub accounting: &'p Accounting,
}

impl Placement<'_> {
    /// Why it could not. Each resource group has flavors of its own, so each is decided by itself.
    pub fn misfit(&self, needs: &[Need<'_>]) -> Result<Option<String>, Denial> {
        let groups = &self.queue.spec.resource_groups;
        let covered: BTreeSet<&str> =
            groups.iter().flat_map(|group| &group.covered).map(|it| &**it).collect();
        // A DeviceClass may stand behind an extended resource, which then takes quota under another name.
        let is_extended = |need: &Need<'_>| need.quota.iter().any(|(name, _)| name.contains('/'));
        if covered.iter().any(|it| self.accounting.is_for_devices(it))
            && needs.iter().any(is_extended)
        {
            return Ok(None);
        }
        if let Some(cause) = self.uncovered(needs, &covered) {
            return Ok(Some(cause));
        }
        let claims: Vec<_> = groups.iter().map(|group| self.claims(needs, group)).collect();
        if let Some(claim) = claims.iter().flatten().find(|claim| claim.suitable().next().is_none())
        {
            return Ok(Some(self.no_flavor_suits(claim)));
        }

        let is_asked =
            |name: &&str| *name == PODS || needs.iter().any(|need| need.quota.get(name).is_some());
        let slots = Slots::new(
            self.queue.spec.flavor_names(),
            covered.into_iter().filter(is_asked).collect(),
        );
        let mut capacity = Capacity::own(self.queue, slots)?;
        let all_groups = || groups.iter().zip(&claims);
        let fits_own_quota =
            !all_groups().any(|(group, claims)| is_too_much(group, claims, &capacity));
        if fits_own_quota {
            return Ok(None);
        }
        if self.reader.is_thorough && !self.queue.spec.cohort().is_empty() {
            capacity.add_cohort(self.reader, self.queue)?;
        }
        let too_much = all_groups().find(|(group, claims)| is_too_much(group, claims, &capacity));
        Ok(too_much.map(|(group, claims)| {
            Shortfall {
                queue: self.queue,
                group,
                claims,
                capacity: &capacity,
                is_partial: self.reader.is_partial,
            }
            .describe()
        }))
    }

    fn uncovered(&self, needs: &[Need<'_>], covered: &BTreeSet<&str>) -> Option<String> {
        if self.accounting.ignores_uncovered() {
            return None;
        }
        needs.iter().filter(|need| need.count > 0).find_map(|need| {
            let (resource, _) = need.quota.iter().find(|(name, amount)| *amount > 0 && !covered.contains(name))?;
            Some(format!(
                "{} needs {}, which ClusterQueue {} does not cover; drop the request, or add the resource to the queue",
                need.subject(),
                Escaped(resource),
                Quoted(&self.queue.metadata.name),
            ))
        })
    }

    /// What the pod sets ask of one resource group. Those of a pod set group ask together.
    fn claims<'c>(&self, needs: &'c [Need<'c>], group: &'c ResourceGroup<'c>) -> Vec<Claim<'c>> {
        let mut teams: Vec<Vec<&Need<'_>>> = Vec::new();
        for need in needs {
            let group_of = |need: &'c Need<'c>| need.topology.as_ref()?.group.as_deref();
            let is_mate = |other: &&'c Need<'c>| {
                group_of(need).is_some() && group_of(other) == group_of(need)
            };
            match teams.iter_mut().find(|team| team.iter().any(is_mate)) {
                Some(team) => team.push(need),
                None => teams.push(vec![need]),
            }
        }
        let uses_group = |need: &&Need<'_>| {
            group.covered.iter().any(|it| it == PODS || need.quota.get(it).is_some())
        };
        teams.retain(|team| team.iter().any(uses_group));

        let all_have_topologies = self.flavors.iter().all(|flavor| flavor.spec.topology.is_some());
        let claim = |needs: Vec<&'c Need<'c>>| {
            let objections = group.flavors.iter().map(|quotas| {
                let flavor = self.flavors.iter().find(|flavor| flavor.name == quotas.name)?;
                let offer = Offer { flavor, group, all_have_topologies };
                needs.iter().find_map(|need| offer.objection(need))
            });
            Claim { objections: objections.collect(), group, needs }
        };
        teams.into_iter().map(claim).collect()
    }

    fn no_flavor_suits(&self, claim: &Claim<'_>) -> String {
        let reasons =
            claim.unsuitable().map(|(name, objection)| format!("{} {objection}", Quoted(name)));
        let mut reasons: Vec<_> = reasons.take(MAX_SHOWN_FLAVORS).collect();
        if let more @ 1.. = claim.objections.len().saturating_sub(MAX_SHOWN_FLAVORS) {
            reasons.push(format!("and {more} more"));
        }
        format!(
            "no flavor of ClusterQueue {} suits {}: {}; change the Pod template, or use another queue",
            Quoted(&self.queue.metadata.name),
            claim.subject(),
            reasons.join("; ")
        )
    }
}

fn is_too_much(group: &ResourceGroup<'_>, claims: &[Claim<'_>], capacity: &Capacity<'_>) -> bool {
    let item = |claim: &Claim<'_>| Item {
        amounts: group.covered.iter().map(|resource| claim.amount(resource)).collect(),
        flavors: (0..)
            .zip(&claim.objections)
            .filter(|(_, it)| it.is_none())
            .map(|(number, _)| number)
            .collect(),
    };
    let room = |flavor: &str| {
        group.covered.iter().map(|resource| capacity.most(flavor, resource)).collect()
    };
    let room: Vec<_> = group.flavors.iter().map(|flavor| room(&flavor.name)).collect();
    is_hopeless(&claims.iter().map(item).collect::<Vec<_>>(), &room)
}
