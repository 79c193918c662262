//! Printing diagnostics and results.

use std::io::{self, BufWriter, Write};

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use serde::Serialize;
use townforge::{Code, Diagnostic, Severity, Sources, Span};
use world::Cell;

use crate::args::Format;

#[derive(Serialize)]
struct Record<'a> {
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

impl Format {
    pub fn diagnostics(self, diagnostics: &[Diagnostic], sources: &Sources) -> io::Result<()> {
        let mut out: BufWriter<Box<dyn Write>> = BufWriter::new(match self {
            Self::Human => Box::new(anstream::stderr()),
            Self::Json => Box::new(io::stdout()),
        });
        let printed = diagnostics.iter().try_for_each(|diagnostic| match self {
            Self::Human => writeln!(out, "{}\n", human(diagnostic, sources)),
            Self::Json => writeln!(out, "{}", serde_json::to_string(&record(diagnostic, sources))?),
        });
        quietly(printed.and_then(|()| out.flush()))
    }

    /// A line about what was done. It keeps off stdout when a program is reading that.
    pub fn result(self, line: &str) -> io::Result<()> {
        quietly(if self == Self::Human { writeln!(io::stdout(), "{line}") } else { writeln!(io::stderr(), "{line}") })
    }
}

/// A failure that has no place in a file.
pub fn failure(message: &str) {
    let text = Renderer::styled().render(&[Group::with_title(Level::ERROR.primary_title(message))]);
    _ = writeln!(anstream::stderr(), "{text}");
}

fn record<'a>(diagnostic: &'a Diagnostic, sources: &'a Sources) -> Record<'a> {
    let Diagnostic { severity, code, message, span, map, cells, help, .. } = diagnostic;
    let (source, map, help) = (&sources[span.file], map.as_deref(), help.as_deref());
    let (line, column) = source.place(span.start);
    Record { severity: *severity, code: *code, message, file: &source.path, line, column, map, cells, help }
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
