//! Printing diagnostics and results.

use std::io::{self, BufWriter, Write};
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use serde::Serialize;
use townforge::{Code, Diagnostic, Report, Severity, Sources, Span};
use world::Cell;

use crate::args::Format;
use crate::progress;

#[derive(Serialize)]
pub struct Record<'a> {
    severity: Severity,
    code: Code,
    message: &'a str,
    file: &'a str,
    line: usize,
    column: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    map: Option<&'a str>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    cells: &'a [Cell],
    #[serde(skip_serializing_if = "Option::is_none")]
    help: Option<&'a str>,
}

/// "1 map", "2 maps".
pub fn count(number: impl TryInto<u64>, noun: &str) -> String {
    let number = number.try_into().unwrap_or(u64::MAX);
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// A reader that has gone away, as `head` does, changes nothing about the result.
fn quietly(result: io::Result<()>) -> io::Result<()> {
    result.or_else(|error| if error.kind() == io::ErrorKind::BrokenPipe { Ok(()) } else { Err(error) })
}

#[derive(Clone, Copy)]
pub struct Printer<'a> {
    pub format: Format,
    pub is_quiet: bool,
    pub denies_warnings: bool,
    /// The folder that diagnostics' paths are from.
    pub root: &'a Path,
}

impl Printer<'_> {
    pub fn diagnostics(self, report: &Report) -> io::Result<()> {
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
    pub fn text(self, text: &str) -> io::Result<()> {
        progress::stop();
        quietly(writeln!(io::stdout(), "{}", text.trim_end()))
    }

    /// A line about what was done. It keeps off stdout when a program is reading that.
    pub fn result(self, line: &str) -> io::Result<()> {
        progress::stop();
        match self.format {
            _ if self.is_quiet => Ok(()),
            Format::Human => self.text(line),
            _ => quietly(writeln!(io::stderr(), "{line}")),
        }
    }

    /// Prints a report, then either `success` or how many faults there were. Tells whether the input was sound.
    pub fn conclude(self, report: &Report, success: Option<String>, consequence: &str) -> io::Result<bool> {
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

/// GitHub wants a file's path from the top of the repository.
fn annotation(record: &Record, notes: &[String], root: &Path) -> String {
    let text = |text: &str| text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A");
    let top = std::env::var_os("GITHUB_WORKSPACE").map_or(".".into(), PathBuf::from).canonicalize().ok();
    let file =
        top.and_then(|top| pathdiff::diff_paths(root.join(record.file), top)).unwrap_or_else(|| record.file.into());
    let file = text(&file.to_string_lossy().replace(MAIN_SEPARATOR, "/")).replace(':', "%3A").replace(',', "%2C");
    let lines: Vec<&str> =
        [record.message].into_iter().chain(notes.iter().map(String::as_str)).chain(record.help).collect();
    let (level, Record { line, column, code, .. }) =
        (if record.severity == Severity::Error { "error" } else { "warning" }, record);
    format!("::{level} file={file},line={line},col={column},title={code}::{}", text(&lines.join("\n")))
}

/// A failure that has no place in a file.
pub fn failure(message: &str) {
    progress::stop();
    let text = Renderer::styled().render(&[Group::with_title(Level::ERROR.primary_title(message))]);
    _ = writeln!(anstream::stderr(), "{text}");
}

impl<'a> Record<'a> {
    pub fn new(diagnostic: &'a Diagnostic, sources: &'a Sources) -> Self {
        let Diagnostic { severity, code, message, span, map, cells, help, .. } = diagnostic;
        let (source, map, help) = (&sources[span.file], map.as_deref(), help.as_deref());
        let (line, column) = source.place(span.start);
        Self { severity: *severity, code: *code, message, file: &source.path, line, column, map, cells, help }
    }
}

fn human(diagnostic: &Diagnostic, sources: &Sources) -> String {
    let level = if diagnostic.severity == Severity::Error { Level::ERROR } else { Level::WARNING };
    let mut group = Group::with_title(level.primary_title(&diagnostic.message).id(diagnostic.code.to_string()));
    let others = diagnostic.others.iter().map(|(span, label)| (*span, Some(label.as_str())));
    let mut places: Vec<_> = [(diagnostic.span, None)].into_iter().chain(others).collect();
    while let Some(&(first, _)) = places.first() {
        let source = &sources[first.file];
        if first == Span::top(first.file) {
            places.remove(0);
            group = group.element(Origin::path(&source.path));
            continue;
        }
        // Only the lines in question, or a large file with many faults would be scanned once for each.
        let is_near = |span: Span| span.file == first.file && span.end > 0 && span.start.abs_diff(first.start) < 4096;
        let near: Vec<_> = places.extract_if(.., |(span, _)| is_near(*span)).collect();
        let all = near.iter().fold(first, |all, (span, _)| Span {
            start: all.start.min(span.start),
            end: all.end.max(span.end),
            ..all
        });
        let lines = source.lines(all);
        let annotations = near.into_iter().map(|(span, label)| {
            let kind = if label.is_none() { AnnotationKind::Primary } else { AnnotationKind::Context };
            kind.span(span.start as usize - lines.start..span.end as usize - lines.start).label(label)
        });
        let snippet = Snippet::source(&source.text[lines.clone()]).line_start(source.place(all.start).0);
        group = group.element(snippet.path(&source.path).annotations(annotations));
    }
    group = group.elements(diagnostic.notes.iter().map(|note| Level::NOTE.message(note)));
    group = group.elements(diagnostic.help.iter().map(|help| Level::HELP.message(help)));
    Renderer::styled().render(&[group])
}
