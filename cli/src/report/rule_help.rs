use harness::PolicySpec;
use harness::builtin;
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
        let builtin =
            policy.metadata.annotation(annotation::TITLE).and_then(|id| builtin::find(id).ok());
        let own_page = builtin.and_then(|builtin| builtin.file("README.md"));
        let description = text(annotation::DESCRIPTION);
        Self {
            id: policy.id.clone(),
            description: description.unwrap_or_else(|| format!("Admission policy {}", policy.id)),
            page: own_page.map(str::to_owned).or_else(|| text(annotation::USAGE)),
        }
    }
}
