//! An answer in the form of a case's `expect`, so that the two compare and print alike.

use std::fmt;

use anyhow::{Result, bail, ensure};
use json_patch::PatchOperation;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::review::{Answer, Decision};
use crate::yaml;

/// The default is a plain `allow`.
#[derive(Clone, Debug, Default, Deserialize, Serialize, PartialEq)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct Outcome {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub invalid_settings: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub deny: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub code: Option<u16>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub patch: Vec<PatchOperation>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<String>,
}

impl Outcome {
    pub(super) fn parse(expect: Value) -> Result<Self> {
        if expect == "allow" {
            return Ok(Self::default());
        }
        ensure!(
            expect.as_object().is_some_and(|keys| !keys.is_empty()),
            "must be `allow`, or a map with deny and code, patch, warnings or invalidSettings"
        );
        refuse_blanks(&expect, &[])?;
        Ok(yaml::from_value::<Self>(expect)?.with_sorted_patch())
    }

    pub fn is_plain_allow(&self) -> bool {
        *self == Self::default()
    }

    fn with_sorted_patch(mut self) -> Self {
        self.patch.sort_by(|a, b| a.path().cmp(b.path()));
        self
    }
}

/// A key with nothing after it would count as absent, and the case would test less than it seems to.
pub(super) fn refuse_blanks(map: &Value, may_be_blank: &[&str]) -> Result<()> {
    let mut members = map.as_object().into_iter().flatten();
    match members.find(|(key, value)| value.is_null() && !may_be_blank.contains(&key.as_str())) {
        Some((key, _)) => bail!("{key}: it is blank; give it a value, or leave it out"),
        None => Ok(()),
    }
}

impl From<Answer> for Outcome {
    fn from(answer: Answer) -> Self {
        let allow = Self { warnings: answer.warnings, ..Self::default() };
        match answer.decision {
            Decision::Allow => allow,
            Decision::Patch(patch) => Self { patch: patch.0, ..allow }.with_sorted_patch(),
            Decision::Deny(denial) => {
                Self { deny: Some(denial.message), code: denial.code, ..allow }
            }
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_plain_allow() {
            return f.write_str("allow");
        }
        f.write_str(&serde_json::to_string(self).map_err(|_| fmt::Error)?)
    }
}
