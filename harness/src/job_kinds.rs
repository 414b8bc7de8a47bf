//! The kinds of job to which an operator narrows the policies, beside those that they always judge.

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

use crate::builtin;
use crate::declared::Declared;

/// The name that stands for every kind.
pub const ALL: &str = "all";

/// Names such as `JobSet`, or [`ALL`]. No name at all also means every kind.
#[derive(Clone, Debug, Default, Deserialize, Serialize, PartialEq, Eq)]
#[serde(try_from = "Vec<String>")]
pub struct JobKinds(Vec<String>);

impl JobKinds {
    /// The names that may be given: each kind that a built-in policy declares, and [`ALL`].
    pub fn choices() -> Result<Vec<String>> {
        let mut names = vec![ALL.to_owned()];
        for builtin in builtin::ALL {
            for job in Declared::by(&builtin.metadata()?)?.job_kinds {
                if !names.contains(&job.kind) {
                    names.push(job.kind);
                }
            }
        }
        Ok(names)
    }

    /// Whether this kind is turned on.
    pub fn includes(&self, kind: &str) -> bool {
        self.0.is_empty() || self.0.iter().any(|name| name == kind || name == ALL)
    }
}

impl TryFrom<Vec<String>> for JobKinds {
    type Error = anyhow::Error;

    fn try_from(names: Vec<String>) -> Result<Self> {
        let choices = Self::choices()?;
        for name in &names {
            ensure!(choices.contains(name), "{name:?} is not one of {}", choices.join(", "));
        }
        Ok(Self(names))
    }
}
