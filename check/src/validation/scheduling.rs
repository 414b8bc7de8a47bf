//! What says where a Pod may run.

use std::collections::HashSet;

use shared::kube::names::{DNS_LABEL, LABEL_KEY, LABEL_VALUE};

use super::metadata;
use super::node::Node;

const REQUIRED: &str = "requiredDuringSchedulingIgnoredDuringExecution";
const PREFERRED: &str = "preferredDuringSchedulingIgnoredDuringExecution";

pub fn check(spec: &Node<'_>) {
    metadata::check_labels(&spec.get("nodeSelector"));
    spec.get("tolerations").items().for_each(|toleration| check_toleration(&toleration));
    let mut gates = HashSet::new();
    for name in spec.get("schedulingGates").items().map(|gate| gate.get("name")) {
        name.require().named(LABEL_KEY);
        name.unique(&mut gates);
    }
    for spread in spec.get("topologySpreadConstraints").items() {
        spread.get("maxSkew").at_least(1);
        spread.get("topologyKey").require();
        spread.get("whenUnsatisfiable").require().one_of(&["DoNotSchedule", "ScheduleAnyway"]);
        metadata::check_selector(&spread.get("labelSelector"));
    }
    let affinity = spec.get("affinity");
    for nodes in affinity.given(["nodeAffinity"]) {
        for required in nodes.given([REQUIRED]) {
            required.get("nodeSelectorTerms").require().items().for_each(|it| check_node_term(&it));
        }
        preferences(&nodes, "preference").for_each(|term| check_node_term(&term));
    }
    for pods in affinity.given(["podAffinity", "podAntiAffinity"]) {
        for term in pods.get(REQUIRED).items().chain(preferences(&pods, "podAffinityTerm")) {
            term.get("topologyKey").require().named(LABEL_KEY);
            term.get("namespaces").items().for_each(|name| name.require().named(DNS_LABEL));
            let selectors = term.given(["labelSelector", "namespaceSelector"]);
            selectors.for_each(|selector| metadata::check_selector(&selector));
        }
    }
}

/// The terms of an affinity's preferences, whose weights it checks.
fn preferences<'a>(affinity: &Node<'a>, term: &'a str) -> impl Iterator<Item = Node<'a>> + use<'a> {
    let weighted = affinity.get(PREFERRED).items();
    weighted.inspect(|it| it.get("weight").within(1..=100)).map(move |it| it.get(term))
}

fn check_node_term(term: &Node<'_>) {
    for requirement in term.get("matchExpressions").items() {
        let operators = ["In", "NotIn", "Exists", "DoesNotExist", "Gt", "Lt"];
        metadata::check_requirement(&requirement, &operators);
    }
}

fn check_toleration(toleration: &Node<'_>) {
    let [key, operator, value, effect] =
        ["key", "operator", "value", "effect"].map(|field| toleration.get(field));
    key.named(LABEL_KEY);
    // The last two came after our schemas.
    operator.one_of(&["Equal", "Exists", "Gt", "Lt"]);
    effect.one_of(&["NoSchedule", "PreferNoSchedule", "NoExecute"]);
    match operator.text() {
        "Exists" if !value.is_empty() => value.invalid("must be empty with the operator Exists"),
        "Exists" | "Gt" | "Lt" => {}
        _ if key.is_empty() => operator.invalid("must be Exists where there is no key"),
        _ => value.named(LABEL_VALUE),
    }
    if toleration.get("tolerationSeconds").is_given() && effect.text() != "NoExecute" {
        effect.invalid("must be NoExecute with tolerationSeconds");
    }
}
