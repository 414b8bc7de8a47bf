//! The two annotations, at the three levels that carry them: valid when first set, and fixed after that.

use std::collections::{BTreeMap, VecDeque};

use shared::kube::field::{FieldErrors, Path};
use shared::kube::names::DNS_LABEL;
use shared::kube::text::Quoted;

use crate::MnnvlGroup;
use crate::pod_clique_set::{Annotations, NO_GROUP, PodCliqueSet};

const GROUP: &str = "grove.io/mnnvl-group";
const AUTO_MNNVL: &str = "grove.io/auto-mnnvl";

/// The set itself, a clique or a scaling group.
struct Level<'s> {
    /// The list that holds it, and its index there.
    entry: Option<(&'static str, usize)>,
    name: &'s str,
    annotations: &'s Annotations<'s>,
}

impl<'s> Level<'s> {
    fn all(set: &'s PodCliqueSet<'_>) -> impl Iterator<Item = Self> {
        let entry =
            |list, index, name, annotations| Self { entry: Some((list, index)), name, annotations };
        let cliques = set
            .cliques()
            .map(move |(at, clique)| entry("cliques", at, &clique.name, &clique.annotations));
        let groups = set.scaling_groups();
        let groups = groups.map(move |(at, group)| {
            entry("podCliqueScalingGroups", at, &group.name, &group.annotations)
        });
        [Self { entry: None, name: "", annotations: &set.metadata.annotations }]
            .into_iter()
            .chain(cliques)
            .chain(groups)
    }

    /// The same before and after an update, however the lists were reordered.
    fn identity(&self) -> (Option<&'static str>, &'s str) {
        (self.entry.map(|(list, _)| list), self.name)
    }

    fn path(&self) -> Path {
        let holder =
            self.entry.map(|(list, index)| Path::new("spec.template").field(list).index(index));
        holder.unwrap_or_else(|| Path::new("metadata")).field("annotations")
    }
}

impl MnnvlGroup {
    pub fn check_annotations(
        &self,
        old: Option<&PodCliqueSet<'_>>,
        new: &PodCliqueSet<'_>,
        errors: &mut FieldErrors,
    ) {
        // Entries that share a name pair up in order, so an update that changes nothing always passes.
        let mut old_levels: BTreeMap<_, VecDeque<_>> = BTreeMap::new();
        for level in old.into_iter().flat_map(Level::all) {
            old_levels.entry(level.identity()).or_default().push_back(level.annotations);
        }
        for level in Level::all(new) {
            match old_levels.get_mut(&level.identity()).and_then(VecDeque::pop_front) {
                Some(before) => self.check_unchanged(before, &level, errors),
                None => self.check_new(&level, errors),
            }
        }
    }

    fn check_new(&self, level: &Level<'_>, errors: &mut FieldErrors) {
        const NO_MNNVL: &str = "this cluster has no MNNVL";
        let group = level.annotations.group.as_deref().filter(|group| *group != NO_GROUP);
        if let Some(group) = group {
            if let Err(requirement) = DNS_LABEL.check(group) {
                errors.invalid(&level.path().key(GROUP), Quoted(group), requirement);
            }
            if !self.mnnvl_enabled {
                let detail =
                    format_args!("{NO_MNNVL}; remove the annotation or set it to \"{NO_GROUP}\"");
                errors.invalid(&level.path().key(GROUP), Quoted(group), detail);
            }
        }
        let Some(auto) = self.auto_mnnvl(level.annotations) else { return };
        let path = level.path().key(AUTO_MNNVL);
        if !matches!(auto, "enabled" | "disabled") {
            errors.invalid(&path, Quoted(auto), "must be \"enabled\" or \"disabled\"");
        } else if auto == "enabled" && !self.mnnvl_enabled {
            errors.invalid(
                &path,
                Quoted(auto),
                format_args!("{NO_MNNVL}; remove the annotation or set it to \"disabled\""),
            );
        }
        if let Some(group) = group.filter(|_| auto.eq_ignore_ascii_case("disabled")).map(Quoted) {
            let detail = format_args!(
                "{AUTO_MNNVL} turns MNNVL off, but {GROUP} names the group {group}; remove one of them"
            );
            errors.forbidden(&level.path(), detail);
        }
    }

    fn check_unchanged(
        &self,
        before: &Annotations<'_>,
        level: &Level<'_>,
        errors: &mut FieldErrors,
    ) {
        const REMEDY: &str = "re-create the PodCliqueSet instead";
        let group = (GROUP, before.group.as_deref(), level.annotations.group.as_deref());
        for (key, old, new) in
            [group, (AUTO_MNNVL, self.auto_mnnvl(before), self.auto_mnnvl(level.annotations))]
        {
            let path = || level.path().key(key);
            match (old, new) {
                (None, Some(_)) => errors
                    .forbidden(&path(), format_args!("cannot be added after creation; {REMEDY}")),
                (Some(_), None) => {
                    errors.forbidden(&path(), format_args!("cannot be removed; {REMEDY}"))
                }
                (Some(old), Some(new)) if old != new => {
                    errors.invalid(
                        &path(),
                        Quoted(new),
                        format_args!("cannot be changed from {}; {REMEDY}", Quoted(old)),
                    );
                }
                _ => {}
            }
        }
    }

    fn auto_mnnvl<'s>(&self, annotations: &'s Annotations<'_>) -> Option<&'s str> {
        annotations.auto_mnnvl.as_deref().filter(|_| self.check_auto_mnnvl)
    }
}
