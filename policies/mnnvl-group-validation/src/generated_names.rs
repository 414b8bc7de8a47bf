//! Grove names each NVLink domain `<set>-<replica index>-<group>` and uses that as a label value.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::{self, Display};

use shared::kube::field::{FieldErrors, Path};
use shared::kube::names::MAX_LABEL_LENGTH;
use shared::kube::text::Quoted;

use crate::pod_clique_set::{NO_GROUP, PodCliqueSet};

/// The name of the last replica's domain. It is only put together for an error that is shown.
struct LongestName<'s> {
    set: &'s str,
    replicas: i32,
    group: &'s str,
}

impl LongestName<'_> {
    fn middle(&self) -> String {
        format!("-{}-", self.replicas.max(1) - 1)
    }

    fn length(&self) -> usize {
        self.set.len() + self.middle().len() + self.group.len()
    }

    fn fits(&self) -> bool {
        self.length() <= MAX_LABEL_LENGTH
    }
}

impl Display for LongestName<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Quoted(&[self.set, &self.middle(), self.group].concat()).fmt(f)
    }
}

pub fn check(old: Option<&PodCliqueSet<'_>>, new: &PodCliqueSet<'_>, errors: &mut FieldErrors) {
    let (set, replicas) = (&*new.metadata.name, new.spec.replicas);
    let old_groups = old.map(gpu_groups).unwrap_or_default();
    let grown_from = old.map(|old| old.spec.replicas).filter(|before| *before < replicas);

    for group in gpu_groups(new) {
        let name = LongestName { set, replicas, group };
        if name.fits() {
            continue;
        }
        let problem = format_args!(
            "Grove would generate the name {name}, which has {} characters where a label value holds {MAX_LABEL_LENGTH}",
            name.length()
        );
        let existed = old_groups.contains(group);
        if grown_from.is_some_and(|replicas| existed || LongestName { set, replicas, group }.fits())
        {
            errors.invalid(
                &Path::new("spec.replicas"),
                replicas,
                format_args!("{problem}; use fewer replicas"),
            );
        } else if !existed {
            let detail = format_args!("{problem}; shorten the set's name or the group's");
            errors.invalid(&Path::new("metadata.name"), Quoted(set), detail);
        }
    }
}

/// The effective groups of the cliques that use GPUs.
///
/// An inherited name may be long and have many heirs, so it is looked at once and not for each of them.
fn gpu_groups<'s>(set: &'s PodCliqueSet<'_>) -> BTreeSet<&'s str> {
    let mut of_scaling_group = BTreeMap::new();
    for (index, scaling_group) in set.scaling_groups() {
        let group = scaling_group.annotations.group.as_deref();
        for clique_name in &scaling_group.clique_names {
            of_scaling_group
                .entry(&**clique_name)
                .or_insert(group.map(|group| (Some(index), group)));
        }
    }
    let of_set = set.metadata.annotations.group.as_deref().map(|group| (None, group));

    let mut groups = BTreeSet::new();
    let mut inherited_by_giver = BTreeMap::new();
    for (_, clique) in set.cliques().filter(|(_, clique)| clique.uses_gpus()) {
        match clique.annotations.group.as_deref() {
            Some(own) => groups.extend([own]),
            None => inherited_by_giver
                .extend(of_scaling_group.get(&*clique.name).copied().flatten().or(of_set)),
        }
    }
    groups.extend(inherited_by_giver.into_values());
    groups.remove(NO_GROUP);
    groups
}
