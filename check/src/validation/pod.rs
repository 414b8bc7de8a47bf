//! A Pod's spec, in a Pod or in a template.

use std::collections::HashSet;

use shared::kube::names::{DNS_LABEL, DNS_SUBDOMAIN};

use super::node::Node;
use super::{container, metadata, resources, scheduling, volumes};

pub const ANY_RESTART_POLICY: &[&str] = &["Always", "OnFailure", "Never"];

pub fn containers<'a>(spec: &Node<'a>) -> impl Iterator<Item = Node<'a>> + use<'a> {
    spec.get("containers").items().chain(spec.get("initContainers").items())
}

pub fn check_template(template: &Node<'_>, restart_policies: &[&str]) {
    check_template_with_volumes(template, restart_policies, &[]);
}

/// `more_volumes` are those that a controller adds.
pub fn check_template_with_volumes<'a>(
    template: &Node<'a>,
    restart_policies: &[&str],
    more_volumes: &[&'a str],
) {
    metadata::check_template(&template.get("metadata"));
    check(&template.get("spec"), restart_policies, more_volumes);
}

pub fn check_spec(spec: &Node<'_>, restart_policies: &[&str]) {
    check(spec, restart_policies, &[]);
}

fn check<'a>(spec: &Node<'a>, restart_policies: &[&str], more_volumes: &[&'a str]) {
    spec.get("containers").require();
    spec.get("restartPolicy").one_of(restart_policies);
    let mut volume_names = volumes::check_volumes(&spec.get("volumes"));
    volume_names.extend(more_volumes);
    let claims = check_resource_claims(&spec.get("resourceClaims"));
    let mut names = HashSet::new();
    for container in containers(spec) {
        let name = container.get("name");
        name.require().named(DNS_LABEL);
        name.unique(&mut names);
        container::check(&container);
        volumes::check_mounts(&container.get("volumeMounts"), &volume_names);
        for claim in container.get("resources.claims").items().map(|claim| claim.get("name")) {
            if !claim.require().is_empty() && !claims.contains(claim.text()) {
                claim.not_found("the Pod's resourceClaims has no such entry");
            }
        }
    }
    spec.get("initContainers").items().for_each(|init| container::check_init(&init));

    resources::check_overhead(&spec.get("overhead"));
    let references = ["nodeName", "priorityClassName", "runtimeClassName", "serviceAccountName"];
    spec.given(references).for_each(|name| name.named(DNS_SUBDOMAIN));
    spec.given(["hostname", "subdomain"]).for_each(|name| name.named(DNS_LABEL));
    spec.get("activeDeadlineSeconds").within(1..=i32::MAX.into());
    let dns_policy = spec.get("dnsPolicy");
    dns_policy.one_of(&["ClusterFirstWithHostNet", "ClusterFirst", "Default", "None"]);
    if dns_policy.text() == "None" {
        spec.get("dnsConfig.nameservers").require();
    }
    spec.get("preemptionPolicy").one_of(&["PreemptLowerPriority", "Never"]);
    container::check_security(&spec.get("securityContext"));
    scheduling::check(spec);
}

/// Returns their names.
fn check_resource_claims<'a>(claims: &Node<'a>) -> HashSet<&'a str> {
    let mut names = HashSet::new();
    for claim in claims.items() {
        let name = claim.get("name");
        name.require().named(DNS_LABEL);
        name.unique(&mut names);
        let sources = ["resourceClaimName", "resourceClaimTemplateName"];
        claim.exactly_one_of(sources, &["name"]);
        claim.given(sources).for_each(|source| source.require().named(DNS_SUBDOMAIN));
    }
    names
}
