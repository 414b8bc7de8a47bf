//! What the sender of a request may read. A message must tell her nothing more.

use serde::Serialize;

use super::host::call_host;
use super::request::{Purpose, Request};
use super::verdict::to_json;
use crate::json::Document;

#[derive(Serialize)]
struct Question<'a> {
    subject_access_review: Review<'a>,
    disable_cache: bool,
}

#[derive(Serialize)]
struct Review<'a> {
    user: &'a str,
    groups: Vec<&'a str>,
    resource_attributes: Attributes<'a>,
}

#[derive(Serialize)]
struct Attributes<'a> {
    verb: &'static str,
    group: &'a str,
    resource: &'a str,
}

/// Whether the reader of the answer may list a cluster-scoped resource. If the host cannot tell, she may not.
pub fn may_list(request: &Request<'_>, group: &str, resource: &str) -> bool {
    // An audit's report lies in the object's namespace, for anybody there to read.
    if request.by_command || request.purpose == Purpose::Audit {
        return request.by_command;
    }
    let review = Review {
        user: &request.user.name,
        groups: request.user.groups.iter().map(|group| &**group).collect(),
        resource_attributes: Attributes { verb: "list", group, resource },
    };
    let question = Question { subject_access_review: review, disable_cache: false };
    let Ok(answer) = call_host("can_i", &to_json(&question)) else { return false };
    let allowed = Document::parse(&answer).and_then(|status| status.root().get("allowed")?.read());
    allowed.unwrap_or(false)
}
