//! Which requests the API server sends to a policy.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::cel;
use crate::metadata::{Metadata, Rule, annotation};

pub const NAMESPACE_NAME_LABEL: &str = "kubernetes.io/metadata.name";

/// The fields that a ClusterAdmissionPolicy and a webhook have in common.
#[derive(Clone, Debug, Default, Deserialize, Serialize, PartialEq)]
#[serde(default, rename_all = "camelCase")]
pub struct Registration {
    #[serde(skip_serializing)]
    pub mutating: bool,
    pub rules: Vec<Rule>,
    pub failure_policy: FailurePolicy,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub match_policy: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub timeout_seconds: Option<u8>,
    #[serde(skip_serializing_if = "Selector::is_empty")]
    pub namespace_selector: Selector,
    #[serde(skip_serializing_if = "Selector::is_empty")]
    pub object_selector: Selector,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub match_conditions: Vec<MatchCondition>,
}

#[derive(Clone, Copy, Debug, Default, Deserialize, Serialize, PartialEq, Eq)]
pub enum FailurePolicy {
    #[default]
    Fail,
    Ignore,
}

#[derive(Clone, Debug, Deserialize, Serialize, PartialEq)]
pub struct MatchCondition {
    pub name: String,
    pub expression: String,
}

#[derive(Clone, Debug, Default, Deserialize, Serialize, PartialEq)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
pub struct Selector {
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub match_labels: BTreeMap<String, String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub match_expressions: Vec<Requirement>,
}

#[derive(Clone, Debug, Deserialize, Serialize, PartialEq)]
#[serde(deny_unknown_fields)]
pub struct Requirement {
    pub key: String,
    pub operator: Operator,
    #[serde(default, deserialize_with = "null_as_empty", skip_serializing_if = "Vec::is_empty")]
    pub values: Vec<String>,
}

fn null_as_empty<'de, D: serde::Deserializer<'de>>(values: D) -> Result<Vec<String>, D::Error> {
    Ok(Option::deserialize(values)?.unwrap_or_default())
}

#[derive(Clone, Copy, Debug, Deserialize, Serialize, PartialEq, Eq)]
pub enum Operator {
    In,
    NotIn,
    Exists,
    DoesNotExist,
}

impl Selector {
    pub fn is_empty(&self) -> bool {
        self.match_labels.is_empty() && self.match_expressions.is_empty()
    }

    /// Whether the selector picks this object by its labels.
    pub fn matches(&self, object: &Value) -> bool {
        let labels = object.pointer("/metadata/labels");
        let label = |key: &str| labels?.get(key)?.as_str();
        let holds = |Requirement { key, operator, values }: &Requirement| {
            let is_listed = || values.iter().any(|value| label(key) == Some(value));
            match operator {
                Operator::In => is_listed(),
                Operator::NotIn => !is_listed(),
                Operator::Exists => label(key).is_some(),
                Operator::DoesNotExist => label(key).is_none(),
            }
        };
        self.match_labels.iter().all(|(key, value)| label(key) == Some(value))
            && self.match_expressions.iter().all(holds)
    }

    pub fn exclude_namespaces(&mut self, names: Vec<String>) {
        let key = NAMESPACE_NAME_LABEL.to_owned();
        self.match_expressions.push(Requirement { key, operator: Operator::NotIn, values: names });
    }
}

impl Registration {
    /// What a module's metadata asks for, given its settings. The chart derives the same.
    pub fn for_module(metadata: &Metadata, given: &Map<String, Value>) -> Result<Self> {
        let settings = metadata.effective_settings(given)?;

        let mut namespace_selector = Selector::default();
        if metadata.is_set(annotation::SKIP_SYSTEM_NAMESPACES) {
            // Kueue registers its own Job webhooks with this selector, and its handlers rely on that.
            if let Some(selector) = settings.get("managedJobsNamespaceSelector") {
                namespace_selector =
                    Selector::deserialize(selector).context("managedJobsNamespaceSelector")?;
            }
            let kueue = settings.get("kueueNamespace").and_then(Value::as_str);
            namespace_selector.exclude_namespaces(
                ["kube-system"].into_iter().chain(kueue).map(Into::into).collect(),
            );
        }
        let condition =
            metadata.annotation(annotation::MATCH_CONDITION).map(|template| MatchCondition {
                name: OWN_CONDITION.to_owned(),
                expression: cel::render(template, &settings),
            });
        Ok(Self {
            mutating: metadata.mutating,
            rules: metadata.rules.clone(),
            namespace_selector,
            match_conditions: condition.into_iter().collect(),
            ..Self::default()
        })
    }
}

/// The name of the condition that only spares a module the calls that it would accept unchanged.
pub const OWN_CONDITION: &str = "batchwarden-has-work";
