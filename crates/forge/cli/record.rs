//! A diagnostic for programs: a JSON object, or an annotation for GitHub.

use std::path::Path;

use serde::Serialize;
use townforge::{Code, Diagnostic, Severity, Sources};
use world::{Cell, slashed};

#[derive(Serialize)]
pub(crate) struct Record<'a> {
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

impl<'a> Record<'a> {
    pub(crate) fn new(diagnostic: &'a Diagnostic, sources: &'a Sources) -> Self {
        let Diagnostic { severity, code, message, span, map, cells, help, .. } = diagnostic;
        let (source, map, help) = (&sources[span.file], map.as_deref(), help.as_deref());
        let (line, column) = source.place(span.start);
        Self { severity: *severity, code: *code, message, file: &source.path, line, column, map, cells, help }
    }
}

/// GitHub wants a file's path from the top of the repository.
pub(crate) fn annotation(record: &Record, notes: &[String], root: &Path) -> String {
    let text = |text: &str| text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A");
    let top = dunce::canonicalize(std::env::var_os("GITHUB_WORKSPACE").unwrap_or(".".into())).ok();
    let file =
        top.and_then(|top| pathdiff::diff_paths(root.join(record.file), top)).unwrap_or_else(|| record.file.into());
    let file = text(&slashed(&file)).replace(':', "%3A").replace(',', "%2C");
    let lines: Vec<&str> =
        [record.message].into_iter().chain(notes.iter().map(String::as_str)).chain(record.help).collect();
    let (level, Record { line, column, code, .. }) =
        (if record.severity == Severity::Error { "error" } else { "warning" }, record);
    format!("::{level} file={file},line={line},col={column},title={code}::{}", text(&lines.join("\n")))
}
