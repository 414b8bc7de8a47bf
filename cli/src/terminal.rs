//! Text for people. Colour is dropped when the stream is piped or `NO_COLOR` is set.

use std::fmt::Display;
use std::io::Write;

use anstyle::{AnsiColor, Style};
use indicatif::{ProgressBar, ProgressStyle};

use crate::inert::Inert;

pub const GOOD: Style = AnsiColor::Green.on_default();
pub const BAD: Style = AnsiColor::Red.on_default();
pub const NOTICE: Style = AnsiColor::Yellow.on_default();
pub const STRONG: Style = Style::new().bold();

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
