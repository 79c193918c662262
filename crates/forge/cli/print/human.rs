//! A diagnostic for people, in rustc's style.
//!
//! The renderer of `annotate_snippets` scans all the text that it is given. So it gets only a bounded
//! excerpt, or a large file would be scanned once for each of its errors. Where the lines are very long,
//! the excerpt is a *window*: a few characters of one line.

use std::ops::Range;

use annotate_snippets::{Annotation, AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use townforge::{Diagnostic, Severity, Sources, Span};

/// The most bytes of whole lines that are shown for one place. A place on longer lines is shown in a
/// window.
const MAX_LINE_BYTES: usize = 2048;
/// How many characters a window shows before a place, of the place itself, and after the place.
const WINDOW_CHARS: usize = 40;
/// Places that start within this many bytes of each other share a snippet.
const NEAR_BYTES: u32 = 4096;
/// The most places that are shown beside the primary one.
const MAX_OTHER_PLACES: usize = 20;
const ELLIPSIS: &str = "...";

/// A span that a diagnostic points at.
#[derive(Clone, Copy)]
struct Place<'a> {
    span: Span,
    /// `None` for the primary place.
    label: Option<&'a str>,
}

impl<'a> Place<'a> {
    /// Marks the place, which is at `bytes` of a snippet.
    fn annotation(self, bytes: Range<usize>) -> Annotation<'a> {
        let kind = match self.label {
            None => AnnotationKind::Primary,
            Some(_) => AnnotationKind::Context,
        };
        kind.span(bytes).label(self.label)
    }

    fn is_whole_file(self) -> bool {
        self.span == Span::top(self.span.file)
    }

    fn has_short_lines(self, sources: &Sources) -> bool {
        sources[self.span.file].lines(self.span).len() <= MAX_LINE_BYTES
    }

    fn can_share_snippet(self, first: Self, sources: &Sources) -> bool {
        self.span.file == first.span.file
            && self.span.start.abs_diff(first.span.start) < NEAR_BYTES
            && !self.is_whole_file()
            && self.has_short_lines(sources)
    }
}

/// The diagnostic with its source lines, in colour.
pub(crate) fn human(diagnostic: &Diagnostic, sources: &Sources) -> String {
    let level = match diagnostic.severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
    };
    let title = level.clone().primary_title(&diagnostic.message);
    let mut group = Group::with_title(title.id(diagnostic.code.to_string()));
    let mut groups = Vec::new();

    let mut places = shown_places(diagnostic);
    while !places.is_empty() {
        let first = places.remove(0);
        let source = &sources[first.span.file];
        if first.is_whole_file() {
            group = group.element(Origin::path(&source.path));
        } else if first.has_short_lines(sources) {
            let mut together = vec![first];
            together.extend(places.extract_if(.., |place| place.can_share_snippet(first, sources)));
            group = group.element(whole_lines(&together, sources));
        } else {
            // The renderer would count the column from the window's edge. So the file, line and column are
            // given as a separate element, and the window begins a new group, where it needs no such
            // heading.
            let (line, column) = source.place(first.span.start);
            let origin = Origin::path(&source.path).line(line).char_column(column);
            groups.push(group.element(origin));
            let snippet = window(first, sources).line_start(line);
            group = Group::with_level(level.clone()).element(snippet);
        }
    }

    groups.push(with_notes_and_help(group, diagnostic));
    Renderer::styled().render(&groups)
}

/// The primary place comes first.
fn shown_places(diagnostic: &Diagnostic) -> Vec<Place<'_>> {
    let mut places = vec![Place {
        span: diagnostic.span,
        label: None,
    }];
    for (span, label) in diagnostic.others.iter().take(MAX_OTHER_PLACES) {
        places.push(Place {
            span: *span,
            label: Some(label),
        });
    }
    places
}

fn with_notes_and_help<'a>(mut group: Group<'a>, diagnostic: &'a Diagnostic) -> Group<'a> {
    if diagnostic.others.len() > MAX_OTHER_PLACES {
        let hidden = diagnostic.others.len() - MAX_OTHER_PLACES;
        let note = format!("further places that are not shown: {hidden}");
        group = group.element(Level::NOTE.message(note));
    }
    for note in &diagnostic.notes {
        group = group.element(Level::NOTE.message(note));
    }
    if let Some(help) = &diagnostic.help {
        group = group.element(Level::HELP.message(help));
    }
    group
}

/// The lines of one or more places in one file.
fn whole_lines<'a>(places: &[Place<'a>], sources: &'a Sources) -> Snippet<'a, Annotation<'a>> {
    let mut extent = places[0].span;
    for place in places {
        extent.start = extent.start.min(place.span.start);
        extent.end = extent.end.max(place.span.end);
    }
    let source = &sources[extent.file];
    let lines = source.lines(extent);
    let (first_line, _) = source.place(extent.start);

    let mut snippet = Snippet::source(&source.text[lines.clone()]).path(&source.path);
    for place in places {
        let start = place.span.start as usize - lines.start;
        let end = place.span.end as usize - lines.start;
        snippet = snippet.annotation(place.annotation(start..end));
    }
    snippet.line_start(first_line)
}

/// A window of the line on which `place` begins, around the start of the place.
fn window<'a>(place: Place<'a>, sources: &Sources) -> Snippet<'a, Annotation<'a>> {
    let source = &sources[place.span.file];
    let line_bytes = source.lines(Span {
        end: place.span.start,
        ..place.span
    });
    let line = without_line_break(&source.text[line_bytes.clone()]);

    let start = char_boundary(line, place.span.start as usize - line_bytes.start);
    let end = char_boundary(line, place.span.end as usize - line_bytes.start);
    let end = end.min(window_end(line, start));
    let left = window_start(line, start);
    let right = window_end(line, end);

    let before = if left > 0 { ELLIPSIS } else { "" };
    let after = if right < line.len() { ELLIPSIS } else { "" };
    let marked = before.len() + start - left..before.len() + end - left;
    Snippet::source(format!("{before}{}{after}", &line[left..right]))
        .annotation(place.annotation(marked))
}

fn without_line_break(line: &str) -> &str {
    line.strip_suffix("\r\n")
        .or(line.strip_suffix('\n'))
        .unwrap_or(line)
}

/// The last boundary between characters that is not past `byte`.
fn char_boundary(line: &str, byte: usize) -> usize {
    let mut boundary = byte.min(line.len());
    while !line.is_char_boundary(boundary) {
        boundary -= 1;
    }
    boundary
}

/// Where a window that ends at `byte` begins.
fn window_start(line: &str, byte: usize) -> usize {
    match line[..byte].char_indices().nth_back(WINDOW_CHARS) {
        Some((start, _)) => start,
        None => 0,
    }
}

/// Where a window that begins at `byte` ends.
fn window_end(line: &str, byte: usize) -> usize {
    match line[byte..].char_indices().nth(WINDOW_CHARS) {
        Some((length, _)) => byte + length,
        None => line.len(),
    }
}
