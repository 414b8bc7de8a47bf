//! The annotations by which a Pod template asks for a place in the network's topology.

mod groups;
mod layers;
mod modes;
mod slices;

use std::fmt::Display;

use shared::field::{FieldErrors, Path};
use shared::json::StringMap;
use shared::kueue::job::{Job, MpiRole, Spec};
use shared::labels::check_name;
use shared::names::LABEL_KEY;
use shared::text::Quoted;

use crate::parallelism::pod_count;

const REQUIRED: &str = "kueue.x-k8s.io/podset-required-topology";
const PREFERRED: &str = "kueue.x-k8s.io/podset-preferred-topology";
const UNCONSTRAINED: &str = "kueue.x-k8s.io/podset-unconstrained-topology";
const SLICE_LEVEL: &str = "kueue.x-k8s.io/podset-slice-required-topology";
const SLICE_SIZE: &str = "kueue.x-k8s.io/podset-slice-size";
const LAYERS: &str = "kueue.x-k8s.io/podset-slice-required-topology-constraints";

/// The Pods of one template.
struct PodSet<'a> {
    annotations: &'a StringMap<'a>,
    /// The path of the annotations.
    place: &'static str,
    count: i32,
}

pub fn check(job: &Job<'_>, errors: &mut FieldErrors) {
    match &job.spec {
        Spec::Batch(spec) => {
            let pods = PodSet {
                annotations: &spec.template.metadata.annotations,
                place: "spec.template.metadata.annotations",
                count: pod_count(spec),
            };
            // As in Kueue, a Job reaches each stage only if it passed the one before.
            let earlier = errors.count();
            pods.check_form(errors);
            if errors.count() == earlier && job.is_elastic() {
                modes::check_elastic(&pods, errors);
            }
            if errors.count() == earlier {
                slices::check_fit(&pods, errors);
            }
        }
        Spec::Mpi(spec) => {
            let roles = [
                (
                    &spec.roles.launcher,
                    "spec.mpiReplicaSpecs[Launcher].template.metadata.annotations",
                ),
                (&spec.roles.worker, "spec.mpiReplicaSpecs[Worker].template.metadata.annotations"),
            ]
            .map(|(role, place)| role.as_ref().map(|role| PodSet::of_role(role, place)));
            for pods in roles.iter().flatten() {
                pods.check_form(errors);
                slices::check_fit(pods, errors);
            }
            groups::check_pair(&roles, errors);
        }
    }
}

impl<'a> PodSet<'a> {
    fn of_role(role: &'a MpiRole<'a>, place: &'static str) -> Self {
        let annotations = &role.template.metadata.annotations;
        Self { annotations, place, count: role.replicas.unwrap_or(1) }
    }

    /// The rules that need nothing but the annotations.
    fn check_form(&self, errors: &mut FieldErrors) {
        modes::check(self, errors);
        slices::check(self, errors);
        groups::check(self, errors);
        layers::check(self, errors);
    }

    /// A level of the topology is named by the key of a node label.
    fn check_level(&self, key: &str, errors: &mut FieldErrors) {
        if let Some(level) = self.get(key) {
            check_name(LABEL_KEY, level, &self.path(key), errors);
        }
    }

    fn forbid_beside(&self, key: &str, others: &[&str], errors: &mut FieldErrors) {
        for other in others.iter().filter(|other| self.has(other)) {
            errors.forbidden(&self.path(key), format_args!("may not be combined with {other}"));
        }
    }

    fn refuse_value(&self, key: &str, detail: impl Display, errors: &mut FieldErrors) {
        errors.invalid(&self.path(key), Quoted(self.get(key).unwrap_or_default()), detail);
    }

    fn get(&self, key: &str) -> Option<&'a str> {
        self.annotations.get(key)
    }

    fn has(&self, key: &str) -> bool {
        self.get(key).is_some()
    }

    fn path(&self, key: &str) -> Path {
        Path::new(self.place).key(key)
    }
}
