//! Cohorts.

use batchwarden_e2e::dice::Dice;
use batchwarden_e2e::queues;
use serde_json::{Value, json};

use super::generator::without_nulls;

/// Each keeps to the CRD's schema, which an API server checks before any webhook.
pub fn cohort(dice: &Dice) -> (Value, Option<Value>) {
    let one = || {
        let group = |index: i64| {
            let resource = dice
                .maybe(6, ["cpu", "not a name"])
                .map_or(format!("a.io/r{index}"), str::to_owned);
            let quota = without_nulls(json!({
                "name": dice.maybe(5, ["memory"]).unwrap_or(&resource),
                "nominalQuota": dice.maybe(6, ["-1"]).unwrap_or("8"),
                "borrowingLimit": dice.maybe(25, ["0", "4", "4", "-1"]),
                "lendingLimit": dice.maybe(25, ["0", "12", "12", "-1"]),
            }));
            let flavor = format!("flavor-{}", if dice.percent(8) { 0 } else { index });
            json!({"coveredResources": [resource], "flavors": [{"name": flavor, "resources": [quota]}]})
        };
        let spec = json!({
            "parentName": dice.maybe(65, ["campus"]),
            "fairSharing": {"weight": dice.maybe(40, ["0", "2", "500m", "-1", "1n", "2n"])},
            "resourceGroups": (0..dice.between(0, 3)).map(group).collect::<Value>(),
        });
        queues::object("Cohort", "lab", without_nulls(spec))
    };
    (one(), dice.percent(40).then(one))
}
