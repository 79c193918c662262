//! An entry of a table whose built-in pieces are parsed only when they are needed.

use std::sync::OnceLock;

use serde::de::DeserializeOwned;
use source::{Diagnostics, Named, Span, Spanned};

use crate::load::chain::section::Section;
use crate::spec::seasonal::{Refused, Seasonal};

/// An entry of any table.
pub(crate) trait Entry<T> {
    /// The piece's spec, with the span of its name.
    fn spec(&self) -> Spanned<&T>;
}

impl<T> Entry<T> for Spanned<&T> {
    fn spec(&self) -> Spanned<&T> {
        *self
    }
}

/// The entries of such a table, merged from all the layers of a chain.
pub(crate) type LazyEntries<'a, T, Id = usize> = Named<LazyEntry<'a, T>, Id>;

#[derive(Clone)]
pub(crate) struct LazyEntry<'a, T> {
    /// Where its name is written.
    pub(crate) span: Span,
    state: State<'a, T>,
}

#[derive(Clone)]
enum State<'a, T> {
    Parsed(&'a T),
    Rewritten(Box<T>),
    Waiting(&'a Section, OnceLock<Box<T>>),
    /// A piece, and a season's table for it.
    Changed(Box<[LazyEntry<'a, T>; 2]>, OnceLock<Box<T>>),
}

impl<'a, T> LazyEntry<'a, T> {
    pub(super) fn parsed(spec: Spanned<&'a T>) -> Self {
        Self {
            span: spec.span,
            state: State::Parsed(spec.value),
        }
    }

    pub(super) fn waiting(section: &'a Section, span: Span) -> Self {
        Self {
            span,
            state: State::Waiting(section, OnceLock::new()),
        }
    }

    /// Lays a season's table over this piece.
    pub(super) fn change(&mut self, change: Self)
    where
        T: Clone,
    {
        let piece = self.clone();
        self.span = change.span;
        self.state = State::Changed(Box::new([piece, change]), OnceLock::new());
    }

    /// Gives the piece other keys than those that are written.
    pub(super) fn rewrite(&mut self, spec: T) {
        self.state = State::Rewritten(Box::new(spec));
    }

    /// The piece before any season changes it.
    pub(super) fn unchanged(&self) -> &Self {
        match &self.state {
            State::Changed(parts, _) => parts[0].unchanged(),
            State::Parsed(_) | State::Rewritten(_) | State::Waiting(..) => self,
        }
    }

    /// The piece with only those of the season's tables whose span `is_kept`.
    pub(super) fn with_changes(&self, is_kept: &impl Fn(Span) -> bool) -> Self
    where
        T: Clone,
    {
        let State::Changed(parts, _) = &self.state else {
            return self.clone();
        };
        let mut piece = parts[0].with_changes(is_kept);
        if is_kept(parts[1].span) {
            piece.change(parts[1].clone());
        }
        piece
    }

    /// Where the piece is defined, before any season changes it.
    pub(crate) fn first_span(&self) -> Span {
        self.unchanged().span
    }
}

/// The keys of a piece.
pub(crate) trait PieceSpec: Clone + DeserializeOwned + Seasonal {}

impl<T: Clone + DeserializeOwned + Seasonal> PieceSpec for T {}

impl<T: PieceSpec> Entry<T> for LazyEntry<'_, T> {
    fn spec(&self) -> Spanned<&T> {
        let spec = match &self.state {
            State::Parsed(spec) => *spec,
            State::Rewritten(spec) => spec,
            State::Waiting(section, spec) => spec.get_or_init(|| {
                let mut diagnostics = Diagnostics::default();
                let spec = section.read_piece(&mut diagnostics);
                Box::new(built_in(spec, &diagnostics))
            }),
            State::Changed(parts, spec) => spec.get_or_init(|| {
                let [piece, change] = parts.each_ref().map(|part| part.spec().value);
                Box::new(piece.changed_by(change, &mut Refused::new()))
            }),
        };
        Spanned::new(spec, self.span)
    }
}

/// What was made of a piece of the built-in kit. The tests make every such piece, so there is no error.
pub(crate) fn built_in<T>(made: Option<T>, diagnostics: &Diagnostics) -> T {
    match made {
        Some(made) if diagnostics.gate_errors() == 0 => made,
        _ => panic!("a piece of the built-in kit is unsound: {diagnostics:?}"),
    }
}
