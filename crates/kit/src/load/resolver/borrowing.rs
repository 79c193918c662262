//! Following `from`, by which a piece borrows the picture keys of another.

use source::{Code, Diagnostics, Named, Reported, Spanned};

use crate::load::resolver::fallbacks::Fallbacks;
use crate::spec::picture::ArtKeys;

/// The pieces that a `from` may name.
pub(crate) trait Lenders {
    /// The picture keys of pieces, by `table.name` and with the span of that name: of the one piece
    /// that `only` names, if there is such a piece, or else of all.
    fn picture_keys(&self, only: Option<&str>) -> Named<Spanned<&ArtKeys>>;
}

/// Resolves `from` keys, and caches the result for each piece so that no chain is followed twice.
pub(crate) struct Borrowing<'a> {
    lenders: &'a dyn Lenders,
    /// The pieces that a `from` has led to, by `table.name`.
    visits: Named<(&'a ArtKeys, Visit<'a>)>,
    /// Every piece, once a name has to be suggested.
    all: Option<Named<Spanned<&'a ArtKeys>>>,
}

/// How far the chain that starts at a piece has been followed.
enum Visit<'a> {
    Underway,
    Done(Result<Fallbacks<'a>, Reported>),
}

impl<'a> Borrowing<'a> {
    pub(super) fn new(lenders: &'a dyn Lenders) -> Self {
        Self {
            lenders,
            visits: Named::new(),
            all: None,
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
            let (keys, visit) = &mut self.visits[piece];
            if let Ok(further) = &fallbacks {
                fallbacks = Ok(Fallbacks::new(keys, further.tables()));
            }
            *visit = Visit::Done(fallbacks.clone());
        }
        fallbacks
    }

    /// Whether any `from` has led to a piece.
    pub(crate) fn is_borrowed(&self, table: &str, name: &str) -> bool {
        self.visits.contains(&format!("{table}.{name}"))
    }

    /// Adds each new piece along a chain to `path`, and returns the keys that lie beyond them.
    fn walk(
        &mut self,
        mut from: &'a Spanned<String>,
        path: &mut Vec<usize>,
        diagnostics: &mut Diagnostics,
    ) -> Result<Fallbacks<'a>, Reported> {
        loop {
            match self.visits.get(&from.value) {
                Some((_, Visit::Done(known))) => return known.clone(),
                Some((_, Visit::Underway)) => {
                    let message = "this `from` goes round in a circle";
                    return Err(diagnostics
                        .error(Code::BadSpec, from.span, message)
                        .reported());
                }
                None => {}
            }
            let keys = self.find(from, diagnostics)?;
            path.push(self.visits.len());
            self.visits.insert(&from.value, (keys, Visit::Underway));
            match keys.from.spanned() {
                Some(next) => from = next,
                None => return Ok(Fallbacks::default()),
            }
        }
    }

    fn find(
        &mut self,
        from: &Spanned<String>,
        diagnostics: &mut Diagnostics,
    ) -> Result<&'a ArtKeys, Reported> {
        let lenders = self.lenders;
        if let Some(keys) = lenders.picture_keys(Some(&from.value)).get(&from.value) {
            return Ok(keys.value);
        }
        let all = self.all.get_or_insert_with(|| lenders.picture_keys(None));
        let piece = all.find(from, "piece", diagnostics).ok_or(Reported)?;
        Ok(all[piece].value)
    }
}
