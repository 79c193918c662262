//! Laying out the ground of an interior.

use std::sync::Arc;

use composer::MapBuilder;
use kit::{Catalog, TerrainId};
use runtime::Grid;
use source::{Code, Diagnostics, Reported};
use world::Map;

use super::areas::{Areas, resolve_areas};
use super::bare::{BareGround, BlankGround};
use super::base::{check_heights_size, read_heights, resolve_base};
use super::entries::GroundEntries;
use super::room_areas::fit_to_room;
use super::room_letters::RoomLetters;
use crate::placed::floor::{floor_id, terrain_or_floor};
use crate::placed::room::Room;
use crate::spec::GroundKeys;

/// Gives an interior its terrain and heights, and the changes that the story makes to them. The map must
/// have the letters of its plan and no objects. `reserved` are those that no terrain may share.
pub fn lay_out_room(
    builder: &mut MapBuilder,
    room: Room,
    reserved: &[u8],
    keys: GroundKeys,
    entries: &GroundEntries,
    catalog: &Catalog,
    diagnostics: &mut Diagnostics,
) -> Result<BareGround, Reported> {
    let room = Arc::new(room);
    let letters = RoomLetters::new(&builder.map, reserved, catalog);
    let levels = read_levels(&room, keys, &builder.map, diagnostics);
    let mut base = floor_id(catalog);
    if let Some(span) = keys.ground.span() {
        base = resolve_base(keys.ground, span, catalog, diagnostics)?;
        letters.check(base, span, catalog, diagnostics)?;
    }
    let levels = levels?;

    let mut areas = resolve_areas(builder, &entries.areas, catalog, diagnostics);
    let map = &mut builder.map;
    check_letters(&areas, &letters, map, catalog, diagnostics);
    fit_to_room(&mut areas, &room, map, catalog, diagnostics);
    let terrain = blank_terrain(&room, base, catalog);
    map.terrain = terrain.map(|id| terrain_or_floor(*id, catalog).letter);
    map.collision.legend = catalog.legend.clone();
    let blank = BlankGround {
        terrain,
        base,
        levels,
    };
    let mut ground = BareGround::paint(
        builder,
        blank,
        Some(room.clone()),
        keys,
        areas,
        catalog,
        diagnostics,
    )?;
    ground.kit_letters = Some(letters.translate(&mut builder.map, &room));
    Ok(ground)
}

/// The levels of the `heights` key. Each cell has the digit of its source.
fn read_levels(
    room: &Room,
    keys: GroundKeys,
    map: &Map,
    diagnostics: &mut Diagnostics,
) -> Result<Option<Grid<u8>>, Reported> {
    let Some(written) = read_heights(keys.heights, "`areas`", diagnostics)? else {
        return Ok(None);
    };
    let span = keys.heights.span().unwrap_or(map.source.top());
    check_heights_size(&written, map.size(), span, diagnostics)?;
    let levels = room
        .sources
        .map(|source| source.map_or(0, |cell| written[cell]));
    let is_flat = |levels: &Grid<u8>| levels.values().iter().all(|level| *level == 0);
    if is_flat(&levels) && !is_flat(&written) {
        diagnostics
            .warning(
                Code::NoEffect,
                span,
                "`heights` raises no cell of the room's floor",
            )
            .note("walls, doorways, mats and stairs have the height of the floor beside them");
    }
    Ok(Some(levels))
}

fn check_letters(
    areas: &Areas,
    letters: &RoomLetters,
    map: &mut Map,
    catalog: &Catalog,
    diagnostics: &mut Diagnostics,
) {
    for area in &areas.list {
        if let (Some(id), Some(span)) = (area.placed.terrain, area.terrain_span) {
            map.source.unknowns.ground |= letters.check(id, span, catalog, diagnostics).is_err();
        }
    }
}

/// `base` on the floor and under the walls. A corridor keeps its own floor.
fn blank_terrain(room: &Room, base: TerrainId, catalog: &Catalog) -> Grid<TerrainId> {
    let is_dry = terrain_or_floor(base, catalog).walk;
    Grid::from_fn(room.cells.size(), |cell| {
        if !room.is_corridor(cell) && (is_dry || room.can_be_wet(cell)) {
            base
        } else {
            floor_id(catalog)
        }
    })
}
