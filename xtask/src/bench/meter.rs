//! Counts instructions: wasmtime's fuel for `wapc_init` and one `validate`, on a fresh instance.

use std::fs;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use harness::lookup::{Cluster, Host, Offline};
use harness::review::{AdmissionRequest, AdmissionReview, Decision};
use harness::{Module, Policy, PolicyConfig, Runtime, cases};
use serde_json::{Map, Value};

pub const GUARD: &str = "managed-label-guard";

/// A captured request, and what a label guard must say to it.
pub struct GuardReview {
    pub title: &'static str,
    file: &'static str,
    pub is_allowed: bool,
}

pub const GUARD_REVIEWS: [GuardReview; 2] = [
    GuardReview {
        title: "a 2.7 kB create",
        file: "job-create-alice-sets-label.validating.json",
        is_allowed: false,
    },
    GuardReview {
        title: "a 91 kB update",
        file: "job-update-unmarked-large.synthetic.json",
        is_allowed: true,
    },
];

impl GuardReview {
    /// Without spaces, as an API server sends it.
    pub fn body(&self) -> Result<String> {
        let file = crate::repository::root().join("harness/tests/reviews").join(self.file);
        Ok(serde_json::from_slice::<Value>(&fs::read(file)?)?.to_string())
    }

    pub fn request(&self) -> Result<AdmissionRequest> {
        Ok(serde_json::from_str::<AdmissionReview>(&self.body()?)?.request)
    }

    /// Fails if the module gives the wrong verdict, which it might reach for less.
    pub fn instructions(
        &self,
        metered: &Runtime,
        wasm: &[u8],
        settings: &Map<String, Value>,
    ) -> Result<u64> {
        let config = PolicyConfig { settings: settings.clone(), ..PolicyConfig::default() };
        let (module, request) = (metered.compile(wasm)?, self.request()?);
        let (count, decision) = count(&module, config, &request, Arc::new(Offline::default()))?;
        let verdict = if self.is_allowed { "allow" } else { "deny" };
        ensure!(
            (decision == Decision::Allow) == self.is_allowed,
            "the module must {verdict} {}",
            self.file
        );
        Ok(count)
    }
}

/// The payload's keys are sorted, as Kubewarden sends them.
pub fn count(
    module: &Module,
    config: PolicyConfig,
    request: &AdmissionRequest,
    cluster: Arc<dyn Cluster>,
) -> Result<(u64, Decision)> {
    let (host, time_limit) =
        (Host::new(config.grants.clone(), cluster.clone()), Duration::from_secs(60));
    let policy =
        Policy::load("under measurement", module.clone(), PolicyConfig { time_limit, ..config })?;
    let decision = policy.evaluate(request, cluster)?.decision;
    let output =
        module.call("validate", cases::sorted(&policy.payload(request)?)?, host, time_limit)?;
    Ok((output.instructions.context("the module is not metered")?, decision))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_guard_keeps_to_its_budget_on_captured_requests() {
        let (metered, wasm) =
            (Runtime::metered().unwrap(), harness::builtin::find(GUARD).unwrap().wasm().unwrap());
        for (review, budget) in GUARD_REVIEWS.iter().zip([105_000, 1_300_000]) {
            let count = review.instructions(&metered, &wasm, &Map::new()).unwrap();
            assert!(count <= budget, "{}: {count} instructions, over {budget}", review.title);
        }
    }
}
