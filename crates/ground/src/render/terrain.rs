//! Which terrain each cell shows, and which shows through it.

use composer::{Piece, Pieces, seen_when};
use kit::{Art, Catalog, Kit, TerrainArt, TerrainId};
use runtime::{Cell, Grid, Side};
use typed_index_collections::{TiVec, ti_vec};

use super::depths::add_depths;
use crate::placed::floor::terrain_or_floor;
use crate::placed::input::GroundRenderInput;

/// The terrain that is drawn on each cell. It differs from the laid-out terrain where a `deep` terrain
/// replaces it, as in the middle of a lake, and under a prop that is always there and has a `ground`,
/// such as the dark floor of a wood.
pub(super) fn visible_terrain(
    input: &GroundRenderInput,
    pieces: &Pieces,
    kit: &Kit,
) -> Grid<TerrainId> {
    let actual = &input.ground.terrain;
    let mut visible = with_deep_terrain(actual, &kit.art);
    let unchanged = input.unchanged_terrain.as_deref().unwrap_or(actual);
    add_depths(&mut visible, actual, unchanged, &kit.art);
    for placed in pieces {
        let Piece::Prop { prop, .. } = placed.piece else {
            continue;
        };
        let Some(under_prop) = kit.art.props[prop].ground else {
            continue;
        };
        if seen_when(placed, &kit.art).is_some() {
            continue;
        }
        for cell in placed.footprint.cells() {
            if may_stand_in(under_prop, actual[cell], input.letters[cell], &kit.catalog) {
                visible[cell] = under_prop;
            }
        }
    }
    visible
}

/// Whether `substitute` may be drawn on a cell that has the terrain `actual` and this `letter`.
///
/// A terrain that is `like` another shares that terrain's letter, and stands in only on cells with the
/// letter. Any other terrain stands in only if it and `actual` are both walkable or both not.
pub(super) fn may_stand_in(
    substitute: TerrainId,
    actual: TerrainId,
    letter: u8,
    catalog: &Catalog,
) -> bool {
    let substitute = &catalog.terrain[substitute];
    match substitute.like {
        Some(_) => letter == substitute.letter,
        None => terrain_or_floor(actual, catalog).walk == substitute.walk,
    }
}

/// Each cell that has only its own terrain round it takes that terrain's `deep`, if it has one.
pub(super) fn with_deep_terrain(terrain: &Grid<TerrainId>, art: &Art) -> Grid<TerrainId> {
    let mut visible = terrain.clone();
    for cell in terrain.find(|id| art.terrain[id].deep.is_some() && art.terrain[id].shelf == 1) {
        let id = terrain[cell];
        if let Some(deep) = art.terrain[id].deep
            && Cell::AROUND
                .iter()
                .all(|offset| terrain.clamped(cell + *offset) == id)
        {
            visible[cell] = deep;
        }
    }
    visible
}

/// The ground under each cell of a see-through terrain. `None` if the map has no such terrain.
///
/// It is the walkable ground beside the cell, or else the commonest ground round the connected cells of
/// that terrain, or else `base`.
pub(super) fn terrain_beneath(
    visible: &Grid<TerrainId>,
    base: TerrainId,
    kit: &Kit,
) -> Option<Grid<Option<TerrainId>>> {
    let terrains = &kit.art.terrain;
    let mut is_family_used: TiVec<TerrainId, bool> = ti_vec![false; terrains.len()];
    for &id in visible.values() {
        is_family_used[terrains[id].family] = true;
    }
    let mut beneath = None;
    for (family, family_art) in terrains.iter_enumerated() {
        if !is_family_used[family] || !family_art.is_see_through() {
            continue;
        }
        let beneath = beneath.get_or_insert_with(|| Grid::new(visible.size(), None));
        let is_ground = |id: &TerrainId| can_lie_beneath(*id, family_art, &kit.art);
        let grounds_beside = |cell: Cell| {
            let beside = Side::ALL
                .into_iter()
                .filter_map(move |side| visible.get(cell.toward(side)));
            beside.filter(is_ground)
        };
        let fallback = [base]
            .into_iter()
            .chain(kit.catalog.terrain.ids())
            .find(is_ground);
        for part in visible.connected_parts(|id| terrains[id].family == family) {
            let round_patch = part.iter().flat_map(|cell| grounds_beside(*cell));
            let commonest = commonest_ground(round_patch, &kit.catalog);
            for cell in part {
                let nearest =
                    grounds_beside(cell).find(|id| terrain_or_floor(*id, &kit.catalog).walk);
                beneath[cell] = nearest.or(commonest).or(fallback);
            }
        }
    }
    beneath
}

/// Whether a terrain may show through `see_through`.
fn can_lie_beneath(id: TerrainId, see_through: &TerrainArt, art: &Art) -> bool {
    let terrain = &art.terrain[id];
    let family = &art.terrain[terrain.family];
    terrain.is_opaque && (!family.is_see_through() || family.priority < see_through.priority)
}

/// The commonest of `grounds`. A walkable terrain wins over any other, or a kerb by a lake would seem
/// to hold water.
fn commonest_ground(
    grounds: impl Iterator<Item = TerrainId>,
    catalog: &Catalog,
) -> Option<TerrainId> {
    // One more, for the bare floor of a room.
    let mut counts: TiVec<TerrainId, u32> = ti_vec![0; catalog.terrain.len() + 1];
    for id in grounds {
        counts[id] += 1;
    }
    counts
        .keys()
        .filter(|id| counts[*id] > 0)
        .max_by_key(|id| (terrain_or_floor(*id, catalog).walk, counts[*id]))
}
