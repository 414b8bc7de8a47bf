//! The report for a terminal or a CI log.

use std::io::{self, Write};

use anstyle::Style;

use super::wording::{sequel, speaker, statement, subject};
use super::{Report, Summary};
use crate::check::outcome::{Effect, Finding, Judgement, Verdict};
use crate::terminal::{BAD, GOOD, Inert, NOTICE, STRONG};

pub fn write(mut out: impl Write, report: &Report, verbose: bool) -> io::Result<()> {
    for result in &report.results {
        if verbose || result.findings().next().is_some() {
            write_result(&mut out, result, verbose)?;
        }
    }
    for file in report.skipped.iter().filter(|_| verbose) {
        writeln!(out, "{}: skipped", Inert(file))?;
    }
    out.flush()
}

fn write_result(out: &mut impl Write, result: &Judgement, verbose: bool) -> io::Result<()> {
    let (style, verdict) = match result.verdict {
        Verdict::Admitted => (GOOD, "admitted"),
        Verdict::Mutated => (NOTICE, "mutated"),
        Verdict::Denied => (BAD, "denied"),
    };
    let (place, subject) = (Inert(&result.place), Inert(subject(&result.request)));
    writeln!(out, "{place}: {style}{verdict}{style:#} {STRONG}{subject}{STRONG:#}")?;
    write_findings(out, &result.request.findings, "  ")?;
    for child in result.derived.iter().filter(|child| verbose || !child.request.findings.is_empty())
    {
        if child.request.allowed {
            writeln!(out, "  {}", sequel(child))?;
        } else {
            writeln!(out, "  the {} is admitted, but {}", result.request.kind, sequel(child))?;
        }
        write_findings(out, &child.request.findings, "    ")?;
    }
    Ok(())
}

fn write_findings(out: &mut impl Write, findings: &[Finding], indent: &str) -> io::Result<()> {
    for finding in findings {
        let denies = matches!(finding.effect, Effect::Deny { .. }) && !finding.monitor;
        let style = if denies { BAD } else { NOTICE };
        write!(out, "{indent}{style}{}:{style:#}", Inert(speaker(finding)))?;
        let Effect::Mutate { diff: Some(diff), .. } = &finding.effect else {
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
    let Summary { objects, admitted, mutated, unmatched, denied, errors, skipped } = *summary;
    let counted = |count, noun| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
    let details = [(mutated, "mutated"), (unmatched, "matched no policy")];
    let details = details.iter().filter(|(count, _)| *count > 0);
    let details: Vec<_> = details.map(|(count, what)| format!("{count} {what}")).collect();

    let mut line = format!("{}: {admitted} admitted", counted(objects, "object"));
    if !details.is_empty() {
        line += &format!(" ({})", details.join(", "));
    }
    line += &format!(", {denied} denied");
    if errors > 0 {
        line += &format!("; {}", counted(errors, "error"));
    }
    if skipped > 0 {
        line += &format!("; {} skipped", counted(skipped, "file"));
    }
    let style = if denied + errors == 0 { GOOD } else { BAD };
    writeln!(out, "{style}{line}{style:#}")
}
