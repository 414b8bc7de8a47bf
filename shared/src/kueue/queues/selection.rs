//! Whether a ClusterQueue takes the jobs of a namespace.

use super::objects::ClusterQueueSpec;
use super::reader::Reader;
use super::sources;
use crate::json::StringMap;
use crate::kube::labels::NAMESPACE_NAME_LABEL;
use crate::kube::text::Quoted;
use crate::{Denial, Finding};

/// What a `namespaceSelector` makes of the reader's namespace.
pub enum Selection {
    /// It has no condition that the namespace fails.
    Selected,
    /// The message follows the queue's name.
    Refused(Finding),
    /// That depends on labels that were not given.
    Unknown,
}

impl Selection {
    /// A queue without a selector is an [`super::obstacles::Obstacle`] instead.
    pub fn of(reader: Reader<'_>, queue: &ClusterQueueSpec<'_>) -> Result<Self, Denial> {
        let Some(selector) = queue.namespace_selector.as_ref().filter(|it| !it.is_empty()) else {
            return Ok(Self::Selected);
        };
        let Some(namespace) = reader.get_current(&sources::NAMESPACE, reader.namespace)? else {
            return Ok(Self::Unknown);
        };
        let labels: StringMap<'_> = namespace.at(&["metadata", "labels"])?.read()?;
        let mut unmet = selector.unmet(&labels);
        let reads_labels = selector.keys().any(|key| key != NAMESPACE_NAME_LABEL);
        let lacks_labels = reads_labels && !reader.knows_namespace_labels()?;
        if lacks_labels {
            unmet.retain(|(key, _)| *key == NAMESPACE_NAME_LABEL);
        }
        Ok(match unmet.first() {
            Some((key, requirement)) => Self::Refused(refusal(reader, key, requirement)),
            None if lacks_labels => Self::Unknown,
            None => Self::Selected,
        })
    }

    /// Why a job is not judged where its namespace's labels are not known.
    pub fn why_unknown() -> Finding {
        Finding::new("namespace-not-given", "the labels of the namespace decide it")
            .with_remedy("give the Namespace")
    }
}

fn refusal(reader: Reader<'_>, key: &str, requirement: &str) -> Finding {
    // The values of any label may be the names of other namespaces, and those of this one are.
    let may_quote = match key == NAMESPACE_NAME_LABEL {
        true => reader.is_by_command(),
        false => reader.may_disclose(&sources::CLUSTER_QUEUE),
    };
    let mut message = format!("does not select the namespace {}", Quoted(reader.namespace));
    let mut remedy = "use another queue, or have its namespaceSelector changed";
    if may_quote {
        message.extend([": its namespaceSelector asks for ", requirement]);
        remedy = "label the namespace, or use another queue";
    }
    Finding::new("namespace-not-selected", message).with_remedy(remedy)
}
