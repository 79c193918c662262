//! Warnings for the tables of a season that change nothing.

use source::{Code, Named, Span, fold};

use crate::load::chain::entry::LazyEntries;
use crate::load::resolver::borrowing::Borrowing;
use crate::load::resolver::reporter::Reporter;

/// Warns of each piece that only the season has and that no other piece names, since no map can name it.
/// `table` is the name of the entries' table, and `named` has what the keys other than `from` name.
pub(crate) fn check_added_pieces<T, Id: Copy + From<usize> + Into<usize>>(
    table: &str,
    entries: &LazyEntries<T, Id>,
    named: &Named<()>,
    borrowing: &Borrowing,
    reporter: &mut Reporter,
) {
    let chain = reporter.chain;
    for (name, entry) in entries.iter() {
        let is_added = chain.is_season(entry.first_span().file);
        if is_added
            && !chain.is_built_in(entry.span.file)
            && !named.contains(name)
            && !borrowing.is_borrowed(table, name)
        {
            let others = entries.names().filter(|other| fold(other) != fold(name));
            let message =
                format!("the kit has no `{table}.{name}`, and no piece of the season names it");
            reporter
                .diagnostics
                .warning(Code::NoEffect, entry.span, message)
                .suggest(name, others);
        }
    }
}

/// Warns of a season's tables for the walls and floors of interiors.
pub(crate) fn check_indoor_pieces(spans: impl Iterator<Item = Span>, reporter: &mut Reporter) {
    for span in spans {
        if reporter.chain.is_season(span.file) {
            reporter.warn(span, "this has no effect: a season does not show indoors");
        }
    }
}
