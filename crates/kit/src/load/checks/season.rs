//! Warnings for the tables of a season that change nothing.

use source::{Code, Diagnostics, Named, Span, fold};

use crate::load::chain::entry::LazyEntries;
use crate::load::resolver::borrowing::Borrowing;
use crate::load::resolver::reporter::Reporter;
use crate::pixels::ink::Ramp;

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

/// Warns of each ramp that the project's season adds and that nothing uses. Call it after every piece has been made.
pub(crate) fn check_added_ramps(ramps: &Named<Ramp>, reporter: &mut Reporter) {
    let chain = reporter.chain;
    // What is wrong in these tables has been reported.
    let again = &mut Diagnostics::default();
    let rules = chain.season_table("rule", |spec| &spec.foliage, again);
    let lists = rules
        .values()
        .flat_map(|rule| [&rule.value.leaves, &rule.value.turn, &rule.value.blossom]);
    let in_rules: Named<()> = lists
        .flat_map(|list| list.entries())
        .map(|name| (&name.value, ()))
        .collect();
    for (name, stops) in chain.season_table("ramp", |spec| &spec.ramps, again).iter() {
        let file = stops.span.file;
        let is_used = in_rules.contains(name)
            || ramps
                .get(name)
                .is_some_and(|ramp| reporter.used_ramps.contains(ramp));
        if chain.is_top(file)
            && !chain.is_built_in(file)
            && !is_used
            && !chain.inherits_ramp(file, name)
        {
            let others = ramps.names().filter(|other| fold(other) != fold(name));
            let message =
                format!("the kit has no ramp `{name}`, and nothing in the season uses it");
            reporter
                .diagnostics
                .warning(Code::NoEffect, stops.span, message)
                .suggest(name, others);
        }
    }
}
