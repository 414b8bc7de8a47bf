//! The result of a check, in each output format.

pub mod diff;
mod junit;
mod sarif;
mod text;
mod wording;

use std::io::{self, BufWriter, Write};

use anyhow::Result;
use serde::Serialize;

use super::input::InputError;
use super::outcome::{Judgement, Verdict};
use crate::Status;
use crate::terminal::{self, write_json};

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

#[derive(Serialize)]
pub struct Report {
    /// Rises only when a field of the JSON goes or changes its meaning.
    version: u8,
    summary: Summary,
    results: Vec<Judgement>,
    errors: Vec<InputError>,
    skipped: Vec<String>,
}

#[derive(Serialize)]
struct Summary {
    objects: usize,
    admitted: usize,
    /// Of the admitted.
    mutated: usize,
    /// Of the admitted, those for which no policy was called.
    unmatched: usize,
    denied: usize,
    errors: usize,
    skipped: usize,
}

impl Report {
    pub fn new(results: Vec<Judgement>, errors: Vec<InputError>, skipped: Vec<String>) -> Self {
        let count = |verdict| results.iter().filter(|result| result.verdict == verdict).count();
        let is_unmatched = |result: &&Judgement| {
            result.request.policies.is_empty()
                && result.derived.iter().all(|child| child.request.policies.is_empty())
        };
        let summary = Summary {
            objects: results.len(),
            admitted: results.len() - count(Verdict::Denied),
            mutated: count(Verdict::Mutated),
            unmatched: results.iter().filter(is_unmatched).count(),
            denied: count(Verdict::Denied),
            errors: errors.len(),
            skipped: skipped.len(),
        };
        Self { version: 1, summary, results, errors, skipped }
    }

    pub fn status(&self) -> Status {
        match self.summary {
            Summary { errors: 1.., .. } => Status::BadInput,
            Summary { denied: 1.., .. } => Status::Failed,
            _ => Status::Passed,
        }
    }

    /// Errors go to standard error in every format, and so does the summary unless the format is text.
    pub fn print(&self, format: Format, verbose: bool) -> Result<()> {
        // Only text goes through anstream, which would strip control characters from data too.
        let mut data = BufWriter::new(io::stdout());
        match format {
            Format::Text => text::write(BufWriter::new(anstream::stdout()), self, verbose)?,
            Format::Json => write_json(&mut data, self)?,
            Format::Sarif => write_json(&mut data, &sarif::log(self))?,
            Format::Junit => data.write_all(junit::report(self).to_string()?.as_bytes())?,
            Format::Yaml => {
                let admitted = self.results.iter().filter(|of| of.verdict != Verdict::Denied);
                for manifest in admitted.filter_map(|result| result.manifest.as_ref()) {
                    write!(data, "---\n{manifest}")?;
                }
                text::write(BufWriter::new(anstream::stderr()), self, verbose)?;
            }
        }
        data.flush()?;
        for InputError { place, message } in &self.errors {
            terminal::error(format_args!("{place}: {message}"));
        }
        Ok(match format {
            Format::Text => text::write_summary(anstream::stdout(), &self.summary),
            _ => text::write_summary(anstream::stderr(), &self.summary),
        }?)
    }
}
