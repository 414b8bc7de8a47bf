use std::io::Write;

use anyhow::Result;
use harness::builtin::{self, Builtin};
use harness::metadata::{Rule, annotation};
use serde::Serialize;
use serde_json::Value;

use super::TextOrJson;
use crate::inert::write_json;
use crate::status::Status;
use crate::terminal::STRONG;

/// Show the built-in modules and their settings
#[derive(clap::Args)]
pub struct Args {
    /// Show only these policies
    ids: Vec<String>,
    #[arg(short, long, value_enum, default_value = "text")]
    output: TextOrJson,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Listing {
    id: &'static str,
    version: &'static str,
    description: String,
    mutating: bool,
    enabled_by_default: bool,
    bytes: usize,
    rules: Vec<Rule>,
    default_settings: serde_json::Map<String, Value>,
    settings_schema: Value,
}

pub fn run(args: Args) -> Result<Status> {
    let chosen: Result<Vec<_>> = args.ids.iter().map(|id| builtin::find(id)).collect();
    let chosen = if args.ids.is_empty() { builtin::ALL.iter().collect() } else { chosen? };
    let listings: Vec<_> = chosen.into_iter().map(describe).collect::<Result<_>>()?;
    let mut out = anstream::stdout().lock();
    match args.output {
        TextOrJson::Json => write_json(&mut out, &listings)?,
        TextOrJson::Text => {
            listings.iter().try_for_each(|listing| write_text(&mut out, listing))?
        }
    }
    Ok(Status::Passed)
}

fn describe(builtin: &Builtin) -> Result<Listing> {
    let metadata = builtin.metadata()?;
    Ok(Listing {
        id: builtin.id,
        version: builtin::VERSION,
        description: metadata.annotation(annotation::DESCRIPTION).unwrap_or_default().to_owned(),
        mutating: metadata.mutating,
        enabled_by_default: !metadata.is_set(annotation::OPT_IN),
        bytes: builtin.wasm()?.len(),
        default_settings: metadata.default_settings()?,
        settings_schema: metadata.settings_schema()?,
        rules: metadata.rules,
    })
}

fn write_text(out: &mut impl Write, listing: &Listing) -> Result<()> {
    let role = if listing.mutating { "mutating" } else { "validating" };
    let default = if listing.enabled_by_default { "on" } else { "off" };
    writeln!(
        out,
        "{STRONG}{}{STRONG:#} ({role}, {default} by default, {} kB)",
        listing.id,
        listing.bytes / 1000
    )?;
    writeln!(out, "  {}", listing.description)?;
    for (key, value) in &listing.default_settings {
        writeln!(out, "    {key}: {value}")?;
    }
    Ok(writeln!(out)?)
}
