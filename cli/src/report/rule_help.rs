use harness::PolicySpec;
use harness::metadata::annotation;

/// What a policy says of itself.
pub struct RuleHelp {
    pub id: String,
    pub description: String,
    pub page: Option<String>,
}

impl RuleHelp {
    pub fn of(policy: &PolicySpec) -> Self {
        let text = |key| policy.metadata.annotation(key).map(str::to_owned);
        let description = text(annotation::DESCRIPTION);
        Self {
            id: policy.id.clone(),
            description: description.unwrap_or_else(|| format!("Admission policy {}", policy.id)),
            page: text(annotation::USAGE),
        }
    }
}
