//! Runs one case on a module.

use std::sync::Arc;

use anyhow::{Context, Result};
use serde::Serialize;
use serde_json::Value;
use serde_json::value::to_raw_value;

use super::context::{CaseCluster, grants};
use super::{Case, Outcome};
use crate::explanation::{Explanation, Purpose, Statement};
use crate::lookup::Cluster;
use crate::metadata::Metadata;
use crate::review::Decision;
use crate::{Module, Policy, PolicyConfig, check_settings};

#[derive(Debug, Serialize, PartialEq, Eq)]
pub struct Failure {
    /// Which of the case's checks failed.
    pub check: &'static str,
    pub expected: String,
    pub actual: String,
}

impl Failure {
    fn unless_equal(check: &'static str, expected: &Outcome, actual: &Outcome) -> Option<Self> {
        (expected != actual).then(|| Self {
            check,
            expected: expected.to_string(),
            actual: actual.to_string(),
        })
    }
}

/// `payload` as Kubewarden sends it, with keys sorted at every depth.
pub fn sorted(payload: &[u8]) -> Result<Vec<u8>> {
    let mut value: Value = serde_json::from_slice(payload)?;
    value.sort_all_objects();
    Ok(serde_json::to_vec(&value)?)
}

impl Case {
    /// The case's settings, and the grants that its lookups need.
    pub fn config(&self, metadata: &Metadata) -> PolicyConfig {
        let grants = Arc::new(grants(self, metadata));
        PolicyConfig { settings: self.settings.clone(), grants, ..PolicyConfig::default() }
    }

    pub fn cluster(&self) -> Arc<dyn Cluster> {
        Arc::new(CaseCluster::new(self))
    }

    /// `None` if the module gives the expected answer.
    pub fn run(&self, module: &Module, metadata: &Metadata) -> Result<Option<Failure>> {
        let config = self.config(metadata);
        if let invalid_settings @ Some(_) = check_settings(module, &config)? {
            let actual = Outcome { invalid_settings, ..Outcome::default() };
            return Ok(Failure::unless_equal("settings", &self.expect, &actual));
        }
        let policy = Policy::load(&self.name, module.clone(), config)?;

        let cluster = Arc::new(CaseCluster::new(self));
        let answer = policy.evaluate(&self.request, cluster.clone())?;
        let from_sorted = policy.evaluate_payload(
            sorted(&policy.payload_for(&self.request, None, &*cluster)?)?,
            &self.request,
            self.cluster(),
        )?;
        let failure = Failure::unless_equal("answer", &self.expect, &answer.clone().into())
            .or_else(|| {
                Failure::unless_equal("answer with sorted keys", &self.expect, &from_sorted.into())
            })
            .or_else(|| self.check_lookups(&cluster.lookups()));
        let failure = match failure {
            None if module.has_explain() => self.check_explanation(&policy)?,
            failure => failure,
        };

        match (&failure, answer.decision, &self.request.object) {
            (None, Decision::Patch(patch), Some(object)) => {
                let mut mutated: Value = serde_json::from_str(object.get())?;
                json_patch::patch(&mut mutated, &patch)?;
                let mut again = self.request.clone();
                again.object = Some(to_raw_value(&mutated)?);
                let second = Outcome {
                    warnings: Vec::new(),
                    ..policy.evaluate(&again, self.cluster())?.into()
                };
                Ok(Failure::unless_equal("second pass", &Outcome::default(), &second))
            }
            _ => Ok(failure),
        }
    }

    /// What `explain` gives for the request, with the purpose that `validate` takes it to have.
    pub fn explain(&self, policy: &Policy) -> Result<Explanation> {
        let has_user = self.request.user_info.username.as_ref().is_some_and(|it| !it.is_empty());
        let purpose = if has_user { Purpose::Admit } else { Purpose::Audit };
        policy.explain(&[&self.request], purpose, &self.cluster()).pop().context("no answer")?
    }

    /// Both its response and its findings must say what `validate` does.
    fn check_explanation(&self, policy: &Policy) -> Result<Option<Failure>> {
        let Explanation { answer, denial, warnings, .. } = self.explain(policy)?;
        let response = Outcome::from(answer);
        let denial: Vec<_> = denial.iter().map(Statement::sentence).collect();
        let findings = Outcome {
            deny: (!denial.is_empty()).then(|| denial.join("; ")),
            warnings: warnings.iter().map(Statement::sentence).collect(),
            ..response.clone()
        };
        Ok(Failure::unless_equal("explain", &self.expect, &response)
            .or_else(|| Failure::unless_equal("findings of explain", &self.expect, &findings)))
    }

    fn check_lookups(&self, made: &[String]) -> Option<Failure> {
        let expected = self.lookups.as_ref().filter(|expected| *expected != made)?;
        Some(Failure {
            check: "lookups",
            expected: format!("{expected:?}"),
            actual: format!("{made:?}"),
        })
    }
}
