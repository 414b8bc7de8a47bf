//! Pod templates.

use batchwarden_e2e::jobs::Pods;
use json_patch::merge;
use serde_json::{Value, json};

use super::generator::{Generator, keys, without_nulls};

impl Generator<'_> {
    pub(super) fn pods(&self, faults: u32) -> Pods {
        let template =
            json!({"metadata": {"annotations": self.topology(faults)}, "spec": self.pod_spec()});
        Pods { template, count: self.dice.between(1, 4) }
    }

    pub(super) fn topology(&self, faults: u32) -> Value {
        let dice = self.dice;
        let layers = r#"[{"topology": "block", "size": 2}, {"topology": "rack", "size": 1}]"#;
        if dice.percent(faults) {
            return keys([
                ("podset-required-topology", dice.maybe(40, ["rack", "a rack"])),
                ("podset-preferred-topology", dice.maybe(30, ["rack", ""])),
                ("podset-unconstrained-topology", dice.maybe(30, ["true", "yes"])),
                ("podset-slice-required-topology", dice.maybe(40, ["rack"])),
                ("podset-slice-size", dice.maybe(40, ["0", "2", "9", "two"])),
                ("podset-slice-required-topology-constraints", dice.maybe(20, [layers, "[]", "{"])),
                ("podset-group-name", dice.maybe(20, ["ring", "7"])),
            ]);
        }
        match dice.between(0, 9) {
            0 => keys([("podset-required-topology", Some("rack"))]),
            1 => keys([("podset-unconstrained-topology", Some("true"))]),
            2 => keys([
                ("podset-slice-required-topology", Some("rack")),
                ("podset-slice-size", dice.maybe(100, ["1", "1", "2"])),
            ]),
            _ => json!({}),
        }
    }

    /// With the fields that make a Pod's shape.
    pub(super) fn pod_spec(&self) -> Value {
        let dice = self.dice;
        let container = |name: &str| {
            let requests = json!({"cpu": dice.maybe(70, ["1", "500m", "0.5", "1.500", "2e3", "1200m"]),
                                  "memory": dice.maybe(50, ["1Gi", "1024Mi", "1.5Gi", "1G", "1000k", "100"])});
            let ports =
                dice.maybe(30, [json!([{"containerPort": 80, "name": "web", "protocol": "TCP"}])]);
            json!({"name": name, "image": "app:1", "resources": {"requests": requests}, "ports": ports})
        };
        let requirement = json!({"values": ["a", "b"], "operator": "In", "key": "zone"});
        let term = json!({"topologyKey": "zone", "namespaces": ["a"], "labelSelector": {"matchExpressions": [requirement], "matchLabels": {"b": "1", "a": "2"}}});
        let affinities = [
            json!({"nodeAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": {"nodeSelectorTerms": [{"matchExpressions": [requirement]}]},
                                    "preferredDuringSchedulingIgnoredDuringExecution": [{"preference": {"matchFields": [requirement]}, "weight": 3}]}}),
            json!({"podAntiAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": [term]},
                   "podAffinity": {"preferredDuringSchedulingIgnoredDuringExecution": [{"podAffinityTerm": term, "weight": 1}]}}),
            json!({}),
        ];
        let spread = json!([{"whenUnsatisfiable": "DoNotSchedule", "topologyKey": "zone", "maxSkew": 1, "minDomains": 2, "labelSelector": {}}]);
        let mut spec = json!({"containers": [without_nulls(container("node"))]});
        let optional = json!({
            "initContainers": dice.percent(20).then(|| [without_nulls(container("setup"))]),
            "nodeSelector": dice.maybe(25, [json!({"zone": "a", "arch": "arm"})]),
            "affinity": dice.maybe(25, affinities),
            "tolerations": dice.maybe(25, [json!([{"effect": "NoExecute", "key": "gpu", "operator": "Exists", "tolerationSeconds": 0}]), json!([{"value": "a", "key": "b"}])]),
            "topologySpreadConstraints": dice.maybe(10, [spread]),
            "priority": dice.maybe(20, [0, 100]),
            "runtimeClassName": dice.maybe(10, ["kata"]),
            "overhead": dice.maybe(10, [json!({"cpu": "0.25"})]),
            "resources": dice.maybe(10, [json!({"requests": {"cpu": "4"}}), json!({"limits": {"cpu": "4"}})]),
            "resourceClaims": dice.maybe(10, [json!([{"resourceClaimTemplateName": "gpu", "name": "gpu"}])]),
            "schedulingGates": dice.maybe(20, [json!([{"name": "kueue.x-k8s.io/elastic-job"}]), json!([{"name": "a.io/x"}])]),
        });
        merge(&mut spec, &optional);
        spec
    }
}
