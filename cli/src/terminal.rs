//! Text for people. Colour is dropped when the stream is piped or `NO_COLOR` is set.

use std::fmt::{self, Display, Write as _};
use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use indicatif::{ProgressBar, ProgressStyle};

pub const GOOD: Style = AnsiColor::Green.on_default();
pub const BAD: Style = AnsiColor::Red.on_default();
pub const NOTICE: Style = AnsiColor::Yellow.on_default();
pub const STRONG: Style = Style::new().bold();

/// Shows text that came from outside with its control characters escaped, so it cannot drive the terminal
/// or break an XML report.
pub struct Inert<T>(pub T);

impl<T: Display> Display for Inert<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for letter in self.0.to_string().chars() {
            let reorders_text = matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
            let breaks_xml = matches!(letter, '\u{fffe}' | '\u{ffff}');
            if letter.is_control() || reorders_text || breaks_xml {
                letter.escape_default().fmt(f)?
            } else {
                f.write_char(letter)?
            }
        }
        Ok(())
    }
}

pub fn error(message: impl Display) {
    notify(BAD, "error", message);
}

pub fn warn(message: impl Display) {
    notify(NOTICE, "warning", message);
}

fn notify(style: Style, label: &str, message: impl Display) {
    // With standard error gone there is nobody left to tell.
    writeln!(anstream::stderr(), "{style}{label}:{style:#} {}", Inert(message)).ok();
}

/// Drawn on standard error, and only if that is a terminal.
pub fn progress_bar(length: usize) -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:40} {pos}/{len} {msg}");
    ProgressBar::new(length as u64)
        .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
}

/// Streams it, since the text of a large report would double the memory in use.
pub fn write_json(out: &mut impl Write, value: &impl serde::Serialize) -> io::Result<()> {
    serde_json::to_writer_pretty(&mut *out, value)?;
    writeln!(out)
}
