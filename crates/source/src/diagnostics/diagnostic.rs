//! One error or warning.

use runtime::{Cell, Name};

use super::code::{Code, Severity};
use crate::names::spelling::suggestion;
use crate::text::span::Span;

/// An error or a warning about forge's input.
#[derive(Clone, Debug, PartialEq)]
pub struct Diagnostic {
    pub severity: Severity,
    pub code: Code,
    pub message: String,
    pub span: Span,
    /// Further places, each with a label that says what stands there.
    pub others: Vec<(Span, String)>,
    pub notes: Vec<String>,
    /// Advice on how to fix the problem.
    pub help: Option<String>,
    /// The map that the diagnostic is about.
    pub map: Option<Name>,
    /// The cells of that map which are marked in previews and in the browser page of `forge play`.
    pub cells: Vec<Cell>,
}

/// A failure whose diagnostic has been made, so that the caller has nothing more to say about it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reported;

impl Diagnostic {
    /// Adds a secondary span with its label.
    pub fn also(&mut self, span: Span, label: impl Into<String>) -> &mut Self {
        self.others.push((span, label.into()));
        self
    }

    pub fn note(&mut self, note: impl Into<String>) -> &mut Self {
        self.notes.push(note.into());
        self
    }

    pub fn help(&mut self, help: impl Into<String>) -> &mut Self {
        self.help = Some(help.into());
        self
    }

    /// Sets the help for an unknown name: the `known` name nearest to `typed`, or else a list of the
    /// `known` names if they are few.
    pub fn suggest<'a>(
        &mut self,
        typed: &str,
        known: impl Iterator<Item = &'a str> + Clone,
    ) -> &mut Self {
        self.help = suggestion(typed, known);
        self
    }

    /// Records which map the diagnostic is about, and which cells of that map to mark.
    pub fn on(&mut self, map: &Name, cells: impl IntoIterator<Item = Cell>) -> &mut Self {
        self.map = Some(map.clone());
        self.cells.extend(cells);
        self
    }

    /// Ends a chain of builder calls with a [`Reported`], for the caller to return as its error.
    pub fn reported(&mut self) -> Reported {
        Reported
    }
}
