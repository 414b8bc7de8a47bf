//! Pod set groups: a leader and its workers, placed together.

use shared::field::{FieldErrors, Path};
use shared::kueue::job::POD_SET_GROUP;

use super::modes::constraint;
use super::{LAYERS, PREFERRED, PodSet, REQUIRED, SLICE_LEVEL, SLICE_SIZE};

pub fn check(pods: &PodSet<'_>, errors: &mut FieldErrors) {
    let Some(name) = pods.get(POD_SET_GROUP) else { return };
    if !name.starts_with('+') && name.parse::<u64>().is_ok() {
        pods.refuse_value(POD_SET_GROUP, "must be a name rather than a number", errors);
    }
    pods.forbid_beside(POD_SET_GROUP, &[SLICE_LEVEL, SLICE_SIZE, LAYERS], errors);
    if constraint(pods).is_none() {
        errors
            .forbidden(&pods.path(POD_SET_GROUP), format_args!("needs {REQUIRED} or {PREFERRED}"));
    }
}

/// An MPIJob has two pod sets at most, so a group is both of them or it is incomplete.
pub fn check_pair(roles: &[Option<PodSet<'_>>; 2], errors: &mut FieldErrors) {
    match roles {
        [Some(launcher), Some(worker)]
            if group(launcher).is_some() && group(launcher) == group(worker) =>
        {
            for pods in [launcher, worker] {
                if launcher.count != 1 && worker.count != 1 {
                    let detail = "Launcher or Worker must have exactly 1 replica to lead the group";
                    pods.refuse_value(POD_SET_GROUP, detail, errors);
                }
                if constraint(launcher) != constraint(worker) {
                    let detail =
                        "grouped Launcher and Worker must require, or prefer, the same level";
                    errors.invalid_object(&Path::new(pods.place), detail);
                }
            }
        }
        _ => {
            for pods in roles.iter().flatten().filter(|pods| group(pods).is_some()) {
                pods.refuse_value(
                    POD_SET_GROUP,
                    "Launcher and Worker must both be in the group",
                    errors,
                );
            }
        }
    }
}

/// Kueue groups only pod sets that are tied to a level.
fn group<'a>(pods: &PodSet<'a>) -> Option<&'a str> {
    constraint(pods).and(pods.get(POD_SET_GROUP))
}
