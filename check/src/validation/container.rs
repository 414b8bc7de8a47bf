//! One container.

use std::collections::HashSet;

use shared::kube::names::{DNS_LABEL, DNS_SUBDOMAIN};

use super::node::Node;
use super::resources;

const PROBES: [&str; 3] = ["livenessProbe", "readinessProbe", "startupProbe"];
const PROBE_COUNTS: [&str; 6] = [
    "failureThreshold",
    "initialDelaySeconds",
    "periodSeconds",
    "successThreshold",
    "terminationGracePeriodSeconds",
    "timeoutSeconds",
];

pub const PROTOCOLS: [&str; 3] = ["SCTP", "TCP", "UDP"];
pub const MAX_PORT: i64 = 65_535;
const MAX_PORT_NAME: usize = 15;

pub fn check(container: &Node<'_>) {
    container.get("image").require();
    container.get("imagePullPolicy").one_of(&["Always", "IfNotPresent", "Never"]);
    container.get("terminationMessagePolicy").one_of(&["File", "FallbackToLogsOnError"]);
    container.get("restartPolicy").one_of(&["Always", "OnFailure", "Never"]);
    resources::check(&container.get("resources"));
    check_ports(&container.get("ports"));
    container.get("env").items().for_each(|variable| check_variable(&variable));
    for source in container.get("envFrom").items() {
        let kinds = ["configMapRef", "secretRef"];
        source.exactly_one_of(kinds, &["prefix"]);
        for name in source.given(kinds).map(|reference| reference.get("name")) {
            // The API server takes it for a prefix, which may end in a dash.
            if !name.require().text().ends_with('-') {
                name.named(DNS_SUBDOMAIN);
            }
        }
    }
    container.given(PROBES).for_each(|probe| check_probe(&probe));
    for hook in container.get("lifecycle").given(["postStart", "preStop"]) {
        hook.exactly_one_of(["exec", "httpGet", "sleep", "tcpSocket"], &[]);
        check_handler(&hook);
    }
    check_security(&container.get("securityContext"));
}

pub fn check_init(container: &Node<'_>) {
    if container.get("restartPolicy").text() != "Always" {
        for field in container.given(PROBES).chain(container.given(["lifecycle"])) {
            field.forbidden("an init container has this only with restartPolicy: Always");
        }
    }
}

/// Of a container or of a Pod.
pub fn check_security(context: &Node<'_>) {
    let groups = context.get("supplementalGroups");
    for id in context.given(["fsGroup", "runAsGroup", "runAsUser"]).chain(groups.items()) {
        id.within(0..=i32::MAX.into());
    }
    context.get("fsGroupChangePolicy").one_of(&["Always", "OnRootMismatch"]);
    context.get("seccompProfile.type").one_of(&["Localhost", "RuntimeDefault", "Unconfined"]);
    let escalation = context.get("allowPrivilegeEscalation");
    if escalation.value == false && context.get("privileged").is_true() {
        escalation.invalid("must not be false in a privileged container");
    }
}

fn check_ports(ports: &Node<'_>) {
    let mut names = HashSet::new();
    for port in ports.items() {
        port.get("containerPort").within(1..=MAX_PORT);
        port.get("hostPort").within(0..=MAX_PORT);
        port.get("protocol").one_of(&PROTOCOLS);
        for name in port.given(["name"]).filter(|name| !name.is_empty()) {
            check_port_name(&name);
            name.unique(&mut names);
        }
    }
}

pub fn check_port_name(name: &Node<'_>) {
    let text = name.text();
    let has_letter = text.bytes().any(|byte| byte.is_ascii_lowercase());
    if !DNS_LABEL.allows(text) || text.len() > MAX_PORT_NAME || !has_letter || text.contains("--") {
        name.invalid(format_args!(
            "must be 1 to {MAX_PORT_NAME} lower-case letters, digits or single inner '-', with at least one letter"
        ));
    }
}

fn check_variable(variable: &Node<'_>) {
    let name = variable.get("name");
    if !name.require().text().bytes().all(|byte| matches!(byte, b' '..=b'~') && byte != b'=') {
        name.invalid("must be printable ASCII without '='");
    }
    let source = variable.get("valueFrom");
    if !source.is_given() {
        return;
    }
    if !variable.get("value").is_empty() {
        source.forbidden("may not be given together with a value");
    }
    source.exactly_one_of(["configMapKeyRef", "fieldRef", "resourceFieldRef", "secretKeyRef"], &[]);
    for reference in source.given(["configMapKeyRef", "secretKeyRef"]) {
        reference.get("name").require().named(DNS_SUBDOMAIN);
        let key = reference.get("key");
        if !key
            .require()
            .text()
            .bytes()
            .all(|it| it.is_ascii_alphanumeric() || b"-_.".contains(&it))
        {
            key.invalid("must be letters, digits, '-', '_' or '.'");
        }
    }
    for path in source.given(["fieldRef"]).map(|reference| reference.get("fieldPath")) {
        if !["metadata.", "spec.", "status."].iter().any(|start| path.text().starts_with(start)) {
            path.invalid("must be a field of the Pod, such as metadata.name");
        }
    }
}

fn check_probe(probe: &Node<'_>) {
    probe.exactly_one_of(["exec", "grpc", "httpGet", "tcpSocket"], &PROBE_COUNTS);
    probe.given(PROBE_COUNTS).for_each(|count| count.at_least(0));
    check_handler(probe);
}

fn check_handler(handler: &Node<'_>) {
    for exec in handler.given(["exec"]) {
        exec.get("command").require();
    }
    handler.get("httpGet.scheme").one_of(&["HTTP", "HTTPS"]);
    for port in handler.given(["grpc", "httpGet", "tcpSocket"]).map(|call| call.get("port")) {
        port.within(1..=MAX_PORT);
        if port.value.is_string() {
            check_port_name(&port);
        }
    }
}
