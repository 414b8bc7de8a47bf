//! Text from outside, written so that no terminal, XML reader or CI runner takes it for a command.

use std::fmt::{self, Display, Write as _};
use std::io::{self, Write};

use serde::Serialize;

/// Shows text with its control characters escaped, and the first mark of anything that a CI runner would act on.
pub struct Inert<T>(pub T);

impl<T: Display> Display for Inert<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = self.0.to_string();
        let indentation = text.len() - text.trim_start().len();
        for (at, letter) in text.char_indices() {
            let rest = text.get(at..).unwrap_or_default();
            if is_control(letter) {
                letter.escape_default().fmt(f)?;
            } else if begins_inline_command(rest) || (at == indentation && begins_command(rest)) {
                letter.escape_unicode().fmt(f)?;
            } else {
                f.write_char(letter)?;
            }
        }
        Ok(())
    }
}

fn is_control(letter: char) -> bool {
    let reorders_text = matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let breaks_lines = matches!(letter, '\u{2028}' | '\u{2029}');
    let breaks_xml = matches!(letter, '\u{fffe}' | '\u{ffff}');
    letter.is_control() || reorders_text || breaks_lines || breaks_xml
}

/// GitHub Actions reads `::error::` at the start of a line, however it is indented.
fn begins_command(line: &str) -> bool {
    line.trim_start().starts_with("::")
}

/// Anywhere in a line, GitHub Actions reads `##[error]`, Azure Pipelines `##vso[` and TeamCity `##teamcity[`.
fn begins_inline_command(text: &str) -> bool {
    let is_name = |letter: char| letter.is_ascii_alphabetic();
    text.strip_prefix("##").is_some_and(|rest| rest.trim_start_matches(is_name).starts_with('['))
}

/// Whether a CI runner would act on any line of it.
pub fn holds_command(text: &str) -> bool {
    let has_inline = |(at, _)| text.get(at..).is_some_and(begins_inline_command);
    text.lines().any(begins_command) || text.match_indices('#').any(has_inline)
}

/// Streams it, since the text of a large report would double the memory in use.
pub fn write_json(out: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer_pretty(InertJson(&mut *out), value)?;
    writeln!(out)
}

/// On one line.
pub fn write_json_line(out: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(InertJson(&mut *out), value)?;
    writeln!(out)
}

/// Such marks can stand only inside a string, where an escape means the same. serde_json splits no character or mark
/// between two writes.
struct InertJson<W>(W);

impl<W: Write> Write for InertJson<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let text = str::from_utf8(bytes).map_err(io::Error::other)?;
        let mut written = 0;
        for (at, letter) in text.char_indices() {
            let rest = text.get(at..).unwrap_or_default();
            if (is_control(letter) && letter != '\n') || begins_inline_command(rest) {
                self.0.write_all(bytes.get(written..at).unwrap_or_default())?;
                write!(self.0, "\\u{:04x}", u32::from(letter))?;
                written = at + letter.len_utf8();
            }
        }
        self.0.write_all(bytes.get(written..).unwrap_or_default())?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}
