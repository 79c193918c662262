//! Following `from`, by which a piece borrows the picture keys of another.

use source::{Code, Diagnostics, Named, Reported, Spanned};

use crate::load::resolver::fallbacks::Fallbacks;
use crate::spec::picture::ArtKeys;

/// Resolves `from` keys, and caches the result for each piece so that no chain is followed twice.
pub(crate) struct Borrowing<'a> {
    /// The picture keys of every piece, by `table.name`.
    pieces: Named<&'a ArtKeys>,
    /// One for each of `pieces`.
    visits: Vec<Visit<'a>>,
}

/// How far the chain that starts at a piece has been followed.
#[derive(Clone)]
enum Visit<'a> {
    Unvisited,
    Underway,
    Done(Result<Fallbacks<'a>, Reported>),
}

impl<'a> Borrowing<'a> {
    pub(super) fn new(pieces: Named<&'a ArtKeys>) -> Self {
        Self {
            visits: vec![Visit::Unvisited; pieces.len()],
            pieces,
        }
    }

    /// The keys of the piece that `from` names, and of all that it borrows from in turn.
    pub(super) fn follow(
        &mut self,
        from: &'a Spanned<String>,
        diagnostics: &mut Diagnostics,
    ) -> Result<Fallbacks<'a>, Reported> {
        // Not by recursion, since a long chain would overflow the stack.
        let mut path = Vec::new();
        let mut fallbacks = self.walk(from, &mut path, diagnostics);
        for piece in path.into_iter().rev() {
            if let Ok(further) = &fallbacks {
                fallbacks = Ok(Fallbacks::new(self.pieces[piece], further.tables()));
            }
            self.visits[piece] = Visit::Done(fallbacks.clone());
        }
        fallbacks
    }

    /// Whether any `from` has led to a piece.
    pub(crate) fn is_borrowed(&self, table: &str, name: &str) -> bool {
        let piece = self.pieces.position(&format!("{table}.{name}"));
        piece.is_some_and(|piece| !matches!(self.visits[piece], Visit::Unvisited))
    }

    /// Adds each new piece along a chain to `path`, and returns the keys that lie beyond them.
    fn walk(
        &mut self,
        mut from: &'a Spanned<String>,
        path: &mut Vec<usize>,
        diagnostics: &mut Diagnostics,
    ) -> Result<Fallbacks<'a>, Reported> {
        loop {
            let piece = self
                .pieces
                .find(from, "piece", diagnostics)
                .ok_or(Reported)?;
            match &self.visits[piece] {
                Visit::Done(known) => return known.clone(),
                Visit::Underway => {
                    let message = "this `from` goes round in a circle";
                    return Err(diagnostics
                        .error(Code::BadSpec, from.span, message)
                        .reported());
                }
                Visit::Unvisited => self.visits[piece] = Visit::Underway,
            }
            path.push(piece);
            match self.pieces[piece].from.spanned() {
                Some(next) => from = next,
                None => return Ok(Fallbacks::default()),
            }
        }
    }
}
