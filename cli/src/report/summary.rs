//! A report's counts.

use check::{Judgement, Report, Verdict};
use serde::Serialize;

use crate::status::Status;

#[derive(Clone, Copy, Serialize)]
pub struct Summary {
    pub objects: usize,
    pub admitted: usize,
    /// Of the admitted.
    pub mutated: usize,
    /// Of the admitted, those for which no policy was called.
    pub unmatched: usize,
    pub denied: usize,
    pub warnings: usize,
    pub errors: usize,
    pub skipped: usize,
}

impl Summary {
    pub fn status(&self, strict: bool) -> Status {
        match self {
            Self { errors: 1.., .. } => Status::BadInput,
            Self { denied: 1.., .. } => Status::Failed,
            Self { warnings: 1.., .. } if strict => Status::Failed,
            _ => Status::Passed,
        }
    }

    pub fn of(report: &Report) -> Self {
        let results = &report.results;
        let count = |verdict| results.iter().filter(|result| result.verdict() == verdict).count();
        let is_unmatched = |result: &&Judgement| {
            result.verdict() != Verdict::Denied
                && result.requests().all(|request| request.policies.is_empty())
        };
        let denied = count(Verdict::Denied);
        Self {
            objects: results.len(),
            admitted: results.len() - denied,
            mutated: count(Verdict::Mutated),
            unmatched: results.iter().filter(is_unmatched).count(),
            denied,
            warnings: results
                .iter()
                .flat_map(Judgement::findings)
                .filter(|(_, it)| it.warns())
                .count(),
            errors: report.errors.len(),
            skipped: report.skipped.len(),
        }
    }
}
