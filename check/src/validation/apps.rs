//! The kinds that keep Pods running.

use shared::kube::names::DNS_LABEL;

use super::node::Node;
use super::{metadata, pod};
use crate::kinds::workload::WorkloadKind;

pub fn check(workload: WorkloadKind, spec: &Node<'_>) {
    let (selector, template) = (spec.get("selector"), spec.get("template"));
    if workload != WorkloadKind::ReplicationController {
        if selector.get("matchLabels").is_empty() && selector.get("matchExpressions").is_empty() {
            selector.missing("");
        }
        metadata::check_selector(&selector);
        metadata::check_selected(&selector, &template.get("metadata.labels"));
    }
    spec.given(["replicas", "minReadySeconds"]).for_each(|count| count.at_least(0));
    if workload == WorkloadKind::StatefulSet {
        let claims = spec.get("volumeClaimTemplates");
        let names: Vec<_> = claims.items().map(|claim| claim.get("metadata.name").text()).collect();
        pod::check_template_with_volumes(&template, &["Always"], &names);
        spec.get("podManagementPolicy").one_of(&["OrderedReady", "Parallel"]);
        spec.get("serviceName").named(DNS_LABEL);
    } else {
        pod::check_template(&template, &["Always"]);
        spec.get("revisionHistoryLimit").at_least(0);
    }
    for deadline in template.get("spec").given(["activeDeadlineSeconds"]) {
        deadline.forbidden("only a Job's Pods, or a plain Pod, may have a deadline");
    }
    match workload {
        WorkloadKind::Deployment => {
            check_strategy(&spec.get("strategy"), "Recreate");
            let ready_after = spec.get("minReadySeconds").number().unwrap_or(0).max(0);
            spec.get("progressDeadlineSeconds").at_least(ready_after + 1);
        }
        WorkloadKind::DaemonSet | WorkloadKind::StatefulSet => {
            spec.get("updateStrategy.type").one_of(&["RollingUpdate", "OnDelete", "Recreate"]);
            spec.get("updateStrategy.rollingUpdate.partition").at_least(0);
        }
        _ => {}
    }
}

fn check_strategy(strategy: &Node<'_>, other_type: &str) {
    let (kind, rolling) = (strategy.get("type"), strategy.get("rollingUpdate"));
    kind.one_of(&["RollingUpdate", other_type]);
    if kind.text() == other_type && rolling.is_given() {
        rolling.forbidden(format_args!("may not be given with the type {other_type}"));
    }
    for bound in rolling.given(["maxSurge", "maxUnavailable"]) {
        bound.at_least(0);
        let digits = bound.text().strip_suffix('%').unwrap_or_default();
        if bound.value.is_string() && digits.parse::<u32>().is_err() {
            bound.invalid("must be an integer or a percentage, such as 25%");
        }
    }
}
