//! A stored object, judged with no user. Who made it is not known, so only a missing queue can be its fault.

use shared::Finding;
use shared::json::{Malformed, Text};
use shared::kueue::templates;

use crate::create;
use crate::workload::Workload;

pub fn fault(stored: &Workload<'_, '_>) -> Result<Option<Finding>, Malformed> {
    let is_queued = match stored.template {
        Some(template) => templates::names_a_queue(template)?,
        None => stored.is_queued(),
    };
    let is_at_fault = stored.parent().is_none() && !is_queued && !holds_nothing(stored)?;
    Ok(is_at_fault.then(create::names_no_queue))
}

/// It has ended, or has been scaled to nothing.
fn holds_nothing(stored: &Workload<'_, '_>) -> Result<bool, Malformed> {
    // A Pod's, and a RayJob's.
    let phases = stored.json.get("status")?.pick(["phase", "jobDeploymentStatus"])?;
    let has_ended = |phase: Text<'_>| matches!(&*phase, "Complete" | "Failed" | "Succeeded");
    Ok(phases.into_iter().any(|phase| phase.read().is_ok_and(has_ended))
        || stored.has_finished()?
        || stored.json.at(&["spec", "replicas"])?.read::<Option<i32>>()? == Some(0))
}
