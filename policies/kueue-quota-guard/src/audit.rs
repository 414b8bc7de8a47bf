//! A stored object, judged with no user. Who made it is not known, so only a missing queue can be its fault.

use shared::json::Malformed;
use shared::kueue::templates;

use crate::create;
use crate::workload::Workload;

pub fn fault(stored: &Workload<'_, '_>) -> Result<Option<String>, Malformed> {
    let is_queued = match stored.template {
        Some(template) => templates::names_a_queue(template)?,
        None => stored.is_queued(),
    };
    Ok((stored.parent().is_none() && !is_queued).then(create::names_no_queue))
}
