//! LocalQueue. Kueue has no webhook for it, so every rule here repeats its CRD.

use shared::json::Text;
use shared::kube::field::{FieldErrors, Path};
use shared::kube::names::DNS_SUBDOMAIN;
use shared::kube::revision::Revision;
use shared::kube::text::Quoted;
use shared::view;

use crate::queue::{self, FairSharing};

view! {
    /// At `LocalQueue.spec`.
    pub struct Spec<'a> {
        cluster_queue: Option<Text<'a>> = "clusterQueue",
        stop_policy: Option<Text<'a>> = "stopPolicy",
        fair_sharing: FairSharing<'a> = "fairSharing",
    }
}

pub fn check(spec: Revision<&Spec<'_>>, errors: &mut FieldErrors) {
    if let Some(name) = spec.optional(|spec| spec.cluster_queue.as_deref()) {
        let path = Path::new("spec.clusterQueue");
        name.check_name(DNS_SUBDOMAIN, &path, errors);
        if let Some(old) = name.old.filter(|old| *old != name.new) {
            errors.invalid(&path, Quoted(name.new), format_args!("must stay {}", Quoted(old)));
        }
    }
    queue::check_stop_policy(spec.map(|spec| &spec.stop_policy), errors);
    // Any quantity will do: Kueue checks the sign of a ClusterQueue's weight only.
    queue::read_weight(spec.map(|spec| &spec.fair_sharing), errors);
}
