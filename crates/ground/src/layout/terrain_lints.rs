//! Warnings about a map's bare ground.

use kit::{Catalog, Terrain, TerrainId};
use runtime::{Cell, Grid, Height, Legend, MapKind, Rect, Side};
use rustc_hash::FxHashSet;
use source::{Code, Diagnostics, Span, Spanned};
use world::Map;

use super::areas::Areas;
use crate::placed::elevation::Elevation;
use crate::placed::ground::Ground;
use crate::placed::overlays::overlay_fittings;
use crate::spec::GroundKeys;

/// Whether the TOML keys of these names have an effect in some stage.
#[derive(Default)]
pub(super) struct KeysInUse {
    cliff_rows: bool,
    ground: bool,
}

impl KeysInUse {
    /// Notes the keys that have an effect on the ground of one stage.
    pub(super) fn add(&mut self, keys: GroundKeys, ground: &Ground) {
        self.cliff_rows |= ground.elevation.levels().is_some();
        self.ground = self.ground
            || keys.ground.is_unset()
            || keys.plan.is_unset()
            || ground.room().is_some()
            || ground.terrain.values().contains(&ground.base);
    }
}

/// `no-effect`: a `cliff_rows` or a `ground` that changes nothing.
pub(super) fn warn_of_ineffective_keys(
    keys: GroundKeys,
    in_use: &KeysInUse,
    map: &Map,
    ground: &Ground,
    catalog: &Catalog,
    diagnostics: &mut Diagnostics,
) {
    // An inherited key is not reported, since the child may have a plan of its own that does not use it.
    if let Some(span) = keys.cliff_rows.span()
        && span.file == map.source.file
        && !in_use.cliff_rows
    {
        let message = match map.kind {
            MapKind::Town => "this town has no heights, and so no cliffs",
            MapKind::Interior => "this interior has no heights, and so no cliffs",
        };
        diagnostics.warning(Code::NoEffect, span, message);
    }
    if let Some(span) = keys.ground.span()
        && !in_use.ground
    {
        let letter = char::from(catalog.terrain[ground.base].letter);
        let message = format!("the `plan` has no `{letter}`, so none of this ground is left");
        diagnostics.warning(Code::NoEffect, span, message);
    }
}

/// `dead-end`: stairs that stop partway up a cliff. `areas` are those that lay stairs.
pub(super) fn warn_of_short_stairs(
    keys: GroundKeys,
    map: &Map,
    elevation: &Elevation,
    areas: &[Spanned<Rect>],
    can_occur: &dyn Fn(Cell) -> bool,
    diagnostics: &mut Diagnostics,
) {
    let (Some(heights), Some(_)) = (&map.collision.heights, elevation.levels()) else {
        return;
    };
    for stairs in heights.connected_parts(|height| height == Height::STAIRS) {
        let Some(face) = cells_beside(&stairs, &[Side::North, Side::South])
            .find(|cell| map.terrain.get(*cell) == Some(Legend::CLIFF))
        else {
            continue;
        };
        if !can_occur(stairs[0]) || joins_two_heights(&stairs, map, heights) {
            continue;
        }
        let first = stairs[0];
        let span = match areas.iter().rfind(|area| area.value.has(first)) {
            Some(area) => area.span,
            None => span_in_plan(keys, map, first),
        };
        let message =
            format!("the stairs at {first} end at the cliff face at {face}, and so climb nothing");
        diagnostics
            .warning(Code::DeadEnd, span, message)
            .help(format!(
                "stairs must span all {} rows of the face",
                elevation.cliff_rows
            ))
            .on(&map.name, stairs);
    }
}

fn joins_two_heights(stairs: &[Cell], map: &Map, heights: &Grid<Height>) -> bool {
    let mut reached = cells_beside(stairs, &Side::ALL)
        .filter(|cell| map.collision.walks(*cell))
        .map(|cell| heights[cell])
        .filter(|height| *height != Height::STAIRS);
    let first = reached.next();
    reached.any(|height| Some(height) != first)
}

fn cells_beside(cells: &[Cell], sides: &[Side]) -> impl Iterator<Item = Cell> {
    cells
        .iter()
        .flat_map(move |cell| sides.iter().map(|side| cell.toward(*side)))
}

/// `invisible`: cliffs, stairs, ledges and bridges that the kit has no picture for.
pub(super) fn warn_of_missing_art(
    keys: GroundKeys,
    areas: &Areas,
    map: &Map,
    ground: &Ground,
    catalog: &Catalog,
    diagnostics: &mut Diagnostics,
) {
    if !catalog.has_cliff
        && let Some(levels) = ground.elevation.levels()
        && let Some(cell) = levels.find(|level| level != levels.values()[0]).next()
    {
        let in_area = areas.list.iter().find_map(|area| area.height_span);
        let span = keys.heights.span().or(in_area).unwrap_or(map.source.top());
        diagnostics
            .warning(
                Code::Invisible,
                span,
                "this needs a cliff, and the kit has none",
            )
            .note("the heights block the way all the same")
            .help("add `[cliffs.NAME]` to the kit")
            .on(&map.name, [cell]);
    }
    for (name, terrain) in catalog.terrain.iter() {
        if let Some(cell) = first_undrawn_cell(terrain, &map.terrain, ground, catalog) {
            let span = span_in_areas(areas, terrain.letter, catalog)
                .unwrap_or_else(|| span_in_plan(keys, map, cell));
            let message =
                format!("the terrain `{name}` has no `fitting` in the kit, so it is not drawn");
            diagnostics
                .warning(Code::Invisible, span, message)
                .on(&map.name, [cell]);
        }
    }
}

/// The first cell of an overlay terrain (stairs, a ledge or a bridge) that no fitting draws.
fn first_undrawn_cell(
    terrain: &Terrain,
    letters: &Grid<u8>,
    ground: &Ground,
    catalog: &Catalog,
) -> Option<Cell> {
    if terrain.overlay.is_none()
        || terrain.fitting.is_some()
        || terrain.form.is_some()
        || !letters.values().contains(&terrain.letter)
    {
        return None;
    }
    // Where the overlay runs west to east, its `fitting_across` may still draw it.
    let fittings = overlay_fittings(letters, ground, catalog);
    let drawn: FxHashSet<Cell> = fittings.iter().map(|fitting| fitting.cell).collect();
    letters
        .find(|letter| letter == terrain.letter)
        .filter(|cell| {
            ground
                .structure_at(*cell, terrain.letter, catalog)
                .is_none()
        })
        .find(|cell| !drawn.contains(cell))
}

/// The first `terrain` key of an area that lays this letter.
fn span_in_areas(areas: &Areas, letter: u8, catalog: &Catalog) -> Option<Span> {
    let has_letter = |id: TerrainId| catalog.terrain[id].letter == letter;
    let area = areas
        .list
        .iter()
        .find(|area| area.placed.terrain.is_some_and(has_letter));
    area?.terrain_span
}

/// The span of a cell's letter in the plan, or else of the top of the file.
pub(super) fn span_in_plan(keys: GroundKeys, map: &Map, cell: Cell) -> Span {
    match keys.plan.get() {
        Some(plan) => plan.span_of(cell, 1),
        None => map.source.top(),
    }
}
