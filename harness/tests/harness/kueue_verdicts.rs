//! `kueue-job-fit` on scenarios that Kueue's real controller has judged. `make test-kueue RECORD=FILE` records them.

use std::sync::Arc;

use batchwarden_harness::cases::Outcome;
use batchwarden_harness::lookup::Offline;
use batchwarden_harness::review::{AdmissionRequest, GroupVersionKind, Operation, UserInfo};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::support::Built;

#[derive(Deserialize)]
struct Recorded {
    cause: String,
    stuck: bool,
    settings: Value,
    job: Value,
    objects: Vec<Value>,
}

#[test]
fn it_raises_no_false_alarm_and_catches_the_stuck_jobs() {
    let (mut stuck, mut missed) = (0, Vec::new());
    for line in include_str!("../kueue-verdicts.jsonl").lines() {
        let recorded: Recorded = serde_json::from_str(line).unwrap();
        let kind = GroupVersionKind::of(&recorded.job).unwrap();
        let user = UserInfo::new("alice", Vec::new());
        let request =
            AdmissionRequest::new(kind, Operation::Create, user, Some(&recorded.job), None)
                .unwrap();
        let cluster: Offline = recorded.objects.into_iter().collect();
        let policy = Built::named("kueue-job-fit").policy(recorded.settings);
        let outcome = Outcome::from(policy.evaluate(&request, Arc::new(cluster)).unwrap());

        assert!(recorded.stuck || outcome.is_plain_allow(), "{outcome}: {line}");
        stuck += usize::from(recorded.stuck);
        if recorded.stuck && !outcome.warnings.concat().contains("will never start") {
            missed.push(json!([recorded.cause, recorded.job["metadata"]["namespace"]]));
        }
    }
    assert!(stuck >= 50 && missed.len() * 50 <= stuck, "of {stuck}, it missed {}", json!(missed));
}
