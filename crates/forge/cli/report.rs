//! Printing diagnostics and results.

use std::io::{self, BufWriter, Write};
use std::path::Path;

use annotate_snippets::{Group, Level, Renderer};
use townforge::Report;

use crate::args::Format;
use crate::human::human;
use crate::progress;
use crate::record::{Record, annotation};

/// "1 map", "2 maps".
pub(crate) fn count(number: impl TryInto<u64>, noun: &str) -> String {
    let number = number.try_into().unwrap_or(u64::MAX);
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// A reader that has gone away, as `head` does, changes nothing about the result.
fn quietly(result: io::Result<()>) -> io::Result<()> {
    result.or_else(|error| if error.kind() == io::ErrorKind::BrokenPipe { Ok(()) } else { Err(error) })
}

#[derive(Clone, Copy)]
pub(crate) struct Printer<'a> {
    pub format: Format,
    pub is_quiet: bool,
    pub denies_warnings: bool,
    /// The folder that diagnostics' paths are from.
    pub root: &'a Path,
}

impl Printer<'_> {
    pub(crate) fn diagnostics(self, report: &Report) -> io::Result<()> {
        progress::stop();
        let mut out: BufWriter<Box<dyn Write>> = BufWriter::new(match self.format {
            Format::Human => Box::new(anstream::stderr()),
            Format::Json | Format::Github => Box::new(io::stdout()),
        });
        let sources = report.sources();
        let printed = report.diagnostics().iter().try_for_each(|diagnostic| match self.format {
            Format::Human => writeln!(out, "{}\n", human(diagnostic, sources)),
            Format::Json => writeln!(out, "{}", serde_json::to_string(&Record::new(diagnostic, sources))?),
            Format::Github => {
                writeln!(out, "{}", annotation(&Record::new(diagnostic, sources), &diagnostic.notes, self.root))
            }
        });
        quietly(printed.and_then(|()| out.flush()))
    }

    /// What a command was run to print.
    pub(crate) fn text(self, text: &str) -> io::Result<()> {
        progress::stop();
        quietly(writeln!(io::stdout(), "{}", text.trim_end()))
    }

    /// A line about what was done. It keeps off stdout when a program is reading that.
    pub(crate) fn result(self, line: &str) -> io::Result<()> {
        progress::stop();
        match self.format {
            _ if self.is_quiet => Ok(()),
            Format::Human => self.text(line),
            _ => quietly(writeln!(io::stderr(), "{line}")),
        }
    }

    /// Prints a report, then either `success` or how many faults there were. Tells whether the input was sound.
    pub(crate) fn conclude(self, report: &Report, success: Option<String>, consequence: &str) -> io::Result<bool> {
        self.diagnostics(report)?;
        let denied = if self.denies_warnings { report.diagnostics().len() } else { 0 };
        match (report.errors(), denied) {
            (0, 0) => success.iter().try_for_each(|line| self.result(line))?,
            (0, warnings) => {
                failure(&format!("found {}, which --deny-warnings does not allow", count(warnings, "warning")))
            }
            (errors, _) => failure(&format!("found {}{consequence}", count(errors, "error"))),
        }
        Ok(report.errors() + denied == 0)
    }
}

/// A failure that has no place in a file.
pub(crate) fn failure(message: &str) {
    progress::stop();
    let text = Renderer::styled().render(&[Group::with_title(Level::ERROR.primary_title(message))]);
    _ = writeln!(anstream::stderr(), "{text}");
}
