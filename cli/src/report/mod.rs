//! The result of a check, in each output format.

mod diff;
mod json;
mod junit;
mod sarif;
mod summary;
mod text;
mod wording;

use std::io::{self, BufWriter, Write};

use anyhow::Result;
use check::{Judgement, Report, Verdict};
use harness::yaml;
use rayon::prelude::*;

use crate::terminal::{self, write_json};
pub use summary::Summary;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    Text,
    Json,
    /// The admitted manifests, with their mutations. Denials go to standard error
    Yaml,
    /// For code scanning
    Sarif,
    Junit,
}

#[derive(Clone, Copy)]
pub struct Style {
    pub format: Format,
    pub verbose: bool,
    /// Whether a warning fails the check.
    pub strict: bool,
}

/// Errors go to standard error in every format, and so does the summary unless the format is text.
pub fn print(report: &Report, summary: &Summary, style: Style) -> Result<()> {
    let Style { format, verbose, strict } = style;
    // Only text goes through anstream, which would strip control characters from data too.
    let mut data = BufWriter::new(io::stdout());
    match format {
        Format::Text => {
            let detail = text::Detail { verbose, with_diffs: true };
            text::write(BufWriter::new(anstream::stdout()), report, detail)?;
        }
        Format::Json => write_json(&mut data, &json::document(report, summary))?,
        Format::Sarif => write_json(&mut data, &sarif::log(report))?,
        Format::Junit => data.write_all(junit::report(report, strict).to_string()?.as_bytes())?,
        Format::Yaml => {
            write_manifests(&mut data, report)?;
            let detail = text::Detail { verbose, with_diffs: false };
            text::write(BufWriter::new(anstream::stderr()), report, detail)?;
        }
    }
    data.flush()?;
    report.errors.iter().for_each(terminal::error);
    match format {
        Format::Text => text::write_summary(anstream::stdout(), summary)?,
        _ => text::write_summary(anstream::stderr(), summary)?,
    }
    Ok(())
}

fn write_manifests(out: &mut impl Write, report: &Report) -> Result<()> {
    let admitted = report.results.par_iter().filter(|result| result.verdict() != Verdict::Denied);
    let manifests = admitted.filter_map(Judgement::mutated_object).map(|it| yaml::to_string(&it));
    for manifest in manifests.collect::<Result<Vec<_>>>()? {
        write!(out, "---\n{manifest}")?;
    }
    Ok(())
}
