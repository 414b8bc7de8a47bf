//! `budget.yaml`, in each policy's folder: what the module may cost, and the request to measure it on.
//!
//! It is a `cases.yaml` with one case and a `budget` key. `$n` stands for the length of the list that grows.

use anyhow::{Context, Result, bail, ensure};
use harness::Runtime;
use harness::builtin::Builtin;
use harness::cases::{self, Case};
use harness::review::{Decision, Denial};
use harness::yaml::{self, Dialect};
use serde::Deserialize;
use serde_json::{Map, Value};

use super::meter;

pub struct Budget {
    pub module: &'static Builtin,
    limits: Limits,
    /// At the usual input, at ten times that, and at a hundred times.
    pub cases: [Case; 3],
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Limits {
    bytes: usize,
    /// At the usual input.
    instructions: u64,
    /// The usual `$n`, and what it counts.
    usual: (usize, String),
}

impl Budget {
    pub fn of(module: &'static Builtin) -> Result<Self> {
        let file = format!("policies/{}/budget.yaml", module.id);
        let text = std::fs::read_to_string(crate::repository::root().join(&file))
            .with_context(|| format!("{file}, which docs/performance.md describes"))?;
        Self::parse(module, &text).context(file)
    }

    fn parse(module: &'static Builtin, text: &str) -> Result<Self> {
        ensure!(text.contains("$n"), "it has no $n, so nothing grows");
        let at = |length: usize| -> Result<(Limits, Case)> {
            let mut file: Map<String, Value> =
                yaml::from_str(&text.replace("$n", &length.to_string()), Dialect::Core)?;
            let limits = yaml::from_value(file.remove("budget").unwrap_or_default());
            let case = cases::from_value(file.into())?.try_into().ok();
            let [case] = case.context("it must have one case")?;
            Ok((limits.context("budget")?, case))
        };
        let (limits, _) = at(1)?;
        let [usual, tenfold, hundredfold] = [1, 10, 100].map(|times| at(limits.usual.0 * times));
        Ok(Self { module, cases: [usual?.1, tenfold?.1, hundredfold?.1], limits })
    }

    pub fn usual_input(&self) -> String {
        format!("{} {}", self.limits.usual.0, self.limits.usual.1)
    }

    /// For each of [`Self::cases`]. The last may be past a limit of Kubernetes' or Kueue's, so any verdict will do.
    pub fn instructions(&self, metered: &Runtime) -> Result<[u64; 3]> {
        let (module, metadata) = (metered.compile(&self.module.wasm()?)?, self.module.metadata()?);
        for case in self.cases.iter().take(2) {
            if let Some(failure) = case.run(&module, &metadata)? {
                bail!("{}: expected {}, got {}", self.module.id, failure.expected, failure.actual);
            }
        }
        let [usual, tenfold, hundredfold] = self.cases.each_ref().map(|case| {
            match meter::count(&module, case.config(&metadata), &case.request, case.cluster())? {
                (_, Decision::Deny(Denial { code: Some(400 | 500), message, .. })) => {
                    bail!(message)
                }
                (count, _) => Ok(count),
            }
        });
        Ok([usual?, tenfold?, hundredfold?])
    }

    /// Each way in which the module, with these [`Self::instructions`], is over its budget.
    pub fn overruns(&self, [usual, tenfold, hundredfold]: [u64; 3]) -> Result<Vec<String>> {
        // Fixed costs can hide a quadratic loop in the first step, but not in the second. Sorting needs the 12.
        let measures = [
            ("bytes", self.module.wasm()?.len() as u64, self.limits.bytes as u64),
            ("instructions", usual, self.limits.instructions),
            ("instructions at 10 times the input", tenfold, usual * 10),
            ("instructions at 100 times the input", hundredfold, tenfold * 12),
        ];
        let over = measures.iter().filter(|(_, spent, limit)| spent > limit);
        let id = self.module.id;
        Ok(over.map(|(what, spent, limit)| format!("{id}: {spent} {what}, over {limit}")).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_module_keeps_to_its_budget() {
        let metered = Runtime::metered().unwrap();
        let overruns = harness::builtin::ALL.iter().flat_map(|module| {
            let budget = Budget::of(module).unwrap();
            budget.overruns(budget.instructions(&metered).unwrap()).unwrap()
        });
        assert_eq!(overruns.collect::<Vec<_>>(), [""; 0]);
    }
}
