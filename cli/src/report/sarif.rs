//! SARIF 2.1.0, for code scanning: a rule for each policy, and a result for each finding.

use std::collections::BTreeSet;

use check::{Effect, Place, Report};
use harness::builtin::VERSION;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde::{Serialize, Serializer};
use serde_json::{Value, json};
use url::Url;

use super::wording::{sentences, subject};

/// The rule for errors in the input and for the check's own remarks.
const INPUT_RULE: &str = "input";

const ESCAPED_IN_PATH: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_');

#[derive(Serialize)]
pub struct Log<'a> {
    version: &'static str,
    runs: [Run<'a>; 1],
}

#[derive(Serialize)]
struct Run<'a> {
    tool: Value,
    invocations: Value,
    #[serde(serialize_with = "results")]
    results: &'a Report,
}

pub fn log(report: &Report) -> Log<'_> {
    let findings = report.results.iter().flat_map(|result| result.findings());
    let policies: BTreeSet<_> = findings.filter_map(|(_, found)| found.policy.as_deref()).collect();
    let rule = |id, text: &str| json!({"id": id, "shortDescription": {"text": text}});
    let rules = policies.into_iter().map(|id| rule(id, &format!("Admission policy {id}")));
    let rules: Vec<_> =
        rules.chain([rule(INPUT_RULE, "Input that cannot be fully checked")]).collect();
    let run = Run {
        tool: json!({"driver": {"name": "batchwarden", "version": VERSION, "rules": rules}}),
        invocations: json!([{"executionSuccessful": report.errors.is_empty()}]),
        results: report,
    };
    Log { version: "2.1.0", runs: [run] }
}

/// Builds one result at a time.
fn results<S: Serializer>(report: &Report, serializer: S) -> Result<S::Ok, S::Error> {
    let found = report.results.iter().flat_map(|judged| {
        sentences(judged).map(|(finding, sentence)| {
            let level = match finding.effect {
                Effect::Deny { .. } if !finding.monitor => "error",
                Effect::Deny { .. } | Effect::Warn { .. } => "warning",
                Effect::Mutate { .. } => "note",
            };
            let text = format!("{}: {sentence}", subject(&judged.request));
            result(finding.policy.as_deref().unwrap_or(INPUT_RULE), level, &text, &judged.place)
        })
    });
    let errors = report.errors.iter();
    let errors = errors.map(|error| result(INPUT_RULE, "error", &error.message, &error.place));
    serializer.collect_seq(found.chain(errors))
}

fn result(rule: &str, level: &str, text: &str, place: &Place) -> Value {
    let uri = Url::from_file_path(&place.file).map_or_else(
        |()| utf8_percent_encode(&place.file, ESCAPED_IN_PATH).to_string(),
        String::from,
    );
    let location =
        json!({"artifactLocation": {"uri": uri}, "region": {"startLine": place.line.unwrap_or(1)}});
    // SARIF reads `[text](target)` as a link.
    let message = json!({"text": text.replace("](", "] (")});
    json!({"ruleId": rule, "level": level, "message": message, "locations": [{"physicalLocation": location}]})
}
