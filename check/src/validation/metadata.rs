//! Names, labels, annotations and selectors.

use harness::review::GroupVersionKind;
use shared::kube::names::{DNS_LABEL, DNS_SUBDOMAIN, LABEL_KEY, LABEL_VALUE};

use super::node::Node;

const MAX_ANNOTATION_BYTES: usize = 256 << 10;

const NAMED_BY_LABEL: [&str; 3] = ["Namespace", "Service", "StatefulSet"];

/// The other built-in kinds take any name that fits into a URL, or have rules of their own.
const NAMED_BY_SUBDOMAIN: [&str; 25] = [
    "ConfigMap",
    "CronJob",
    "DaemonSet",
    "Deployment",
    "DeviceClass",
    "Endpoints",
    "HorizontalPodAutoscaler",
    "Ingress",
    "Job",
    "LimitRange",
    "NetworkPolicy",
    "PersistentVolume",
    "PersistentVolumeClaim",
    "Pod",
    "PodTemplate",
    "PriorityClass",
    "ReplicaSet",
    "ReplicationController",
    "ResourceClaim",
    "ResourceClaimTemplate",
    "ResourceQuota",
    "RuntimeClass",
    "Secret",
    "ServiceAccount",
    "StorageClass",
];

pub fn check_object(metadata: &Node<'_>, kind: &GroupVersionKind, is_custom: bool) {
    let name = metadata.get("name");
    if is_custom || NAMED_BY_SUBDOMAIN.contains(&&*kind.kind) {
        name.named(DNS_SUBDOMAIN);
    } else if NAMED_BY_LABEL.contains(&&*kind.kind) {
        name.named(DNS_LABEL);
    } else if name.text().contains(['/', '%']) || matches!(name.text(), "." | "..") {
        name.invalid("must not hold '/' or '%', or be '.' or '..'");
    }
    metadata.get("namespace").named(DNS_LABEL);
    metadata.get("finalizers").items().for_each(|finalizer| finalizer.require().named(LABEL_KEY));
    check_template(metadata);
}

/// What a template's metadata has too.
pub fn check_template(metadata: &Node<'_>) {
    check_labels(&metadata.get("labels"));
    let annotations = metadata.get("annotations");
    let mut bytes = 0;
    for (key, value) in annotations.entries() {
        // Unlike a label's, an annotation's prefix may have capitals.
        if let Err(requirement) = LABEL_KEY.check(&key.to_ascii_lowercase()) {
            value.invalid_key(key, requirement);
        }
        bytes += key.len() + value.text().len();
    }
    if bytes > MAX_ANNOTATION_BYTES {
        annotations.invalid(format_args!("must have at most {MAX_ANNOTATION_BYTES} bytes in all"));
    }
}

pub fn check_labels(labels: &Node<'_>) {
    for (key, value) in labels.entries() {
        if let Err(requirement) = LABEL_KEY.check(key) {
            value.invalid_key(key, requirement);
        }
        value.named(LABEL_VALUE);
    }
}

pub fn check_selector(selector: &Node<'_>) {
    check_labels(&selector.get("matchLabels"));
    for requirement in selector.get("matchExpressions").items() {
        check_requirement(&requirement, &["In", "NotIn", "Exists", "DoesNotExist"]);
        requirement.get("values").items().for_each(|value| value.named(LABEL_VALUE));
    }
}

/// One condition on a label, of a label selector or of a node selector.
pub fn check_requirement(requirement: &Node<'_>, operators: &[&str]) {
    let (operator, values) = (requirement.get("operator"), requirement.get("values"));
    requirement.get("key").require().named(LABEL_KEY);
    operator.require().one_of(operators);
    match (operator.text(), values.items().count()) {
        ("In" | "NotIn", 0) => values.missing("In and NotIn need a value"),
        ("Exists" | "DoesNotExist", 1..) => {
            values.forbidden("Exists and DoesNotExist take no values")
        }
        ("Gt" | "Lt", 0 | 2..) => values.missing("Gt and Lt need exactly one value"),
        _ => {}
    }
}

/// Reports the labels unless the selector picks them.
pub fn check_selected(selector: &Node<'_>, labels: &Node<'_>) {
    let label = |key: &str| labels.value.get(key).map(|value| value.as_str().unwrap_or_default());
    let meets = |requirement: Node<'_>| {
        let value = label(requirement.get("key").text());
        let is_listed =
            requirement.get("values").items().any(|listed| Some(listed.text()) == value);
        match requirement.get("operator").text() {
            "In" => is_listed,
            "NotIn" => !is_listed,
            "Exists" => value.is_some(),
            _ => value.is_none(),
        }
    };
    let mut equalities = selector.get("matchLabels").entries();
    if !equalities.all(|(key, value)| label(key) == Some(value.text()))
        || !selector.get("matchExpressions").items().all(meets)
    {
        labels.invalid("the selector does not match these labels");
    }
}
