//! A deletion that leaves Pods running, while Kueue takes their quota back.

use shared::json::{Malformed, Text};
use shared::kube::names::DNS_SUBDOMAIN;
use shared::kueue::framework::Framework;
use shared::kueue::kinds::Kind;
use shared::{Request, view};

use crate::workload::Workload;

view! {
    /// At `DeleteOptions`.
    struct DeleteOptions<'a> {
        propagation: Option<Text<'a>> = "propagationPolicy",
        orphans: Option<bool> = "orphanDependents",
    }
}

/// The Pods of the other kinds own their Workloads, and so keep their quota.
pub fn may_leave_pods_behind(framework: &Framework) -> bool {
    framework.suspend().is_some() || framework.kind == Kind::LeaderWorkerSet.framework().kind
}

/// Asked before the object is read, so that one past a limit can still be deleted.
pub fn may_orphan(request: &Request<'_>) -> Result<bool, Malformed> {
    Ok(request.options.read::<DeleteOptions<'_>>()?.orphans().unwrap_or(true))
}

impl DeleteOptions<'_> {
    /// `None` leaves it to the object.
    fn orphans(&self) -> Option<bool> {
        self.orphans.or(self.propagation.as_ref().map(|policy| policy == "Orphan"))
    }
}

pub fn fault(old: &Workload<'_, '_>, request: &Request<'_>) -> Result<Option<String>, Malformed> {
    let Some(framework) = old.framework().filter(|it| may_leave_pods_behind(it)) else {
        return Ok(None);
    };
    let has_quota = old.is_queued() || old.parent().is_some();
    if !has_quota
        || !orphans(old, request.options.read()?)
        || old.is_held()?
        || old.has_finished()?
    {
        return Ok(None);
    }
    // Only a valid name goes into a command that a user may paste.
    let name =
        Some(&*old.metadata.name).filter(|name| DNS_SUBDOMAIN.allows(name)).unwrap_or("NAME");
    let namespace =
        Some(&*request.namespace).filter(|name| DNS_SUBDOMAIN.allows(name)).unwrap_or("NAMESPACE");
    Ok(Some(format!(
        "and this deletion would leave its Pods running without quota; use: kubectl delete {} {name} -n {namespace} --cascade=background",
        framework.kind.to_lowercase()
    )))
}

fn orphans(old: &Workload<'_, '_>, options: DeleteOptions<'_>) -> bool {
    let has_finalizer = |name| old.metadata.finalizers.iter().any(|finalizer| finalizer == name);
    // Of these kinds, only a Job orphans by default.
    let by_default = || {
        !has_finalizer("foregroundDeletion")
            && (has_finalizer("orphan") || old.kind == Some(Kind::Job))
    };
    options.orphans().unwrap_or_else(by_default)
}
