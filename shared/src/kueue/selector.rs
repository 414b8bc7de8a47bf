//! A selector of namespaces, as a setting.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::json::StringMap;
use crate::kube::field::Path;
use crate::kube::labels::NAMESPACE_NAME_LABEL as NAME_LABEL;
use crate::kube::names::{LABEL_KEY, LABEL_VALUE, NameRule};
use crate::policy::patterns;
use crate::policy::settings::SettingsError;

/// A Kubernetes label selector.
#[derive(Default, Deserialize, Serialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct NamespaceSelector {
    /// Labels that the namespace must have, with these values.
    #[schemars(extend("propertyNames" = {"pattern": patterns::LABEL_KEY}))]
    #[schemars(extend("additionalProperties" = {"type": "string", "pattern": patterns::LABEL_VALUE}))]
    match_labels: BTreeMap<String, String>,
    /// Conditions that the namespace's labels must all meet.
    match_expressions: Vec<Expression>,
}

#[derive(Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(extend("if" = {"properties": {"operator": {"enum": ["In", "NotIn"]}}}))]
#[schemars(extend("then" = {"required": ["values"], "properties": {"values": {"type": "array", "minItems": 1}}}))]
#[schemars(extend("else" = {"properties": {"values": {"maxItems": 0}}}))]
struct Expression {
    /// The label's key.
    #[schemars(pattern(patterns::LABEL_KEY))]
    key: String,
    /// How the label relates to the values.
    operator: Operator,
    /// One value or more for `In` and `NotIn`, and none for the other operators.
    #[serde(default)]
    #[schemars(inner(pattern(patterns::LABEL_VALUE)))]
    values: Vec<String>,
}

#[derive(Clone, Copy, Deserialize, Serialize, JsonSchema)]
enum Operator {
    In,
    NotIn,
    Exists,
    DoesNotExist,
}

impl NamespaceSelector {
    pub(super) fn is_empty(&self) -> bool {
        self.match_labels.is_empty() && self.match_expressions.is_empty()
    }

    pub(super) fn check(&self, path: &Path) -> Result<(), SettingsError> {
        let check = |rule: NameRule, text: &str, path: Path| {
            rule.check(text).map_err(|problem| SettingsError::new(path, problem))
        };
        for (key, value) in &self.match_labels {
            let path = path.field("matchLabels").key(key);
            LABEL_KEY
                .check(key)
                .map_err(|problem| SettingsError::new(&path, format_args!("the key {problem}")))?;
            check(LABEL_VALUE, value, path)?;
        }
        for (index, expression) in self.match_expressions.iter().enumerate() {
            let path = path.field("matchExpressions").index(index);
            check(LABEL_KEY, &expression.key, path.field("key"))?;
            let path = path.field("values");
            if matches!(expression.operator, Operator::In | Operator::NotIn)
                == expression.values.is_empty()
            {
                let problem = "must be given for In and NotIn, and only for them";
                return Err(SettingsError::new(path, problem));
            }
            for (index, value) in expression.values.iter().enumerate() {
                check(LABEL_VALUE, value, path.index(index))?;
            }
        }
        Ok(())
    }

    /// The answer, where the namespace's name settles it whatever its other labels are.
    pub(super) fn matches_name(&self, name: &str) -> Option<bool> {
        let mut answer = Some(true);
        for (key, is_met) in self.outcomes(|_| Some(name)) {
            if key != NAME_LABEL {
                answer = None;
            } else if !is_met {
                return Some(false);
            }
        }
        answer
    }

    pub(super) fn matches(&self, name: &str, labels: &StringMap<'_>) -> bool {
        self.outcomes(|key| if key == NAME_LABEL { Some(name) } else { labels.get(key) })
            .all(|(_, is_met)| is_met)
    }

    /// Each requirement's key, and whether the value that `label` gives for that key meets it.
    fn outcomes<'a>(
        &self,
        label: impl Fn(&str) -> Option<&'a str> + Copy,
    ) -> impl Iterator<Item = (&str, bool)> {
        let labels = self.match_labels.iter();
        let expressions = self.match_expressions.iter();
        labels.map(move |(key, value)| (&**key, label(key) == Some(value))).chain(
            expressions.map(move |expression| {
                (&*expression.key, expression.allows(label(&expression.key)))
            }),
        )
    }
}

impl Expression {
    fn allows(&self, value: Option<&str>) -> bool {
        let is_listed = self.values.iter().any(|listed| Some(listed.as_str()) == value);
        match self.operator {
            Operator::In => is_listed,
            Operator::NotIn => !is_listed,
            Operator::Exists => value.is_some(),
            Operator::DoesNotExist => value.is_none(),
        }
    }
}
