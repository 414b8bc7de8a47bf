//! A job that means to be queued, and says so where Kueue does not look.

use shared::json::Malformed;
use shared::kube::text::Quoted;
use shared::kueue::keys::QUEUE_NAME;
use shared::kueue::templates;

use crate::subject::Subject;

const PREFIX: &str = "kueue.x-k8s.io";

/// The mistake and its remedy, for a job that names no queue.
pub fn mistake(subject: &Subject<'_>) -> Result<Option<String>, Malformed> {
    let job = &subject.job.object;
    // Kueue then queues each Pod by itself.
    if job.is_queued() || templates::names_a_queue(job.json)? {
        return Ok(None);
    }
    if subject.is_template && subject.metadata.labels.get(QUEUE_NAME).is_some() {
        let template = if subject.is_weighed { "jobTemplate" } else { "template" };
        return Ok(Some(format!(
            "its label {QUEUE_NAME} does not reach its {}s; put it in spec.{template}.metadata.labels",
            job.framework.kind
        )));
    }
    for metadata in [&job.metadata, &subject.metadata] {
        if metadata.annotations.get(QUEUE_NAME).is_some() {
            return Ok(Some(format!(
                "it has {QUEUE_NAME} as an annotation, which Kueue does not read; make it a label"
            )));
        }
        if let Some((key, _)) = metadata.labels.iter().find(|(key, _)| is_near_miss(key)) {
            return Ok(Some(format!(
                "Kueue does not read its label {}; did you mean {QUEUE_NAME}?",
                Quoted(key)
            )));
        }
    }
    Ok(None)
}

pub fn names_no_queue() -> String {
    format!("it names no queue; add the label {QUEUE_NAME}")
}

/// A key without Kueue's prefix, such as `queue-name`, may be the application's own.
fn is_near_miss(key: &str) -> bool {
    let lower = key.to_ascii_lowercase();
    let Some((prefix, name)) = lower.split_once('/').filter(|_| key.len() <= 2 * QUEUE_NAME.len())
    else {
        return false;
    };
    let name = name.replace(['-', '_', '.'], "");
    let is_kueues = prefix.starts_with("kueue") || strsim::osa_distance(prefix, PREFIX) <= 2;
    let is_the_queue = name == "queue" || strsim::osa_distance(&name, "queuename") <= 2;
    // The match condition sends only such keys.
    key != QUEUE_NAME && lower.contains("ueue") && is_kueues && is_the_queue
}
