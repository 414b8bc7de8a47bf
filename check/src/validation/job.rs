//! Jobs and CronJobs.

use super::node::Node;
use super::{metadata, pod, schedule};

/// A Job's name becomes the value of a label on its Pods.
const MAX_JOB_NAME: usize = 63;

/// Its Jobs' names are its own and eleven characters more.
const MAX_CRON_JOB_NAME: usize = 52;

const MAX_INDEXED_PARALLELISM: i64 = 100_000;

pub fn check_job(job: &Node<'_>) {
    let spec = job.get("spec");
    let selector = spec.get("selector");
    metadata::check_selector(&selector);
    if spec.get("manualSelector").is_true() {
        selector.require();
        metadata::check_selected(&selector, &spec.get("template.metadata.labels"));
    } else {
        check_name_length(job, MAX_JOB_NAME);
        // A dump has the selector that its API server made.
        let mut keys = selector.get("matchLabels").entries();
        if keys.any(|(key, _)| !key.ends_with("controller-uid") && !key.ends_with("job-name")) {
            selector.invalid("is made by the API server; leave it out, or set manualSelector");
        }
    }
    // Without either of the two, both are 1.
    let is_counted = spec.get("completions").is_given() || !spec.get("parallelism").is_given();
    check_spec(&spec, is_counted);
}

pub fn check_cron_job(cron_job: &Node<'_>) {
    check_name_length(cron_job, MAX_CRON_JOB_NAME);
    let spec = cron_job.get("spec");
    let schedule = spec.get("schedule");
    if !schedule.require().is_empty() && !schedule::is_valid(schedule.text()) {
        schedule.invalid("must be minute, hour, day, month and weekday, as in \"30 2 * * 1-5\", or such as @daily");
    }
    spec.get("concurrencyPolicy").one_of(&["Allow", "Forbid", "Replace"]);
    let counts =
        ["startingDeadlineSeconds", "successfulJobsHistoryLimit", "failedJobsHistoryLimit"];
    spec.given(counts).for_each(|count| count.at_least(0));
    let job = spec.get("jobTemplate.spec");
    for selector in job.given(["selector"]) {
        selector.invalid("is made by the API server; leave it out");
    }
    check_spec(&job, job.get("completions").is_given());
}

fn check_name_length(object: &Node<'_>, most: usize) {
    let name = object.get("metadata.name");
    if name.text().len() > most {
        name.invalid(format_args!("must have at most {most} characters"));
    }
}

fn check_spec(spec: &Node<'_>, has_completions: bool) {
    let counts = [
        "activeDeadlineSeconds",
        "backoffLimit",
        "backoffLimitPerIndex",
        "completions",
        "maxFailedIndexes",
        "parallelism",
        "ttlSecondsAfterFinished",
    ];
    spec.given(counts).for_each(|count| count.at_least(0));
    check_completion(spec, has_completions);

    let restart_policy = spec.get("template.spec.restartPolicy");
    if restart_policy.is_empty() {
        restart_policy.missing("a Job's must be \"OnFailure\" or \"Never\"");
    }
    let failure_policy = spec.get("podFailurePolicy");
    let (restart_policies, replacement_policies): (&[_], &[_]) = match failure_policy.is_given() {
        true => (&["Never"], &["Failed"]),
        false => (&["OnFailure", "Never"], &["TerminatingOrFailed", "Failed"]),
    };
    spec.get("podReplacementPolicy").one_of(replacement_policies);
    failure_policy.get("rules").items().for_each(|rule| check_failure_rule(&rule, spec));
    pod::check_template(&spec.get("template"), restart_policies);
}

fn check_completion(spec: &Node<'_>, has_completions: bool) {
    let mode = spec.get("completionMode");
    mode.one_of(&["NonIndexed", "Indexed"]);
    if mode.text() == "Indexed" {
        if !has_completions {
            spec.get("completions").missing("an Indexed Job needs it");
        }
        spec.get("parallelism").within(0..=MAX_INDEXED_PARALLELISM);
    } else {
        for field in spec.given(["backoffLimitPerIndex", "maxFailedIndexes", "successPolicy"]) {
            field.invalid("needs completionMode: Indexed");
        }
    }
    let (per_index, most_failed) = (spec.get("backoffLimitPerIndex"), spec.get("maxFailedIndexes"));
    if most_failed.is_given() && !per_index.is_given() {
        per_index.missing("maxFailedIndexes needs it");
    }
    if let Some(completions) = spec.get("completions").number() {
        most_failed.within(0..=completions);
    }
}

fn check_failure_rule(rule: &Node<'_>, job: &Node<'_>) {
    let action = rule.get("action");
    action.require().one_of(&["Count", "FailIndex", "FailJob", "Ignore"]);
    if action.text() == "FailIndex" && !job.get("backoffLimitPerIndex").is_given() {
        action.invalid("needs backoffLimitPerIndex");
    }
    let (codes, conditions) = (rule.get("onExitCodes"), rule.get("onPodConditions"));
    if codes.is_given() != conditions.is_empty() {
        rule.invalid("must have either onExitCodes or onPodConditions");
    }
    for condition in conditions.items() {
        condition.get("type").require().named(shared::kube::names::LABEL_KEY);
        condition.get("status").one_of(&["True", "False", "Unknown"]);
    }
    if !codes.is_given() {
        return;
    }
    codes.get("operator").require().one_of(&["In", "NotIn"]);
    let values = codes.get("values");
    let numbers: Vec<_> = values.require().items().filter_map(|code| code.number()).collect();
    if !numbers.is_sorted_by(|earlier, later| earlier < later) {
        values.invalid("must rise, with no code twice");
    } else if codes.get("operator").text() == "In" && numbers.contains(&0) {
        values.invalid("must not hold 0 with the operator In");
    }
    let container = codes.get("containerName");
    let mut containers = pod::containers(&job.get("template.spec"));
    if container.is_given() && !containers.any(|it| it.get("name").text() == container.text()) {
        container.not_found("the template has no such container");
    }
}
