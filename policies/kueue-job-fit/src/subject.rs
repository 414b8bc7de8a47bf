//! The job that a request is about, and whether the request changes what it needs.

use shared::json::{Draft, Json, Malformed, Text};
use shared::kueue::cluster::DEFAULT_QUEUE;
use shared::kueue::configuration::Configuration;
use shared::kueue::framework::{Hold, Keys};
use shared::kueue::keys::{ADMISSION_GATE, QUEUE_NAME};
use shared::kueue::kinds::{GenericJob, Kind};
use shared::kueue::pod_set::{PodSet, has_gate};
use shared::kueue::scope::Scope;
use shared::kueue::templates::{self, CRON_JOB};
use shared::{Change, Denial, ObjectMeta, Request};

pub struct Subject<'a> {
    /// Of the request's own object.
    pub metadata: ObjectMeta<'a>,
    /// That object, or what it will make from its template.
    pub job: GenericJob<'a>,
    pub is_template: bool,
    /// Whether its fit is judged. Of a ReplicaSet, only the place of its label is.
    pub is_weighed: bool,
    /// The queue that a Deployment's Pods name, and keep if the Deployment names none.
    pods_queue: Text<'a>,
}

impl<'a> Subject<'a> {
    /// `None` if there is nothing new to judge.
    pub fn of(
        request: &Request<'a>,
        configuration: &Configuration<'_>,
    ) -> Result<Option<Self>, Denial> {
        let template = templates::template_of(request).filter(|_| request.sub_resource.is_empty());
        let kind = match template {
            None => Kind::of(request),
            Some(_) if request.kind.kind == CRON_JOB.kind => Some(Kind::Job),
            Some(_) => Some(Kind::Pod),
        };
        let Some(kind) = kind.filter(|kind| configuration.covers(kind.framework(), true)) else {
            return Ok(None);
        };
        let subject = match request.change()? {
            Change::Create(new) => Self::read(new, kind, template)?,
            Change::Update { old, new } => {
                let new = Self::read(new, kind, template)?;
                if !new.asks_anew(&Self::read(old, kind, template)?)? {
                    return Ok(None);
                }
                new
            }
            Change::Other => return Ok(None),
        };
        let is_covered = configuration.covers(kind.framework(), subject.job.object.is_queued());
        let is_deployments =
            template.is_some() && kind == Kind::Pod && subject.metadata.controller().is_some();
        let is_of_interest =
            (is_covered || !configuration.manages_unqueued_jobs) && !is_deployments;
        Ok((is_of_interest && subject.metadata.deletion_timestamp.is_none()).then_some(subject))
    }

    pub fn named_queue(&self) -> Option<&str> {
        [self.job.object.queue(), &self.pods_queue].into_iter().find(|name| !name.is_empty())
    }

    /// Of a stored job, whether Kueue has let it go.
    pub fn has_started(&self) -> Result<bool, Malformed> {
        let job = &self.job.object;
        let waits = match job.framework.hold {
            Hold::Gate => has_gate(job.json.get("spec")?, ADMISSION_GATE)?,
            Hold::Suspend(_) | Hold::ThroughPods => job.is_suspended,
        };
        Ok(!self.is_template && !waits)
    }

    /// The LocalQueue that it joins. What is made from a template gets the default queue only later.
    pub fn queue(&self, scope: &Scope<'_>) -> Result<Option<&str>, Denial> {
        let job = &self.job.object;
        if let Some(queue) = self.named_queue() {
            return Ok(Some(queue));
        }
        let joins_default = self.is_template && scope.default_queue(job)?.is_some();
        Ok(joins_default.then_some(DEFAULT_QUEUE))
    }

    fn read(object: Json<'a>, kind: Kind, template: Option<Keys>) -> Result<Self, Malformed> {
        let mut job = object;
        if let Some(path) = template {
            let mut made = Draft::of(object.at(path)?);
            made.set(&["metadata", "labels"], Draft::of(templates::labels(object.at(path)?)?))?;
            job = made.into_json()?;
        }
        let pods_queue = match kind {
            Kind::Deployment => {
                job.at(&["spec", "template", "metadata", "labels", QUEUE_NAME])?.read()?
            }
            _ => Text::default(),
        };
        Ok(Self {
            pods_queue,
            metadata: object.get("metadata")?.read()?,
            job: kind.read(job)?,
            is_template: template.is_some(),
            is_weighed: template.is_none() || kind == Kind::Job,
        })
    }

    /// Kueue's own updates start or stop a job, and are never judged.
    fn asks_anew(&self, old: &Self) -> Result<bool, Denial> {
        let (new_job, old_job) = (&self.job.object, &old.job.object);
        let makes_new_pods = self.is_template || new_job.framework.hold == Hold::ThroughPods;
        let waits = old_job.is_suspended && new_job.is_suspended;
        if !makes_new_pods && !waits {
            return Ok(false);
        }
        if self.named_queue() != old.named_queue()
            || new_job.workload_priority_class() != old_job.workload_priority_class()
        {
            return Ok(true);
        }
        let (before, after) = (old.job.pod_sets()?, self.job.pod_sets()?);
        let is_same = |(old, new): (&PodSet<'a>, &PodSet<'a>)| {
            (old.count, old.min_count) == (new.count, new.min_count)
                && old.annotations.iter().eq(new.annotations.iter())
                && old.spec.same_as(new.spec)
        };
        Ok(before.len() != after.len() || !before.iter().zip(&after).all(is_same))
    }
}
