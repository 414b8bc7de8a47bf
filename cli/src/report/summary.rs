//! A report's counts, and the exit status that they give.

use check::{Doubt, Fit, Judgement, Report, Verdict};
use serde::Serialize;

use crate::status::Status;

#[derive(Clone, Copy, clap::Args)]
pub struct Strictness {
    /// Exit with 1 on a warning too, such as that of a job that will never start, and on a queued job that was not judged
    #[arg(long)]
    pub strict: bool,
    /// With --strict, let a queued job pass that was not judged
    #[arg(long)]
    pub allow_unjudged: bool,
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Summary {
    pub objects: usize,
    pub admitted: usize,
    /// Of the admitted.
    pub mutated: usize,
    /// Of the admitted, those for which no policy was called.
    pub unmatched: usize,
    pub denied: usize,
    /// Neither admitted nor denied, since a read failed.
    pub unknown: usize,
    pub warnings: usize,
    pub errors: usize,
    pub skipped: usize,
    pub queued_jobs: QueuedJobs,
}

#[derive(Clone, Copy, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct QueuedJobs {
    pub fit: usize,
    pub never_start: usize,
    pub not_judged: usize,
    /// Of those, the ones of which nobody asked, since there is no queue.
    #[serde(skip)]
    pub without_queues: usize,
}

impl Summary {
    pub fn status(&self, strictness: &Strictness) -> Status {
        let jobs = &self.queued_jobs;
        let lacks_verdict = jobs.not_judged > jobs.without_queues && !strictness.allow_unjudged;
        let has_doubts = self.warnings > 0 || jobs.never_start > 0 || lacks_verdict;
        if self.errors > 0 {
            Status::BadInput
        } else if self.denied > 0 || (strictness.strict && has_doubts) {
            Status::Failed
        } else {
            Status::Passed
        }
    }

    pub fn of(report: &Report) -> Self {
        let results = &report.results;
        let count = |verdict| results.iter().filter(|result| result.verdict() == verdict).count();
        let is_unmatched = |result: &&Judgement| {
            result.verdict() != Verdict::Denied
                && result.requests().all(|request| request.policies.is_empty())
        };
        let (denied, unknown) = (count(Verdict::Denied), count(Verdict::Unknown));
        let findings = results.iter().flat_map(Judgement::findings);
        Self {
            objects: results.len(),
            admitted: results.len() - denied - unknown,
            mutated: count(Verdict::Mutated),
            unmatched: results.iter().filter(is_unmatched).count(),
            denied,
            unknown,
            warnings: findings.filter(|(_, finding)| finding.warns()).count(),
            errors: report.errors.len(),
            skipped: report.skipped.len(),
            queued_jobs: QueuedJobs::of(results),
        }
    }
}

impl QueuedJobs {
    fn of(results: &[Judgement]) -> Self {
        let mut jobs = Self::default();
        for fit in results.iter().filter_map(|result| result.fit.as_ref()) {
            match fit {
                Fit::Fits => jobs.fit += 1,
                Fit::NeverStarts => jobs.never_start += 1,
                Fit::NotJudged(doubt) => {
                    jobs.not_judged += 1;
                    jobs.without_queues += usize::from(*doubt == Doubt::NoQueues);
                }
            }
        }
        jobs
    }

    pub fn total(&self) -> usize {
        self.fit + self.never_start + self.not_judged
    }
}
