//! A container's requests and limits.

use serde_json::Value;
use shared::kube::names::LABEL_KEY;
use shared::kube::quantity::Quantity;

use super::node::Node;

const STANDARD: [&str; 3] = ["cpu", "ephemeral-storage", "memory"];
const HUGE_PAGES: &str = "hugepages-";

pub fn quantity(value: &Value) -> Option<Quantity> {
    match value {
        Value::String(text) => Quantity::parse(text.trim()).ok(),
        Value::Number(number) => Quantity::parse(&number.to_string()).ok(),
        _ => None,
    }
}

/// The API server rounds up to these.
fn thousandths(value: &Value) -> Option<i64> {
    Some(quantity(value)?.scaled(3))
}

pub fn check(resources: &Node<'_>) {
    let (requests, limits) = (resources.get("requests"), resources.get("limits"));
    for (name, amount) in limits.entries().chain(requests.entries()) {
        check_amount(name, &amount);
    }
    for (name, request) in requests.entries() {
        let limit = limits.entry(name);
        let is_exact = is_extended(name) || name.starts_with(HUGE_PAGES);
        match (thousandths(request.value), thousandths(limit.value)) {
            (Some(_), None) if is_exact && !limit.is_given() => {
                limit.missing("a request for this resource needs a limit that equals it");
            }
            (Some(asked), Some(most)) if is_exact && asked != most => {
                request.invalid(format_args!("must equal its limit, {}", shown(limit.value)));
            }
            (Some(asked), Some(most)) if asked > most => {
                request.invalid(format_args!("must be at most its limit, {}", shown(limit.value)));
            }
            _ => {}
        }
    }
}

/// A negative one would cancel a container's request in Kueue's count.
pub fn check_overhead(overhead: &Node<'_>) {
    overhead.entries().for_each(|(name, amount)| check_amount(name, &amount));
}

fn check_amount(name: &str, amount: &Node<'_>) {
    if let Err(requirement) = LABEL_KEY.check(name) {
        amount.invalid_key(name, requirement);
    } else if !name.contains('/') && !STANDARD.contains(&name) && !name.starts_with(HUGE_PAGES) {
        amount.invalid_key(
            name,
            "must be cpu, memory, ephemeral-storage, or a full name such as nvidia.com/gpu",
        );
    }
    match quantity(amount.value) {
        Some(quantity) if quantity.is_negative() => amount.invalid("must not be negative"),
        Some(quantity)
            if is_extended(name) && quantity.scaled(3) % 1000 != 0 && !quantity.is_whole() =>
        {
            amount.invalid("must be a whole number");
        }
        _ => {}
    }
}

/// One that a device plugin gives, such as a GPU.
fn is_extended(name: &str) -> bool {
    name.contains('/') && !name.contains("kubernetes.io/")
}

fn shown(quantity: &Value) -> String {
    quantity.as_str().map_or_else(|| quantity.to_string(), |text| text.trim().to_owned())
}
