//! Validates the annotations with which Grove puts GPU Pods into one multi-node NVLink domain.

mod annotations;
mod generated_names;
mod pod_clique_set;

use schemars::JsonSchema;
use serde::Deserialize;
use shared::kube::field::{FieldErrors, Path};
use shared::kube::text::{Offenders, Quoted};
use shared::{Change, Denial, Finding, Policy, Request, Verdict};

use pod_clique_set::{NO_GROUP, PodCliqueSet};

shared::export!(MnnvlGroup);

#[derive(Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
struct MnnvlGroup {
    /// Set it to false where the cluster has no MNNVL, like Grove's `autoMNNVLEnabled`.
    mnnvl_enabled: bool,
    /// Set it to false to ignore `grove.io/auto-mnnvl`, as Grove does after v0.1.0-alpha.8.
    check_auto_mnnvl: bool,
}

impl Default for MnnvlGroup {
    fn default() -> Self {
        Self { mnnvl_enabled: true, check_auto_mnnvl: true }
    }
}

impl Policy for MnnvlGroup {
    fn admit<'a>(&self, request: &Request<'a>) -> Result<Verdict<'a>, Denial> {
        if !request.is_for("grove.io", "PodCliqueSet") {
            return Ok(Verdict::accept());
        }
        let (old, new) = match request.change::<PodCliqueSet<'_>>()? {
            Change::Create(new) => (None, new),
            Change::Update { old, new } => (Some(old), new),
            Change::Other => return Ok(Verdict::accept()),
        };
        let mut errors = FieldErrors::default();
        self.check_annotations(old.as_ref(), &new, &mut errors);
        if self.mnnvl_enabled {
            generated_names::check(old.as_ref(), &new, &mut errors);
        }
        Ok(errors.into_verdict().with_warnings(groups_without_gpus(&new)))
    }
}

/// Grove skips such a clique without a word.
fn groups_without_gpus(set: &PodCliqueSet<'_>) -> Vec<Finding> {
    let mut warnings = Offenders::default();
    for (index, clique) in set.cliques().filter(|(_, clique)| !clique.uses_gpus()) {
        if let Some(group) = clique.annotations.group.as_deref().filter(|group| *group != NO_GROUP)
        {
            let (name, group) = (Quoted(&clique.name), Quoted(group));
            warnings.add(|| {
                let message = format!("clique {name} requests no nvidia.com/gpu, so Grove leaves it out of the MNNVL group {group}");
                Finding::from(message).at(&Path::new("spec.template.cliques").index(index))
            });
        }
    }
    warnings.into_lines()
}
