//! What a check reads from a live cluster before it judges.

use std::collections::HashSet;

use cluster::{Resource, Snapshot};
use harness::lookup::{Cluster, LookupError, Query};
use harness::review::GroupVersionKind;

use crate::kinds::builtin::BuiltinKind;
use crate::kinds::discovery::{Definition, Identity, Kinds};
use crate::sources::place::{InputError, Place};

/// Asks which of these kinds are served, and for the CRDs of the custom ones.
pub fn discover<'a>(
    wanted: impl Iterator<Item = &'a GroupVersionKind>,
    cluster: &Snapshot,
    kinds: &mut Kinds,
) {
    for kind in wanted.collect::<HashSet<_>>() {
        match cluster.resource(kind) {
            Ok(resource) => kinds.add_discovered(kind, Some(definition(&resource, cluster))),
            Err(LookupError::Failed(_)) => {}
            Err(_) => kinds.add_discovered(kind, None),
        }
    }
}

fn definition(resource: &Resource, cluster: &Snapshot) -> Definition {
    let (kind, plural) = (resource.kind(), resource.plural().to_owned());
    let crd = Query {
        api_version: "apiextensions.k8s.io/v1".to_owned(),
        kind: "CustomResourceDefinition".to_owned(),
        name: format!("{plural}.{}", kind.group),
        namespace: None,
    };
    let may_be_custom = kind.group.contains('.') && BuiltinKind::at_any_version(&kind).is_none();
    let crd = may_be_custom.then(|| cluster.get(&crd).ok()).flatten();
    let crds = crd.map(|crd| crd.to_string().into()).into_iter().collect();
    Definition { plural, is_cluster_scoped: !resource.is_namespaced(), crds }
}

pub fn query(kind: &GroupVersionKind, identity: Identity) -> Query {
    let Identity { name, namespace, .. } = identity;
    Query { api_version: kind.api_version(), kind: identity.kind, name, namespace }
}

/// One for each resource that could not be read.
pub fn errors(cluster: &Snapshot) -> impl Iterator<Item = InputError> {
    cluster.failures().into_iter().map(|(resource, cause)| {
        Place { file: resource, line: None }.error(format_args!("cannot be read: {cause}"))
    })
}
