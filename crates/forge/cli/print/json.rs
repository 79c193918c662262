//! A diagnostic for programs: a JSON object.

use serde::Serialize;
use townforge::{Cell, Code, Diagnostic, Severity, Sources};

#[derive(Serialize)]
pub(crate) struct JsonDiagnostic<'a> {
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

impl<'a> JsonDiagnostic<'a> {
    pub(crate) fn new(diagnostic: &'a Diagnostic, sources: &'a Sources) -> Self {
        let source = &sources[diagnostic.span.file];
        let (line, column) = source.place(diagnostic.span.start);
        Self {
            severity: diagnostic.severity,
            code: diagnostic.code,
            message: &diagnostic.message,
            file: &source.path,
            line,
            column,
            map: diagnostic.map.as_deref(),
            cells: &diagnostic.cells,
            help: diagnostic.help.as_deref(),
        }
    }
}

/// An object on one line.
pub(super) fn json_line(object: &impl Serialize) -> String {
    let json = serde_json::to_string(object).expect("it holds only strings and numbers");
    // A CI runner takes `##[` for a command wherever it stands. In JSON those characters can only occur
    // inside a string, where the bracket can be escaped.
    json.replace("##[", "##\\u005b")
}
