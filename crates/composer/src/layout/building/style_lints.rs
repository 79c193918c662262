//! Warnings about styles, which are named tables of defaults for buildings: styles that no building
//! uses, and bad values that no building inherits.

use kit::{Catalog, TOWER_WIDTHS};
use reader::{Field, Table, Texts};
use rustc_hash::FxHashSet;
use source::{Code, Diagnostics, Named, Severity, Span, Spanned, fold, nearest};
use world::Story;

use super::styles::DEFAULT_STYLE;
use super::tower::{TOWER_IS_ROUND, square_key_spans};
use crate::spec::building::{BuildingSpec, GABLES, ROOF_ROWS, Ruined, STAMP_IS_WHOLE, STOREYS};

/// Warns of unused styles and of bad values. `used` are the styles that buildings name.
///
/// Call it after laying the buildings out. A bad value that a building inherits has then been reported
/// as an error, and gets no warning here.
pub fn check_styles(
    table: &Field<Table<BuildingSpec>>,
    used: &Named<()>,
    catalogs: &[&Catalog],
    story: &Story,
    diagnostics: &mut Diagnostics,
) {
    if table.is_unset() {
        return;
    }
    // An error may hide the building that uses a style.
    let is_use_known = !diagnostics.has_errors();
    let mut found = Diagnostics::default();
    for (name, style) in table.pairs() {
        let Some(style) = style.get() else { continue };
        // A style may be meant for any one of the kits.
        let by_kit = catalogs.iter().map(|catalog| {
            let mut wrong = Diagnostics::default();
            check_values(style, catalog, &mut wrong);
            wrong
        });
        found.append(
            by_kit
                .min_by_key(|wrong| wrong.as_slice().len())
                .unwrap_or_default(),
        );
        check_story_keys(style, story, &mut found);
        if is_use_known && !used.contains(&name.value) && fold(&name.value) != DEFAULT_STYLE {
            warn_of_unused_style(name, &mut found);
        }
    }
    let reported: FxHashSet<Span> = diagnostics
        .iter()
        .map(|diagnostic| diagnostic.span)
        .collect();
    found.retain(|diagnostic| !reported.contains(&diagnostic.span));
    for diagnostic in found.iter_mut() {
        diagnostic.severity = Severity::Warning;
    }
    diagnostics.append(found);
}

fn warn_of_unused_style(name: &Spanned<String>, diagnostics: &mut Diagnostics) {
    let message = format!("no building has the style `{}`", name.value.trim());
    let diagnostic = diagnostics.warning(Code::NoEffect, name.span, message);
    if nearest(&name.value, [DEFAULT_STYLE].into_iter()).is_some() {
        diagnostic.help("did you mean `default`?");
    }
}

/// Reports the values of a style that would be wrong for any building.
fn check_values(style: &BuildingSpec, catalog: &Catalog, diagnostics: &mut Diagnostics) {
    check_name(&catalog.walls, &style.wall, "wall", diagnostics);
    check_name(&catalog.walls, &style.upper_wall, "wall", diagnostics);
    check_name(&catalog.roofs, &style.roof, "roof", diagnostics);
    check_name(&catalog.ramps, &style.color, "colour", diagnostics);
    check_name(&catalog.doors, &style.door_style, "door", diagnostics);
    for door in style.doors.entries() {
        check_name(&catalog.doors, &door.value.door_style, "door", diagnostics);
    }
    check_name(&catalog.floors, &style.floor, "floor", diagnostics);
    check_name(
        &catalog.wallpapers,
        &style.wallpaper,
        "wallpaper",
        diagnostics,
    );
    check_name(&catalog.towers, &style.tower, "tower", diagnostics);
    check_name(&catalog.stamps, &style.stamp, "stamp", diagnostics);
    for trim in style.trims.entries() {
        let name = trim.value.split('@').next().unwrap_or_default();
        catalog
            .trims
            .find(&trim.with(name.to_owned()), "trim", diagnostics);
    }
    // A building that takes this style may be a tower, which can be narrower than any other.
    check_range(&style.width, "width", TOWER_WIDTHS, diagnostics);
    check_range(&style.storeys, "storeys", STOREYS, diagnostics);
    check_range(&style.roof_rows, "roof_rows", ROOF_ROWS, diagnostics);
    check_range(&style.gables, "gables", GABLES, diagnostics);
    style.passage.check_hours(diagnostics);
    if !style.stamp.is_unset() {
        for span in style.composing_key_spans() {
            diagnostics.warning(Code::NoEffect, span, STAMP_IS_WHOLE);
        }
    } else if !style.tower.is_unset() {
        for span in square_key_spans(style) {
            diagnostics.warning(Code::NoEffect, span, TOWER_IS_ROUND);
        }
    }
}

fn check_story_keys(style: &BuildingSpec, story: &Story, diagnostics: &mut Diagnostics) {
    // Only the diagnostics are wanted here.
    let passage = &style.passage;
    if let Some(key) = style.ruined.spanned()
        && let Ruined::While(text) = &key.value
    {
        let _ = story.condition(&key.with(text.clone()), diagnostics);
    }
    for text in [&style.when, &passage.needs]
        .into_iter()
        .filter_map(Field::spanned)
    {
        let _ = story.condition(text, diagnostics);
    }
    for Texts(flags) in [&passage.sets, &passage.clears]
        .into_iter()
        .filter_map(Field::get)
    {
        for flag in flags {
            let _ = story.changeable_flag(flag, diagnostics);
        }
    }
}

/// Reports a key that names none of `pieces`.
fn check_name<T, Id: Copy + From<usize> + Into<usize>>(
    pieces: &Named<T, Id>,
    key: &Field<String>,
    what: &str,
    diagnostics: &mut Diagnostics,
) {
    if let Some(name) = key.spanned() {
        pieces.find(name, what, diagnostics);
    }
}

fn check_range(key: &Field<i32>, name: &str, range: [i32; 2], diagnostics: &mut Diagnostics) {
    key.within(name, range, 0, Code::BadBuilding, diagnostics);
}
