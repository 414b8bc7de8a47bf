//! What a run did not judge, and why. Each is said once.

use std::collections::BTreeMap;

use check::{Gap, Report, SkipReason};

use super::wording::counted;

const MAX_NAMED_KINDS: usize = 5;

pub fn of(report: &Report) -> Vec<String> {
    let mut gaps: BTreeMap<Gap, BTreeMap<&str, usize>> = BTreeMap::new();
    for result in &report.results {
        for gap in &result.gaps {
            *gaps.entry(*gap).or_default().entry(&result.request.kind.kind).or_default() += 1;
        }
    }
    let mut skipped: BTreeMap<SkipReason, usize> = BTreeMap::new();
    for file in report.skipped.iter().filter(|file| file.reason != SkipReason::NoManifest) {
        *skipped.entry(file.reason).or_default() += 1;
    }
    let mut notes: Vec<_> = gaps.iter().map(|(gap, kinds)| of_gap(*gap, kinds)).collect();
    notes.extend(skipped.into_iter().map(|(reason, count)| of_skipped(reason, count)));
    notes
}

fn of_gap(gap: Gap, counts: &BTreeMap<&str, usize>) -> String {
    let mut kinds: Vec<_> = counts.iter().collect();
    kinds.sort_by_key(|(_, count)| std::cmp::Reverse(**count));
    let mut names: Vec<_> = kinds.iter().take(MAX_NAMED_KINDS).map(|(kind, _)| **kind).collect();
    if kinds.len() > MAX_NAMED_KINDS {
        names.push("...");
    }
    let objects = format!("{} ({})", counted(counts.values().sum(), "object"), names.join(", "));
    match gap {
        Gap::NoSchema => format!(
            "the fields of {objects}, for want of a schema; give the CRDs with --context, or add --cluster"
        ),
        Gap::Rules => format!(
            "some CEL rules or patterns on {objects}, which only an API server can evaluate"
        ),
        Gap::Patch => format!(
            "the values of {objects} in Kustomize patches; check the output of `kubectl kustomize` for those"
        ),
        Gap::Placeholders => {
            format!("values such as ${{NAME}} in {objects}; check them once they are filled in")
        }
    }
}

fn of_skipped(reason: SkipReason, count: usize) -> String {
    format!(
        "{} {}; -v lists each",
        counted(count, "path"),
        match reason {
            SkipReason::NoManifest => "with no manifest",
            SkipReason::Template => "with a template, which must be rendered first",
            SkipReason::HelmTemplates =>
                "with a chart's templates, which `helm template` must render first",
            SkipReason::Hidden => "with a hidden name, which must be named to be read",
            SkipReason::Excluded => "that --exclude matches",
        }
    )
}
