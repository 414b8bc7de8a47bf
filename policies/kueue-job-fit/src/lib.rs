//! Says when a job could not get quota even if nothing else were running, or means to be queued and is not.

mod accounting;
mod assessment;
mod capacity;
mod flavor;
mod intent;
mod limit_range;
mod need;
mod placement;
mod requests;
mod search;
mod shortfall;
mod subject;

use shared::kube::text::Quoted;
use shared::kueue::framework::Surroundings;
use shared::kueue::keys::{PREBUILT_WORKLOAD, SUSPENDING_PARENT};
use shared::kueue::queues::reader::{Reader, Source, sources};
use shared::kueue::queues::self_test;
use shared::kueue::scope::Scope;
use shared::policy::advice::{Action, unjudged};
use shared::policy::settings::SettingsError;
use shared::{Denial, Policy, Request, Verdict};

use crate::accounting::Accounting;
use crate::assessment::{Assessment, Finding};
use crate::subject::Subject;

/// Each is also fetched by name.
const LISTED: [&Source; 9] = [
    &sources::LOCAL_QUEUE,
    &sources::CLUSTER_QUEUE,
    &sources::COHORT,
    &sources::RESOURCE_FLAVOR,
    &sources::ADMISSION_CHECK,
    &sources::TOPOLOGY,
    &sources::WORKLOAD_PRIORITY_CLASS,
    &sources::PRIORITY_CLASS,
    &sources::LIMIT_RANGE,
];

shared::kueue_settings! {
    /// What to do with a job that will never start, and the parts of Kueue's configuration that decide it.
    struct JobFit {
        /// `warn` admits a job that will never start, and warns. `deny` refuses it, unless it only waits for a held queue.
        action: Action = Action::Warn,
        /// How Kueue counts a Pod's resources against quota.
        resources: Accounting = Accounting::default(),
    }
}

shared::export!(JobFit);

impl Policy for JobFit {
    fn check_settings(&self) -> Result<(), SettingsError> {
        self.configuration().check()?;
        self.resources.check()
    }

    /// Whatever cannot be read or looked up leaves it unsure, and a false alarm is worse than a miss.
    fn admit<'a>(&self, request: &Request<'a>) -> Result<Verdict<'a>, Denial> {
        if self_test::is_asked_for(request).unwrap_or(false) {
            let fetched = [&LISTED[..], &[&sources::NAMESPACE, &sources::RUNTIME_CLASS]].concat();
            return Ok(self_test::run(request, &fetched, &LISTED));
        }
        Ok(self.advise(request).unwrap_or_else(|cause| unjudged(request, &cause)))
    }
}

impl JobFit {
    fn advise<'a>(&self, request: &Request<'a>) -> Result<Verdict<'a>, Denial> {
        let scope = Scope::new(self.configuration(), request);
        let Some(subject) = Subject::of(request, &scope.configuration)? else {
            return Ok(Verdict::accept());
        };
        let Some(finding) = self.find(request, &subject, &scope)? else {
            return Ok(Verdict::accept());
        };

        let name = format!("{} {}", request.kind.kind, Quoted(&subject.metadata.name));
        let stuck = match request.operation == "UPDATE" && request.kind.kind == "Deployment" {
            true => format!("a new Pod of {name}"),
            false => name.clone(),
        };
        let (action, message) = match finding {
            Finding::Never(cause) => (self.action, format!("{stuck} will never start: {cause}")),
            Finding::Waits(state) => {
                (Action::Warn, format!("{stuck} will never start while {state}"))
            }
            Finding::NotQueued(cause) => {
                (Action::Warn, format!("{name} is not queued, and so runs outside quota: {cause}"))
            }
        };
        Ok(action.verdict(request, vec![message]))
    }

    fn find(
        &self,
        request: &Request<'_>,
        subject: &Subject<'_>,
        scope: &Scope<'_>,
    ) -> Result<Option<Finding>, Denial> {
        let job = &subject.job.object;
        let mistake = intent::mistake(subject)?;
        let is_of_interest = subject.named_queue().is_some()
            || mistake.is_some()
            || scope.manages_unqueued_jobs()
            || subject.is_template;
        let is_anothers = job.annotation(SUSPENDING_PARENT).is_some()
            && job.framework.kind == "Pod"
            || job.long_name(PREBUILT_WORKLOAD).is_some()
            || subject.job.belongs_to_another_framework();
        if !is_of_interest
            || is_anothers
            || !scope.is_namespace_managed()?
            || scope.has_managed_ancestor(job)?
        {
            return Ok(None);
        }

        let has_started = request.is_audit() && subject.has_started()?;
        let queue = match subject.queue(scope)? {
            Some(_) if has_started => return Ok(None),
            Some(queue) => queue,
            None if scope.manages_unqueued_jobs() && !has_started => {
                let cause = mistake.unwrap_or_else(intent::names_no_queue);
                return Ok(Some(Finding::Never(format!("Kueue holds all jobs here, and {cause}"))));
            }
            None => return Ok(mistake.map(Finding::NotQueued)),
        };
        if !subject.is_weighed {
            return Ok(None);
        }
        let assessment = Assessment::new(&subject.job, queue, &self.resources);
        Ok(Reader::confirm(request, |reader| Ok(assessment.run(reader)?.into_iter().collect()))?
            .pop())
    }
}

#[test]
fn metadata_is_current() {
    use shared::kueue::declare::{Registration, keep_current_with};
    use shared::kueue::templates::{CRON_JOB, REPLICA_SET};

    keep_current_with(env!("CARGO_MANIFEST_DIR"), &[&CRON_JOB, &REPLICA_SET], |framework| {
        let operations = &["CREATE", "UPDATE"];
        Some(match framework.kind {
            "CronJob" => Registration::always(operations),
            _ => Registration::unless_left_out(framework, operations),
        })
    })
    .unwrap();
}
