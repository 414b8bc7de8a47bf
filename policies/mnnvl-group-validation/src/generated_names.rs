//! Grove names each NVLink domain `<set>-<replica index>-<group>` and uses that as a label value.

use std::collections::{BTreeMap, BTreeSet};

use shared::kube::field::{FieldErrors, Path};
use shared::kube::names::MAX_LABEL_LENGTH;
use shared::kube::text::Quoted;

use crate::pod_clique_set::{NO_GROUP, PodCliqueSet};

pub fn check(old: Option<&PodCliqueSet<'_>>, new: &PodCliqueSet<'_>, errors: &mut FieldErrors) {
    let (set_name, replicas) = (&new.metadata.name, new.spec.replicas);
    let longest_name = |replicas: i32, group| format!("{set_name}-{}-{group}", replicas.max(1) - 1);
    let old_groups = old.map(gpu_groups).unwrap_or_default();
    let grown_from = old.map(|old| old.spec.replicas).filter(|before| *before < replicas);

    for group in gpu_groups(new) {
        let name = longest_name(replicas, group);
        if name.len() <= MAX_LABEL_LENGTH {
            continue;
        }
        let problem = format_args!(
            "Grove would generate the name {}, which has {} characters where a label value holds {MAX_LABEL_LENGTH}",
            Quoted(&name),
            name.len()
        );
        let existed = old_groups.contains(group);
        if grown_from
            .is_some_and(|before| existed || longest_name(before, group).len() <= MAX_LABEL_LENGTH)
        {
            errors.invalid(
                &Path::new("spec.replicas"),
                replicas,
                format_args!("{problem}; use fewer replicas"),
            );
        } else if !existed {
            let detail = format_args!("{problem}; shorten the set's name or the group's");
            errors.invalid(&Path::new("metadata.name"), Quoted(set_name), detail);
        }
    }
}

/// The effective groups of the cliques that use GPUs.
fn gpu_groups<'s>(set: &'s PodCliqueSet<'_>) -> BTreeSet<&'s str> {
    let mut of_scaling_group = BTreeMap::new();
    for (_, scaling_group) in set.scaling_groups() {
        for clique_name in &scaling_group.clique_names {
            of_scaling_group
                .entry(&**clique_name)
                .or_insert(scaling_group.annotations.group.as_deref());
        }
    }
    let mut groups = BTreeSet::new();
    for (_, clique) in set.cliques().filter(|(_, clique)| clique.uses_gpus()) {
        let inherited = || {
            of_scaling_group.get(&*clique.name).copied().flatten().or(set
                .metadata
                .annotations
                .group
                .as_deref())
        };
        groups.extend(
            clique
                .annotations
                .group
                .as_deref()
                .or_else(inherited)
                .filter(|group| *group != NO_GROUP),
        );
    }
    groups
}
