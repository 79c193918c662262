//! Printing diagnostics and results, in the format that the user chose. Text that quotes the project goes
//! through `inert`, which escapes whatever a CI runner would take for a command.

use std::io;
use std::path::Path;

use annotate_snippets::{Group, Level, Renderer};
use townforge::{Difference, LintCounts, Report, Route, inert};

use super::github::{self, Workspace};
use super::human::human;
use super::json::{JsonDiagnostic, json_line};
use super::streams::{print_lines, print_styled};
use crate::args::Format;

/// Whether a command accepted its input, which decides the exit status.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    Passed,
    Failed,
}

#[derive(Clone, Copy)]
pub(crate) struct Printer<'a> {
    pub format: Format,
    pub is_quiet: bool,
    pub deny_warnings: bool,
    /// The folder that diagnostics' paths are relative to.
    pub root: &'a Path,
}

impl Printer<'_> {
    /// Prints what a command was run for, such as a schema, even with `--quiet`.
    pub(crate) fn output(self, text: &str) -> io::Result<()> {
        print_lines(io::stdout(), [text.trim_end().to_owned()])
    }

    /// Prints a line about what was done. In the formats that a program reads from stdout, the line goes to
    /// stderr.
    pub(crate) fn summary(self, line: &str) -> io::Result<()> {
        if self.is_quiet {
            return Ok(());
        }
        match self.format {
            Format::Human => self.output(&inert(line)),
            Format::Json | Format::Github => print_lines(io::stderr(), [inert(line)]),
        }
    }

    /// Prints a report's diagnostics, and nothing else.
    pub(crate) fn diagnostics(self, report: &Report) -> io::Result<()> {
        let diagnostics = report.diagnostics().iter();
        let sources = report.sources();
        match self.format {
            Format::Human => {
                print_styled(diagnostics.map(|diagnostic| human(diagnostic, sources) + "\n"))
            }
            Format::Json => {
                let lines = diagnostics
                    .map(|diagnostic| json_line(&JsonDiagnostic::new(diagnostic, sources)));
                print_lines(io::stdout(), lines)
            }
            Format::Github => {
                let workspace = Workspace::find();
                let lines = diagnostics.map(|diagnostic| {
                    workspace.annotate_diagnostic(diagnostic, sources, self.root)
                });
                print_lines(io::stdout(), lines)
            }
        }
    }

    /// Prints a report's diagnostics and, if they fail the command, how many there were.
    pub(crate) fn report(self, report: &Report) -> io::Result<Verdict> {
        self.report_with_consequence(report, "")
    }

    /// As [`report`](Self::report), with `consequence` after the count of errors.
    pub(crate) fn report_with_consequence(
        self,
        report: &Report,
        consequence: &str,
    ) -> io::Result<Verdict> {
        self.diagnostics(report)?;
        if report.errors() > 0 {
            let errors = count(report.errors(), "error");
            print_error(&format!("found {errors}{consequence}"));
            Ok(Verdict::Failed)
        } else if self.deny_warnings && !report.diagnostics().is_empty() {
            let warnings = count(report.diagnostics().len(), "warning");
            print_error(&format!(
                "found {warnings}, which --deny-warnings does not allow"
            ));
            Ok(Verdict::Failed)
        } else {
            Ok(Verdict::Passed)
        }
    }

    /// Prints the report of linting some art, and how much of it was looked at.
    pub(crate) fn lint_report(self, report: &Report, counts: LintCounts) -> io::Result<Verdict> {
        let verdict = self.report(report)?;
        self.summary(&format!(
            "checked {}, {} and {}: {}",
            count(counts.tile_pairs, "join"),
            count(counts.pixel_pairs, "pixel pair"),
            count(counts.shore_sides, "shore edge"),
            count(report.diagnostics().len(), "finding")
        ))?;
        Ok(verdict)
    }

    /// Prints a route as numbered sentences, or in the JSON format as an object that also lists every step.
    pub(crate) fn route(self, route: &Route) -> io::Result<()> {
        if self.format == Format::Json {
            return self.output(&json_line(route));
        }
        let steps = count(route.play.steps.len(), "step");
        let mut lines = vec![inert(&format!("{}, in {steps}:", route.title))];
        let width = route.lines.len().to_string().len() + 2;
        for (index, line) in route.lines.iter().enumerate() {
            lines.push(format!("{:>width$}. {}", index + 1, inert(&line.text)));
        }
        match self.format {
            // A CI runner reads its commands from stdout, and an id in the route must not be taken for one.
            Format::Github => print_lines(io::stderr(), lines),
            Format::Human | Format::Json => print_lines(io::stdout(), lines),
        }
    }

    /// Prints the files that keep `ship --check` from passing.
    pub(crate) fn differences(self, differences: &[Difference]) -> io::Result<()> {
        if self.format == Format::Github {
            let workspace = Workspace::find();
            let lines = differences
                .iter()
                .map(|difference| workspace.annotate_difference(difference));
            print_lines(io::stdout(), lines)?;
        }
        let files = count(differences.len(), "file");
        let sentences: Vec<String> = differences.iter().map(Difference::to_string).collect();
        print_error(&format!(
            "a ship would change {files}:\n{}",
            sentences.join("\n")
        ));
        Ok(())
    }
}

/// Prints an error that has no place in a file.
pub(crate) fn print_error(message: &str) {
    let title = Level::ERROR.primary_title(message);
    let text = Renderer::styled().render(&[Group::with_title(title)]);
    // If this fails, there is nowhere left to say so.
    let _ = print_styled([text]);
}

/// Prints an error that ends the command.
pub(crate) fn print_fatal(message: &str, format: Format) {
    if format == Format::Github {
        let _ = print_lines(io::stdout(), [github::annotate_error(message)]);
    }
    print_error(message);
}

/// A number and a noun that agrees with it: "1 map", "2 maps".
pub(crate) fn count(number: impl TryInto<u64>, noun: &str) -> String {
    match number.try_into().unwrap_or(u64::MAX) {
        1 => format!("1 {noun}"),
        number => format!("{number} {noun}s"),
    }
}
