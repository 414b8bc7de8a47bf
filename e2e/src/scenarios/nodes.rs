//! Flavors whose nodes may not suit the job.

use json_patch::merge;
use serde_json::{Value, json};

use super::draft::Draft;
use crate::objects::with;
use crate::queues::{self, GPU};

/// Kueue places a job by topology only on real nodes. This one has room for all scenarios.
pub fn node() -> Value {
    let labels = json!({"pool": "racked", "block": "b1", "rack": "r1"});
    let room = json!({"cpu": "1M", "memory": "1Pi", "pods": "1M", GPU: "1M"});
    json!({"apiVersion": "v1", "kind": "Node", "metadata": {"name": "huge", "labels": labels},
           "status": {"capacity": room, "allocatable": room, "conditions": [{"type": "Ready", "status": "True"}]}})
}

/// Now and then a second flavor suits the job, and is large enough or not.
fn with_fallback(draft: &mut Draft<'_>, spec: Value) {
    draft.flavors = vec![(spec, None)];
    if draft.dice.percent(25) {
        let quota = draft.near(draft.gpus().iter().sum());
        draft.flavors.push((json!({}), Some(quota)));
    }
}

pub fn taints(draft: &mut Draft<'_>) {
    let dice = draft.dice;
    let effect =
        dice.pick(["NoSchedule", "NoSchedule", "NoExecute", "NoExecute", "PreferNoSchedule"]);
    let toleration = dice.pick([
        json!({"key": "spot", "operator": "Exists"}),
        json!({"operator": "Exists"}),
        json!({"key": "spot", "operator": "Equal", "value": "yes", "effect": "NoSchedule"}),
        json!({"key": "spot", "operator": "Equal", "value": "no"}),
        json!({"key": "other", "operator": "Exists"}),
    ]);
    let mut spec = json!({"nodeTaints": [{"key": "spot", "value": "yes", "effect": effect}]});
    match dice.between(0, 2) {
        0 => draft.edit_pods(json!({"tolerations": [toleration]})),
        1 => merge(&mut spec, &json!({"tolerations": [toleration]})),
        _ => {}
    }
    with_fallback(draft, spec);
}

pub fn labels(draft: &mut Draft<'_>) {
    let dice = draft.dice;
    let requirement = || {
        dice.pick([
            json!({"key": "card", "operator": "In", "values": ["a100", "h100"]}),
            json!({"key": "card", "operator": "In", "values": ["h100"]}),
            json!({"key": "card", "operator": "NotIn", "values": ["a100"]}),
            json!({"key": "card", "operator": "DoesNotExist"}),
            json!({"key": "memory", "operator": "Gt", "values": [dice.pick(["39", "40"])]}),
            json!({"key": "memory", "operator": "Lt", "values": [dice.pick(["40", "41"])]}),
            json!({"key": "zone", "operator": "In", "values": ["north"]}),
        ])
    };
    let term = |_| json!({"matchExpressions": (0..dice.between(1, 2)).map(|_| requirement()).collect::<Value>()});
    let required =
        json!({"nodeSelectorTerms": (0..dice.between(1, 2)).map(term).collect::<Value>()});
    draft.edit_pods(match dice.percent(40) {
        true => json!({"nodeSelector": dice.pick([json!({"card": "a100"}), json!({"card": "h100"}), json!({"card": "h100"}), json!({"zone": "north"})])}),
        false => json!({"affinity": {"nodeAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": required}}}),
    });
    with_fallback(draft, json!({"nodeLabels": {"card": "a100", "memory": "40"}}));
}

pub fn topology(draft: &mut Draft<'_>) {
    let dice = draft.dice;
    let name = draft.own_name("topology");
    if dice.percent(90) {
        let levels = json!({"levels": [{"nodeLabel": "block"}, {"nodeLabel": "rack"}]});
        draft.others.push(queues::object("Topology", &name, levels));
    }
    let racked = json!({"nodeLabels": {"pool": "racked"}, "topologyName": name});
    draft.flavors = match dice.between(0, 5) {
        0 => vec![(json!({}), None)],
        1 => vec![(racked, None), (json!({}), Some(0))],
        _ => vec![(racked, None)],
    };
    let level = dice.pick(["rack", "rack", "block", "row"]);
    let annotations = dice.pick([
        json!({}),
        json!({"kueue.x-k8s.io/podset-required-topology": level}),
        json!({"kueue.x-k8s.io/podset-preferred-topology": level}),
        json!({"kueue.x-k8s.io/podset-unconstrained-topology": "true"}),
        json!({"kueue.x-k8s.io/podset-required-topology": "block", "kueue.x-k8s.io/podset-slice-size": "1",
               "kueue.x-k8s.io/podset-slice-required-topology": level}),
    ]);
    for pods in &mut draft.pod_sets {
        pods.template = with(&pods.template, json!({"metadata": {"annotations": annotations}}));
    }
}
