//! A diagnostic for people, in rustc's style.

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use townforge::{Diagnostic, Severity, Sources, Span};

pub(crate) fn human(diagnostic: &Diagnostic, sources: &Sources) -> String {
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
