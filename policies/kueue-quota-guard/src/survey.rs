//! One walk over a whole spec. It needs to know no kind, so it also finds the Pod templates that Kueue overlooks.

use shared::json::{Json, Kind, Malformed, Text};
use shared::kube::quantity::Quantity;
use shared::kube::resources::ResourceList;
use shared::kueue::keys::{
    ADMISSION_GATE, ELASTIC_JOB, POD_GROUP, SUSPENDING_PARENT, TOPOLOGY_GATE,
};
use shared::kueue::pod_set::has_gate;

use crate::settings::QuotaGuard;

pub const GATES: [&str; 3] = [ADMISSION_GATE, TOPOLOGY_GATE, ELASTIC_JOB];

/// Kueue ungates every Pod with this label once it finds that there is no such LeaderWorkerSet.
pub const LEADER_WORKER_SET: &str = "leaderworkerset.sigs.k8s.io/name";

/// What stands for a Pod's resource claims among the guarded resources.
const CLAIMS: &str = "a resource claim";

/// These are long, and hold neither a template nor a resource.
const PASSED_OVER: [&str; 5] = ["args", "command", "env", "volumeMounts", "volumes"];

#[derive(Default)]
pub struct Survey<'a> {
    /// Of each container that asks for any, the guarded resources.
    pub containers: Vec<ResourceList>,
    /// For each Pod spec, which of the [`GATES`] it has.
    pub gates: Vec<[bool; 3]>,
    pub marks: Marks<'a>,
    /// The first amount of a guarded resource.
    pub first_amount: Option<Json<'a>>,
    /// A TrainJob's resources may come from its runtime.
    pub wraps_train_job: bool,
}

/// What makes Kueue take a Pod for part of something else.
#[derive(Default, PartialEq)]
pub struct Marks<'a> {
    /// The values of the `pod-suspending-parent` annotations.
    pub suspending_parents: Vec<Text<'a>>,
    pub has_pod_group: bool,
    pub has_leader_worker_set: bool,
}

impl<'a> Survey<'a> {
    pub fn of(value: Json<'a>, settings: &QuotaGuard) -> Result<Self, Malformed> {
        let mut survey = Self::default();
        survey.walk(value, settings)?;
        Ok(survey)
    }

    /// Over all containers, each counted once.
    pub fn total(&self) -> ResourceList {
        let mut total = ResourceList::default();
        self.containers.iter().for_each(|amounts| total.add(amounts));
        total
    }

    /// Notes what an object or a template says to Kueue in its labels or annotations.
    pub fn add_marks(&mut self, metadata: Json<'a>) -> Result<(), Malformed> {
        let [labels, annotations] = metadata.pick(["labels", "annotations"])?;
        for keys in [labels, annotations] {
            self.marks.has_pod_group |= !keys.get(POD_GROUP)?.is_null();
        }
        self.marks.has_leader_worker_set |= !labels.get(LEADER_WORKER_SET)?.is_null();
        self.marks.suspending_parents.extend(annotations.get(SUSPENDING_PARENT)?.as_text());
        Ok(())
    }

    fn walk(&mut self, value: Json<'a>, settings: &QuotaGuard) -> Result<(), Malformed> {
        match value.kind() {
            Kind::List => value.items()?.try_for_each(|item| self.walk(item, settings)),
            Kind::Map => value
                .members()?
                .try_for_each(|(key, member)| self.visit(value, &key.text(), member, settings)),
            _ => Ok(()),
        }
    }

    /// An AppWrapper may wrap any object, in which these keys mean something else. So only the right type counts.
    fn visit(
        &mut self,
        holder: Json<'a>,
        key: &str,
        value: Json<'a>,
        settings: &QuotaGuard,
    ) -> Result<(), Malformed> {
        match (key, value.kind()) {
            ("metadata", Kind::Map) => return self.add_marks(value),
            ("kind", Kind::String) => {
                self.wraps_train_job |= value.as_text().as_deref() == Some("TrainJob")
            }
            ("resources", Kind::Map) => self.add_resources(value, settings)?,
            ("containers", Kind::List) => {
                self.gates.push(GATES.map(|gate| has_gate(holder, gate) == Ok(true)));
            }
            ("resourceClaims", Kind::List) if settings.guard_resource_claims => {
                let mut claims = ResourceList::default();
                value.items()?.zip(1..).for_each(|(_, count)| claims.set(CLAIMS, count));
                self.add_container(claims);
                self.first_amount = self.first_amount.or(value.items()?.next());
            }
            _ if PASSED_OVER.contains(&key) => return Ok(()),
            _ => {}
        }
        self.walk(value, settings)
    }

    fn add_container(&mut self, amounts: ResourceList) {
        if !amounts.0.is_empty() {
            self.containers.push(amounts);
        }
    }

    /// The greater of the request and the limit counts. What is no quantity counts as the most.
    fn add_resources(
        &mut self,
        resources: Json<'a>,
        settings: &QuotaGuard,
    ) -> Result<(), Malformed> {
        let mut amounts = ResourceList::default();
        let lists = resources.pick(["requests", "limits"])?;
        for list in lists.into_iter().filter(|it| it.kind() == Kind::Map) {
            for (name, written) in list.members()? {
                let name = name.text();
                if written.is_null() || !settings.guards(&name) {
                    continue;
                }
                let amount = Quantity::of(written).map_or(i128::MAX, |quantity| quantity.nanos());
                if amount > amounts.get(&name).unwrap_or(0) {
                    amounts.set(&name, amount);
                    self.first_amount.get_or_insert(written);
                }
            }
        }
        self.add_container(amounts);
        Ok(())
    }
}
