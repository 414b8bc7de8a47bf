//! An object that is a Pod or leads to Pods, as the guard sees it.

use shared::json::{Json, Kind as JsonKind, Malformed, Path};
use shared::kube::condition::conditions;
use shared::kube::text::Escaped;
use shared::kueue::framework::{Framework, Hold, Keys};
use shared::kueue::integrations::Support;
use shared::kueue::keys::{ADMISSION_GATE, QUEUE_NAME};
use shared::kueue::kinds::Kind;
use shared::kueue::pod_set::has_gate;
use shared::kueue::templates;
use shared::{ObjectMeta, OwnerReference, Request};

use crate::settings::QuotaGuard;
use crate::survey::Survey;

pub struct Workload<'s, 'a> {
    pub settings: &'s QuotaGuard,
    pub json: Json<'a>,
    pub metadata: ObjectMeta<'a>,
    /// Such as `CronJob`.
    pub kind_name: &'s str,
    /// `None` for a kind that Kueue could not manage.
    pub kind: Option<Kind>,
    /// The template of a kind such as CronJob or DaemonSet.
    pub template: Option<Json<'a>>,
    pub survey: Survey<'a>,
}

pub fn is_judged(request: &Request<'_>) -> bool {
    request.sub_resource.is_empty()
        && (kind_of(request).is_some() || templates::template_of(request).is_some())
}

/// At any version, since an operator acts on all that it serves. But `kubeflow.org/v1` has another operator's MPIJob.
fn kind_of(request: &Request<'_>) -> Option<Kind> {
    let is_it =
        |kind: &Kind| request.is_for(kind.framework().group_version().0, kind.framework().kind);
    Kind::ALL
        .iter()
        .copied()
        .find(is_it)
        .filter(|kind| *kind != Kind::MpiJob || Kind::of(request).is_some())
}

impl<'s, 'a> Workload<'s, 'a> {
    pub fn read(
        json: Json<'a>,
        request: &'s Request<'a>,
        settings: &'s QuotaGuard,
    ) -> Result<Self, Malformed> {
        if json.kind() != JsonKind::Map {
            return Err(Malformed::at("request.oldObject", "a map"));
        }
        Self::of_kind(
            json,
            &request.kind.kind,
            kind_of(request),
            templates::template_of(request),
            settings,
        )
    }

    pub fn of_kind(
        json: Json<'a>,
        kind_name: &'s str,
        kind: Option<Kind>,
        template: Option<Keys>,
        settings: &'s QuotaGuard,
    ) -> Result<Self, Malformed> {
        let [metadata, spec] = json.pick(["metadata", "spec"])?;
        let mut survey = Survey::of(spec, settings)?;
        if kind == Some(Kind::Pod) {
            survey.add_marks(metadata)?;
        }
        let template = template.map(|path| json.at(path)).transpose()?;
        Ok(Self { settings, json, metadata: metadata.read()?, kind_name, kind, template, survey })
    }

    /// The first guarded resource that it asks for, or what its runtime may ask for.
    pub fn guarded(&self) -> Option<String> {
        match self.survey.containers.first().and_then(|amounts| amounts.iter().next()) {
            Some((resource, _)) => Some(format!("asks for {}", Escaped(resource))),
            None if self.kind == Some(Kind::TrainJob) || self.survey.wraps_train_job => {
                Some("may get guarded resources from a training runtime".to_owned())
            }
            None => None,
        }
    }

    /// Where it first asks for one, if that is in the request's new object.
    pub fn guarded_field(&self) -> Path {
        self.survey.first_amount.map_or_else(Path::root, |it| it.path().below("request.object"))
    }

    /// How each message begins. `None` if the object is not guarded.
    pub fn demand(&self) -> Option<String> {
        Some(format!("this {} {}", self.kind_name, self.guarded()?))
    }

    /// `None` for a kind that this Kueue does not manage.
    pub fn framework(&self) -> Option<&'static Framework> {
        self.kind.map(Kind::framework).filter(|it| self.settings.configuration().covers(it, true))
    }

    pub fn is_queued(&self) -> bool {
        self.metadata.labels.get(QUEUE_NAME).is_some_and(|queue| !queue.is_empty())
    }

    /// Whether its flag or its gate keeps it from running.
    pub fn is_held(&self) -> Result<bool, Malformed> {
        match self.framework().map(|framework| framework.hold) {
            Some(Hold::Suspend(flag)) => self.json.at(flag)?.read(),
            Some(Hold::Gate) => has_gate(self.json.get("spec")?, ADMISSION_GATE),
            Some(Hold::ThroughPods) | None => Ok(false),
        }
    }

    pub fn has_finished(&self) -> Result<bool, Malformed> {
        let ends = ["Complete", "Completed", "Failed", "Succeeded"];
        Ok(conditions(self.json)?.iter().any(|it| ends.contains(&&*it.kind) && it.status == "True"))
    }

    pub fn is_suspendable(&self) -> bool {
        self.framework().is_some_and(|framework| framework.suspend().is_some())
    }

    /// Its controller, if Kueue would look there for the quota that it runs on.
    pub fn parent(&self) -> Option<&OwnerReference<'a>> {
        let integrations = &self.settings.integrations;
        self.metadata
            .controller()
            .filter(|it| integrations.support(&it.api_version, &it.kind) != Support::Unknown)
    }

    /// Whether its controller is of a kind that makes nothing until Kueue has admitted it.
    pub fn has_held_controller(&self) -> bool {
        self.metadata.controller().is_some_and(|owner| {
            match Kind::named(&owner.api_version, &owner.kind) {
                Some(kind) => {
                    kind.is_suspendable()
                        && self.settings.configuration().covers(kind.framework(), true)
                }
                None => {
                    self.settings.integrations.support(&owner.api_version, &owner.kind)
                        == Support::Enabled
                }
            }
        })
    }
}
