//! Warns of the parts of the `[tiled]` table that have found nothing.

use std::collections::BTreeSet;

use source::{Code, Diagnostics, Sources, Spanned};

use crate::tiled::files::Listing;
use crate::tiled::read::TiledMap;
use crate::tiled::rules::{Rules, Settings};

/// Warns of each pattern of `maps` that matches only JSON or XML files which are not Tiled maps.
pub(crate) fn report_patterns_without_maps(
    listing: &Listing,
    maps: &[TiledMap],
    sources: &Sources,
    diagnostics: &mut Diagnostics,
) {
    let map_paths: BTreeSet<&String> = maps
        .iter()
        .map(|tiled| &sources[tiled.map.source.file].path)
        .collect();
    for matched in &listing.matches {
        if !matched.value.iter().any(|path| map_paths.contains(path)) {
            let message = "none of the files that this matches is a Tiled map";
            diagnostics.warning(Code::NoEffect, matched.span, message);
        }
    }
}

/// Warns of whatever in `ignore`, `solid` and `warp` has found nothing in any map.
pub(crate) fn report_unused_rules(
    settings: &Spanned<Settings>,
    rules: &Rules,
    maps: &[TiledMap],
    diagnostics: &mut Diagnostics,
) {
    // A rule may well be meant for a map that could not be read.
    let is_any_unreadable = maps.iter().any(|tiled| tiled.map.source.unknowns.ground);
    if maps.is_empty() || is_any_unreadable {
        return;
    }
    rules.ignore.report_unused(diagnostics);
    rules.solid.report_unused(settings.span, diagnostics);
    report_nothing_solid(settings, rules, maps, diagnostics);
    report_no_warps(settings, maps, diagnostics);
}

fn report_nothing_solid(
    settings: &Spanned<Settings>,
    rules: &Rules,
    maps: &[TiledMap],
    diagnostics: &mut Diagnostics,
) {
    // An unused entry of `solid` has its own warning. If `solid` names a layer that exists but is empty, the
    // layer is taken to be empty on purpose.
    let is_explained = !rules.solid.are_all_used() || rules.solid.names_a_layer();
    if is_explained || maps.iter().any(|tiled| tiled.has_solid_cells) {
        return;
    }
    let span = settings.value.solid.span().unwrap_or(settings.span);
    diagnostics.warning(Code::NoEffect, span, "no cell of any of the maps is solid");
}

fn report_no_warps(settings: &Spanned<Settings>, maps: &[TiledMap], diagnostics: &mut Diagnostics) {
    let warp = &settings.value.warp;
    let expects_warps = !warp.is_unset() || maps.iter().any(|tiled| tiled.has_object_properties);
    if !expects_warps || maps.iter().any(|tiled| !tiled.map.warps.is_empty()) {
        return;
    }
    let span = warp.span().unwrap_or(settings.span);
    let message = "`warp` finds no warp in any of the maps, so none was checked";
    let warning = diagnostics.warning(Code::NoEffect, span, message);
    if warp.is_unset() {
        warning.help(
            "it looks for the properties `map`, `land_x` and `land_y`, unless you give it others",
        );
    }
}
