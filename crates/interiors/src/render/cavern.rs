//! Drawing a cavern's rock, its openings, and the daylight at its ways out.

use composer::{HungFittingCache, Layer, SceneBuilder, SharedMap, TileArt, hang};
use kit::{
    DAYLIGHT_REACH, FittingRole, NaturalRock, Ramp, RockKey, Sprite, WallpaperId, draw_daylight,
    gloom_at_corners,
};
use runtime::{Cell, Grid, Rect, Side};
use rustc_hash::FxHashSet;

use crate::placed::cavern::{Opening, is_open};
use crate::placed::letters::MAT;

/// The rock on a cell and its shadow. Either is `None` if it would be fully transparent.
pub(super) type RockCache = SharedMap<(WallpaperId, RockKey), [Option<TileArt>; 2]>;
/// By the way out as seen from the cell, its open side, and the colour.
pub(super) type DaylightCache = SharedMap<(Rect, Option<Side>, Ramp), Option<TileArt>>;

/// The sides of a way out, in the order in which they are tried as the one that it is entered from.
const WAYS_IN: [Side; 4] = [Side::North, Side::South, Side::West, Side::East];

pub(super) fn render_rock(
    scene: &mut SceneBuilder,
    is_rock: &Grid<bool>,
    wallpaper: WallpaperId,
    rock: &NaturalRock,
    cache: &RockCache,
) {
    let renderer = scene.renderer();
    let kit = &renderer.kit;
    let backdrop = kit.catalog.room_fitting(wallpaper, FittingRole::Backdrop);
    let darkness = backdrop.map(|id| kit.art.fittings[id].variants[0].first_frame());
    let gloom = gloom_at_corners(is_rock);
    for cell in is_rock.bounds().cells() {
        let Some(key) = rock.key(is_rock, &gloom, cell) else {
            continue;
        };
        let tiles = cache.get_or_insert_with(&(wallpaper, key), || {
            let tile = rock.draw(&key, darkness);
            [tile.shadow, tile.rock].map(|sprite| unless_clear(sprite, scene))
        });
        for (tile, layer) in tiles.iter().zip([Layer::Shadows, Layer::OverShadows]) {
            if let Some(tile) = tile {
                scene.add_decal(cell, layer, tile);
            }
        }
    }
}

fn unless_clear(sprite: Sprite, scene: &SceneBuilder) -> Option<TileArt> {
    let is_clear = sprite.values().iter().all(|pixel| pixel.is_clear());
    (!is_clear).then(|| scene.renderer().intern(sprite))
}

pub(super) fn render_openings(
    scene: &mut SceneBuilder,
    openings: &[Opening],
    wallpaper: WallpaperId,
    cache: &HungFittingCache,
) {
    for Opening { mouth, when } in openings {
        hang(scene, FittingRole::Opening, *mouth, wallpaper, when, cache);
    }
}

/// Lights the ground round each mat. Call it before the rock is drawn, which covers the light.
pub(super) fn render_daylight(
    scene: &mut SceneBuilder,
    letters: &Grid<u8>,
    color: Ramp,
    cache: &DaylightCache,
) {
    let tile = scene.renderer().kit.art.tile;
    // Where two lights meet, the first has the cell.
    let mut lit = FxHashSet::default();
    for mat in letters.connected_parts(|letter| letter == MAT) {
        let way_out = Rect::around(&mat);
        let outward = outward_side(letters, way_out);
        for cell in cells_in_light(letters, mat) {
            if letters[cell] != MAT && !lit.insert(cell) {
                continue;
            }
            // Far ends make no difference, so a wide way out repeats its tiles.
            let in_reach = Rect::of(cell).grown(DAYLIGHT_REACH + 1);
            let seen = way_out.clipped(in_reach).moved(cell * -1);
            let light = cache.get_or_insert_with(&(seen, outward, color), || {
                unless_clear(draw_daylight(seen, outward, color, tile), scene)
            });
            if let Some(light) = light {
                scene.add_decal(cell, Layer::OverShadows, &light);
            }
        }
    }
}

/// The side of a way out that has no open ground, and that lies opposite one which has.
fn outward_side(letters: &Grid<u8>, way_out: Rect) -> Option<Side> {
    let has_ground = |side: Side| {
        let mut beside = way_out.rim(side, 1).moved(side.offset()).cells();
        beside.any(|cell| is_open(letters, cell))
    };
    let mut outwards = WAYS_IN.into_iter().map(Side::opposite);
    outwards.find(|side| !has_ground(*side) && has_ground(side.opposite()))
}

/// The cells near a mat that no rock parts from it, and the rock round those.
fn cells_in_light(letters: &Grid<u8>, mat: Vec<Cell>) -> Vec<Cell> {
    let mut found: FxHashSet<Cell> = mat.iter().copied().collect();
    let mut cells = mat;
    let mut ring = 0..cells.len();
    for _ in 0..DAYLIGHT_REACH {
        for index in ring.clone() {
            if is_open(letters, cells[index]) {
                let around = Rect::of(cells[index]).grown(1).clipped(letters.bounds());
                cells.extend(around.cells().filter(|near| found.insert(*near)));
            }
        }
        ring = ring.end..cells.len();
    }
    cells
}
