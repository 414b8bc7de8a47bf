//! Puts the managed label on a trusted writer's workloads.

mod selector;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use shared::fleet::{LabelKey, LabelValue, ReservedPrefixes, TrustedWriters, WorkloadKind};
use shared::json::{Draft, Json, Malformed, Text};
use shared::policy::settings::SettingsError;
use shared::{Change, Denial, Policy, Request, Verdict};

shared::export!(JobLabelMutation);

/// `kubectl create job --from=cronjob` sets it.
const INSTANTIATE: &str = "cronjob.kubernetes.io/instantiate";

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
struct JobLabelMutation {
    label_key: LabelKey,
    label_value: LabelValue,
    #[schemars(length(min = 1))]
    trusted_writers: TrustedWriters,
    reserved_namespace_prefixes: ReservedPrefixes,
    kinds: Kinds,
    /// Also label an existing workload when a trusted writer updates it. Turn it on only while migrating.
    adopt_on_update: bool,
}

/// The kinds to label.
#[derive(Deserialize, Serialize, JsonSchema)]
struct Kinds(#[schemars(length(min = 1))] Vec<LabelledKind>);

impl Default for Kinds {
    fn default() -> Self {
        Self(vec![LabelledKind::Job, LabelledKind::CronJob, LabelledKind::Deployment])
    }
}

#[derive(Clone, Copy, Deserialize, Serialize, JsonSchema)]
enum LabelledKind {
    Job,
    CronJob,
    Deployment,
    StatefulSet,
    DaemonSet,
}

impl From<LabelledKind> for WorkloadKind {
    fn from(kind: LabelledKind) -> Self {
        match kind {
            LabelledKind::Job => Self::Job,
            LabelledKind::CronJob => Self::CronJob,
            LabelledKind::Deployment => Self::Deployment,
            LabelledKind::StatefulSet => Self::StatefulSet,
            LabelledKind::DaemonSet => Self::DaemonSet,
        }
    }
}

impl Policy for JobLabelMutation {
    fn check_settings(&self) -> Result<(), SettingsError> {
        for (key, is_empty) in [
            ("trustedWriters", self.trusted_writers.is_empty()),
            ("kinds", self.kinds.0.is_empty()),
        ] {
            if is_empty {
                return Err(SettingsError::new(
                    key,
                    "must not be empty, or nothing would ever be labelled",
                ));
            }
        }
        self.label_key.check()?;
        self.label_value.check()?;
        self.trusted_writers.check()?;
        self.reserved_namespace_prefixes.check()
    }

    fn admit<'a>(&self, request: &Request<'a>) -> Result<Verdict<'a>, Denial> {
        let Some(kind) = WorkloadKind::of(request).filter(|kind| self.acts_on(*kind, request))
        else {
            return Ok(Verdict::accept());
        };
        let everywhere = || vec![Some(Text::from(&*self.label_value)); kind.places().len()];
        let (object, wanted) = match request.change::<Json<'a>>()? {
            Change::Create(new) if self.is_from_unmanaged_cron_job(kind, new)? => {
                return Ok(Verdict::accept());
            }
            Change::Create(new) => (new, everywhere()),
            Change::Update { new, .. } if self.adopts(kind, new)? => (new, everywhere()),
            Change::Update { old, new } => (new, kind.labels(old, &self.label_key)?),
            Change::Other => return Ok(Verdict::accept()),
        };
        Ok(self.label(kind, object, &wanted)?)
    }
}

impl JobLabelMutation {
    fn acts_on(&self, kind: WorkloadKind, request: &Request<'_>) -> bool {
        self.trusted_writers.include(&request.user)
            && self.kinds.0.iter().any(|labelled| kind == (*labelled).into())
            && !self.reserved_namespace_prefixes.cover(&request.namespace)
            && request.sub_resource.is_empty()
    }

    /// A user may have re-created the CronJob under its name. Only its template's label, which she cannot set, tells.
    fn is_from_unmanaged_cron_job(
        &self,
        kind: WorkloadKind,
        job: Json<'_>,
    ) -> Result<bool, Malformed> {
        Ok(kind == WorkloadKind::Job
            && !job.at(&["metadata", "annotations", INSTANTIATE])?.is_null()
            && kind.labels(job, &self.label_key)?.pop().flatten().is_none())
    }

    /// A Job's template is immutable: a label added there would fail the whole update.
    fn adopts(&self, kind: WorkloadKind, object: Json<'_>) -> Result<bool, Malformed> {
        Ok(self.adopt_on_update
            && kind != WorkloadKind::Job
            && object.at(&["metadata", "deletionTimestamp"])?.is_null())
    }

    /// `wanted` has, for each label place, the value to put there, or `None` to leave it as it is.
    fn label<'a>(
        &self,
        kind: WorkloadKind,
        object: Json<'a>,
        wanted: &[Option<Text<'_>>],
    ) -> Result<Verdict<'a>, Malformed> {
        let key = &*self.label_key;
        if let Some(Some(on_pods)) = wanted.last()
            && !selector::admits(kind, object, key, on_pods)?
        {
            return Ok(Verdict::accept());
        }
        let mut draft = Draft::of(object);
        for ((place, present), wanted) in
            kind.places().iter().zip(kind.labels(object, key)?).zip(wanted)
        {
            if let Some(value) = wanted.as_deref().filter(|value| present.as_deref() != Some(value))
            {
                draft.at(place.0)?.set(&[key], value)?;
            }
        }
        Ok(Verdict::mutate(draft))
    }
}
