//! The worker cluster that MultiKueue chose for a Workload.

use shared::kube::field::{FieldErrors, Path};
use shared::kube::revision::Revision;
use shared::kube::text::Quoted;

use crate::workload::Workload;

/// A slice that replaces another inherits its cluster, with no nomination.
const REPLACEMENT_FOR: &str = "kueue.x-k8s.io/workload-slice-replacement-for";

pub fn check(workload: Revision<&Workload<'_>>, errors: &mut FieldErrors) {
    let Revision { new, old: Some(old) } = workload else { return };
    let Some(cluster) = &new.status.cluster_name else { return };
    let path = Path::new("status");
    match &old.status.cluster_name {
        Some(chosen) if chosen != cluster => {
            errors.invalid_object(
                &path,
                format_args!("clusterName must stay {} or be cleared", Quoted(chosen)),
            );
        }
        None if !old.status.nominated_clusters.contains(cluster)
            && new.metadata.annotations.get(REPLACEMENT_FOR).is_none() =>
        {
            let detail = "must have been in nominatedClusterNames before this update";
            errors.invalid(&path.field("clusterName"), Quoted(cluster), detail);
        }
        _ => {}
    }
    let has_both = workload.map(|workload| {
        workload.status.cluster_name.is_some() && !workload.status.nominated_clusters.is_empty()
    });
    if has_both.changed() == Some(true) {
        errors.invalid_object(&path, "nominatedClusterNames must be empty once clusterName is set");
    }
}
