//! A job whose queue dispatches to other clusters is MultiKueue's to run, not the local controller's.

use std::collections::BTreeSet;

use shared::Denial;
use shared::json::{Draft, Json, Malformed, Text};
use shared::kueue::framework::JobObject;
use shared::kueue::keys::MULTIKUEUE;
use shared::kueue::queues::open_queue::{OpenQueue, open_queue};
use shared::kueue::queues::sources::{ADMISSION_CHECK, CLUSTER_QUEUE, Source, Staleness};

/// `default_queue` is the queue that the job has just been given, if any. Tells whether the job is handed over.
pub fn hand_over(
    job: &JobObject<'_>,
    namespace: &str,
    default_queue: Option<OpenQueue>,
    draft: &mut Draft<'_>,
) -> Result<bool, Denial> {
    let Some((path, native)) = job.framework.managed_by else { return Ok(false) };
    let manager: Option<Text<'_>> = job.json.at(path)?.read()?;
    if manager.is_some_and(|manager| manager != native) {
        return Ok(false);
    }
    let queue = match default_queue {
        None => open_queue(namespace, job.queue())?,
        given => given,
    };
    if let Some(queue) = queue
        && dispatches(&queue.cluster_queue)?
    {
        draft.set(path, MULTIKUEUE)?;
        return Ok(true);
    }
    Ok(false)
}

fn dispatches(cluster_queue: &str) -> Result<bool, Denial> {
    let fields = &["spec.admissionChecks", "spec.admissionChecksStrategy"];
    let queues = Source { fields, ..CLUSTER_QUEUE };
    let checks = queues.get("", cluster_queue, Staleness::Cached, admission_checks)?;
    for check in checks.found().unwrap_or_default() {
        let is_multikueue = ADMISSION_CHECK.get("", &check, Staleness::Cached, |check| {
            Ok(check.at(&["spec", "controllerName"])?.read::<Text<'_>>()? == MULTIKUEUE)
        })?;
        if is_multikueue.found() == Some(true) {
            return Ok(true);
        }
    }
    Ok(false)
}

/// v1beta1 also has a plain list of names, which replaces the strategy.
fn admission_checks(queue: Json<'_>) -> Result<BTreeSet<String>, Malformed> {
    let spec = queue.get("spec")?;
    let mut names = BTreeSet::new();
    for name in spec.get("admissionChecks")?.items()? {
        names.insert(name.read::<Text<'_>>()?.into_owned());
    }
    if names.is_empty() {
        for check in spec.at(&["admissionChecksStrategy", "admissionChecks"])?.items()? {
            names.insert(check.get("name")?.read::<Text<'_>>()?.into_owned());
        }
    }
    Ok(names)
}
