//! Tolerations, as Kueue checks them in a ResourceFlavor and in a Workload's pod set updates.

use crate::json::Text;
use crate::kube::field::{FieldErrors, Path};
use crate::kube::labels::check_name;
use crate::kube::names::LABEL_KEY;
use crate::kube::revision::Revision;
use crate::view;

const MAX_TOLERATIONS: usize = 8;

/// The effects that a taint can have.
pub const TAINT_EFFECTS: [&str; 3] = ["NoSchedule", "PreferNoSchedule", "NoExecute"];
/// The same, as the detail of a field error.
pub const EFFECT_REQUIREMENT: &str = "the effect must be NoSchedule, PreferNoSchedule or NoExecute";

view! {
    /// At `Pod.spec.tolerations`.
    ///
    /// Kueue's schema tells an empty string from an absent one.
    #[derive(PartialEq)]
    pub struct Toleration<'a> {
        key: Option<Text<'a>> = "key",
        operator: Option<Text<'a>> = "operator",
        value: Option<Text<'a>> = "value",
        effect: Option<Text<'a>> = "effect",
        seconds: Option<i64> = "tolerationSeconds",
    }
}

/// Checks the list at `path`.
pub fn check(tolerations: Revision<&Vec<Toleration<'_>>>, path: &Path, errors: &mut FieldErrors) {
    tolerations.map(Vec::len).check_at_most(MAX_TOLERATIONS, path, errors);
    for (index, (item, toleration)) in tolerations.by_index(path).enumerate() {
        for fault in toleration.changed().into_iter().flat_map(Toleration::faults) {
            errors.invalid_object(path, format_args!("item {index}: {fault}"));
        }
        if let Some(key) = toleration.new.key.as_deref().filter(|key| !key.is_empty()) {
            check_name(LABEL_KEY, key, &item.field("key"), errors);
        }
    }
}

impl Toleration<'_> {
    fn faults(&self) -> impl Iterator<Item = &'static str> {
        let (operator, effect) = (self.operator.as_deref(), self.effect.as_deref());
        let exists = operator == Some("Exists");
        [
            (self.key.is_none() && !exists, "without a key, the operator must be Exists"),
            (
                self.seconds.is_some() && effect != Some("NoExecute"),
                "with tolerationSeconds, the effect must be NoExecute",
            ),
            (
                !matches!(operator, None | Some("Equal" | "Exists")),
                "the operator must be Equal or Exists",
            ),
            (exists && self.value.is_some(), "the operator Exists takes no value"),
            (effect.is_some_and(|effect| !TAINT_EFFECTS.contains(&effect)), EFFECT_REQUIREMENT),
        ]
        .into_iter()
        .filter_map(|(broken, requirement)| broken.then_some(requirement))
    }
}
