//! The two kinds that most often come with a job: its claim of storage, and its Service.

use std::collections::HashSet;

use shared::kube::names::DNS_LABEL;

use super::node::Node;
use super::{container, metadata};

pub fn check_claim(spec: &Node<'_>) {
    for mode in spec.get("accessModes").require().items() {
        mode.require().one_of(&[
            "ReadOnlyMany",
            "ReadWriteMany",
            "ReadWriteOnce",
            "ReadWriteOncePod",
        ]);
    }
    spec.get("resources.requests").entry("storage").require();
    spec.get("volumeMode").one_of(&["Block", "Filesystem"]);
}

pub fn check_service(spec: &Node<'_>) {
    let (kind, ports) = (spec.get("type"), spec.get("ports"));
    kind.one_of(&["ClusterIP", "ExternalName", "LoadBalancer", "NodePort"]);
    metadata::check_labels(&spec.get("selector"));
    let mut addresses = spec.given(["clusterIP"]).chain(spec.get("clusterIPs").items());
    if kind.text() != "ExternalName" && !addresses.any(|address| address.text() == "None") {
        ports.require();
    }
    let (mut names, are_several) = (HashSet::new(), ports.items().nth(1).is_some());
    for port in ports.items() {
        let name = port.get("name");
        if are_several {
            name.require();
        }
        name.named(DNS_LABEL);
        name.unique(&mut names);
        port.get("port").within(1..=container::MAX_PORT);
        port.get("protocol").one_of(&container::PROTOCOLS);
        let target = port.get("targetPort");
        if !target.text().is_empty() {
            container::check_port_name(&target);
        }
    }
}
