//! Whether a webhook's rule covers a request.

use crate::metadata::Rule;
use crate::review::{AdmissionRequest, GroupVersionResource, Operation};

pub fn is_for_namespace(request: &AdmissionRequest) -> bool {
    request.resource.group.is_empty() && request.resource.resource == "namespaces"
}

/// `None` for a cluster-scoped object. A request for a Namespace carries that Namespace's name.
pub fn namespace_of(request: &AdmissionRequest) -> Option<&str> {
    request.namespace.as_deref().filter(|name| !name.is_empty() && !is_for_namespace(request))
}

pub fn fits(pattern: &str, name: &str) -> bool {
    pattern == "*" || pattern == name
}

pub fn covers(rule: &Rule, request: &AdmissionRequest) -> bool {
    rule.api_versions.iter().any(|version| fits(version, &request.resource.version))
        && covers_some_version(rule, request)
}

pub fn covers_some_version(rule: &Rule, request: &AdmissionRequest) -> bool {
    let subresource = request.sub_resource.as_deref().unwrap_or_default();
    let scope = if namespace_of(request).is_some() { "Namespaced" } else { "Cluster" };
    names(rule, &request.resource, subresource, request.operation)
        && rule.scope.iter().all(|wanted| fits(wanted, scope))
}

pub fn names(
    rule: &Rule,
    resource: &GroupVersionResource,
    subresource: &str,
    operation: Operation,
) -> bool {
    let names_resource = |pattern: &String| {
        let (whole, part) = pattern.split_once('/').unwrap_or((pattern, ""));
        fits(whole, &resource.resource) && fits(part, subresource)
    };
    // No webhook sees the objects that configure admission, so that a broken one can be removed.
    resource.group != "admissionregistration.k8s.io"
        && rule.api_groups.iter().any(|group| fits(group, &resource.group))
        && rule.resources.iter().any(names_resource)
        && rule.operations.iter().any(|listed| fits(listed, operation.as_str()))
}
