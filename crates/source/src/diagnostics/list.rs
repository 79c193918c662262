//! The list that diagnostics are gathered in.

use super::code::{Code, Severity};
use super::diagnostic::Diagnostic;
use crate::text::span::{FileId, Span};
use crate::text::spanned::Spanned;

/// The diagnostics found so far.
#[derive(Clone, Debug, Default)]
pub struct Diagnostics(Vec<Diagnostic>);

impl Diagnostics {
    /// Adds a diagnostic, and gives it back for notes and help to be added.
    pub fn add(
        &mut self,
        severity: Severity,
        code: Code,
        span: Span,
        message: impl Into<String>,
    ) -> &mut Diagnostic {
        let index = self.0.len();
        self.0.push(Diagnostic {
            severity,
            code,
            message: message.into(),
            span,
            others: Vec::new(),
            notes: Vec::new(),
            help: None,
            map: None,
            cells: Vec::new(),
        });
        &mut self.0[index]
    }

    pub fn error(&mut self, code: Code, span: Span, message: impl Into<String>) -> &mut Diagnostic {
        self.add(Severity::Error, code, span, message)
    }

    pub fn warning(
        &mut self,
        code: Code,
        span: Span,
        message: impl Into<String>,
    ) -> &mut Diagnostic {
        self.add(Severity::Warning, code, span, message)
    }

    pub fn push(&mut self, diagnostic: Diagnostic) {
        self.0.push(diagnostic);
    }

    pub fn as_slice(&self) -> &[Diagnostic] {
        &self.0
    }

    pub fn iter(&self) -> impl Iterator<Item = &Diagnostic> {
        self.0.iter()
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Diagnostic> {
        self.0.iter_mut()
    }

    pub fn retain(&mut self, keep: impl FnMut(&Diagnostic) -> bool) {
        self.0.retain(keep);
    }

    pub fn has_errors(&self) -> bool {
        self.0
            .iter()
            .any(|diagnostic| diagnostic.severity == Severity::Error)
    }

    pub fn append(&mut self, mut more: Diagnostics) {
        self.0.append(&mut more.0);
    }

    pub fn errors(&self) -> usize {
        self.0
            .iter()
            .filter(|diagnostic| diagnostic.severity == Severity::Error)
            .count()
    }

    /// How many errors there are that no setting can turn into warnings.
    pub fn gate_errors(&self) -> usize {
        let is_of_gate = |diagnostic: &&Diagnostic| {
            diagnostic.severity == Severity::Error && !Code::LINTS.contains(&diagnostic.code)
        };
        self.iter().filter(is_of_gate).count()
    }

    pub fn has_gate_errors(&self) -> bool {
        self.gate_errors() > 0
    }

    /// Adds the error for a `name` that has been defined before, at `first`. `what` is the kind of
    /// thing named.
    pub fn duplicate(&mut self, what: &str, name: &Spanned<String>, first: Span) {
        let message = format!("the {what} `{}` is defined twice", name.value.trim());
        self.error(Code::DuplicateName, name.span, message)
            .also(first, "first here");
    }

    /// Gives codes the severity that a project has chosen, and drops those whose level is `None`.
    pub fn apply(&mut self, levels: &[(Code, Option<Severity>)]) {
        self.0.retain_mut(|diagnostic| {
            match levels.iter().find(|(code, _)| *code == diagnostic.code) {
                None => true,
                Some((_, None)) => false,
                Some((_, Some(severity))) => {
                    diagnostic.severity = *severity;
                    true
                }
            }
        });
    }

    /// Sorts by file and place, and drops repeats. Repeats arise when several maps share a building
    /// style or a parent interior, or several kits extend one, since each reports the same mistake in it.
    pub(crate) fn sort_and_dedup<'a>(&mut self, path_of: impl Fn(FileId) -> &'a str) {
        let place = |diagnostic: &Diagnostic| {
            (
                path_of(diagnostic.span.file),
                diagnostic.span.start,
                diagnostic.span.end,
                diagnostic.code,
            )
        };
        self.0
            .sort_by(|a, b| (place(a), &a.message).cmp(&(place(b), &b.message)));
        self.0
            .dedup_by(|a, b| place(a) == place(b) && a.message == b.message);
    }
}
