//! Warnings for the sheets, cliffs and fittings that nothing is drawn with.
//!
//! They are given only for the kit in use. A kit that it extends may hold such pieces for other
//! kits to use.

use source::{Named, Span};

use crate::load::chain::entry::{Entry, LazyEntries};
use crate::load::resolver::borrowing::Borrowing;
use crate::load::resolver::reporter::Reporter;
use crate::load::resolver::used_keys::UsedKeys;
use crate::spec::picture::ArtKeys;
use crate::spec::terrain::CliffSpec;

pub(crate) fn check_sheets(
    sheets: &LazyEntries<ArtKeys>,
    borrowing: &Borrowing,
    used: &mut UsedKeys,
    reporter: &mut Reporter,
) {
    for (name, sheet) in sheets.iter() {
        if !reporter.chain.is_top(sheet.span.file) || reporter.chain.is_built_in(sheet.span.file) {
            continue;
        }
        if borrowing.is_borrowed("sheets", name) {
            let why = "no piece that takes this sheet uses it";
            used.report(sheet.spec().value, |_| why, reporter);
        } else {
            let message = format!("no piece takes this sheet with `from = \"sheets.{name}\"`");
            reporter.warn(sheet.span, message);
        }
    }
}

pub(crate) fn check_cliffs(
    cliffs: &LazyEntries<CliffSpec>,
    usual: Option<usize>,
    of_rooms: &Named<()>,
    borrowing: &Borrowing,
    reporter: &mut Reporter,
) {
    let Some(last) = usual.map(|id| cliffs.name(id)) else {
        return;
    };
    for (name, cliff) in cliffs.iter() {
        if name == last || of_rooms.contains(name) || reporter.chain.is_embedded(cliff.span.file) {
            continue;
        }
        if reporter.chain.is_top(cliff.span.file) && !borrowing.is_borrowed("cliffs", name) {
            let message = format!("this cliff is never drawn: only the kit's last is, `{last}`");
            reporter.warn(cliff.span, message);
        }
    }
}

/// Warns of a fitting that is never drawn: forge does not ask for its name, and no other piece names it.
pub(crate) fn check_spare_fitting(
    name: &str,
    span: Span,
    borrowing: &Borrowing,
    reporter: &mut Reporter,
) {
    if reporter.chain.is_top(span.file) && !borrowing.is_borrowed("fittings", name) {
        let why = "no letter of a plan has a fitting of this name, and no wallpaper or `overlay` names it";
        reporter.warn(span, format!("the fitting `{name}` is never drawn: {why}"));
    }
}
