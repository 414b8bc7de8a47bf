//! The report for a terminal or a CI log.

use std::io::{self, Write};

use anstyle::Style;
use check::{Finding, Judgement, Report, Verdict};
use rayon::prelude::*;

use super::diff;
use super::summary::Summary;
use super::wording::{forecast, speaker, statement, subject, verdict_word};
use crate::terminal::{BAD, GOOD, Inert, NOTICE, STRONG};

#[derive(Clone, Copy)]
pub struct Detail {
    /// Also list what is admitted unchanged, and the skipped files.
    pub verbose: bool,
    /// Show a mutation as a diff, and not only by its paths.
    pub with_diffs: bool,
}

pub fn write(mut out: impl Write, report: &Report, detail: Detail) -> io::Result<()> {
    let is_shown = |result: &&Judgement| detail.verbose || result.findings().next().is_some();
    // Side by side, since a diff costs about as much as the verdict did.
    let paragraphs = report.results.par_iter().filter(is_shown).map(|result| {
        let mut paragraph = Vec::new();
        write_result(&mut paragraph, result, detail).map(|()| paragraph)
    });
    for paragraph in paragraphs.collect::<io::Result<Vec<_>>>()? {
        out.write_all(&paragraph)?;
    }
    for file in report.skipped.iter().filter(|_| detail.verbose) {
        writeln!(out, "{}: skipped", Inert(file))?;
    }
    out.flush()
}

fn write_result(out: &mut impl Write, result: &Judgement, detail: Detail) -> io::Result<()> {
    let style = match result.verdict() {
        Verdict::Admitted => GOOD,
        Verdict::Mutated => NOTICE,
        Verdict::Denied => BAD,
    };
    let verdict = verdict_word(result.verdict());
    let (place, subject) = (Inert(&result.place), Inert(subject(&result.request)));
    writeln!(out, "{place}: {style}{verdict}{style:#} {STRONG}{subject}{STRONG:#}")?;
    write_findings(out, &result.request.findings, "  ", detail)?;
    for child in result.derived.iter().filter(|child| detail.verbose || !child.findings.is_empty())
    {
        if child.is_allowed() {
            writeln!(out, "  {}", forecast(child))?;
        } else {
            writeln!(
                out,
                "  the {} is admitted, but {}",
                result.request.kind.kind,
                forecast(child)
            )?;
        }
        write_findings(out, &child.findings, "    ", detail)?;
    }
    Ok(())
}

fn write_findings(
    out: &mut impl Write,
    findings: &[Finding],
    indent: &str,
    detail: Detail,
) -> io::Result<()> {
    for finding in findings {
        let style = if finding.refuses() { BAD } else { NOTICE };
        write!(out, "{indent}{style}{}:{style:#}", Inert(speaker(finding)))?;
        let rewrite = if detail.with_diffs { finding.rewrite() } else { None };
        let Some(Ok(diff)) = rewrite.map(|(before, after)| diff::outline(before, after)) else {
            writeln!(out, " {}", Inert(statement(finding)))?;
            continue;
        };
        writeln!(out)?;
        for line in diff.lines() {
            let style = match line.chars().next() {
                Some('+') => GOOD,
                Some('-') => BAD,
                _ => Style::new(),
            };
            writeln!(out, "{indent}  {style}{}{style:#}", Inert(line))?;
        }
    }
    Ok(())
}

pub fn write_summary(mut out: impl Write, summary: &Summary) -> io::Result<()> {
    let Summary { objects, admitted, mutated, unmatched, denied, warnings, errors, skipped } =
        *summary;
    let counted = |count, noun| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
    let details = [(mutated, "mutated"), (unmatched, "matched no policy")];
    let details = details.iter().filter(|(count, _)| *count > 0);
    let details: Vec<_> = details.map(|(count, what)| format!("{count} {what}")).collect();

    let mut line = format!("{}: {admitted} admitted", counted(objects, "object"));
    if !details.is_empty() {
        line += &format!(" ({})", details.join(", "));
    }
    line += &format!(", {denied} denied");
    if warnings > 0 {
        line += &format!("; {}", counted(warnings, "warning"));
    }
    if errors > 0 {
        line += &format!("; {}", counted(errors, "error"));
    }
    if skipped > 0 {
        line += &format!("; {} skipped", counted(skipped, "file"));
    }
    let style = match (denied + errors, warnings) {
        (0, 0) => GOOD,
        (0, _) => NOTICE,
        _ => BAD,
    };
    writeln!(out, "{style}{line}{style:#}")
}
