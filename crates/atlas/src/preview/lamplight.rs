//! How much light falls round a lamp (its *pool*), and round the pixels of a tile that glow (its *halo*).
//! Each distinct pool and halo is computed once, and cut into cells.

use runtime::{Cell, Grid, Point, Rect, Size};
use rustc_hash::FxHashMap;

use crate::color::Color;
use crate::tile::Tile;
use crate::tile_set::{TileId, TileSet};

/// How far each level of a pool's light reaches, in twentieths of its radius.
const POOL_RINGS: [i32; 5] = [20, 16, 13, 10, 6];
/// The level of light at the centre of a pool. Moonlight is 0.
pub(super) const FULL_LIGHT: u32 = POOL_RINGS.len() as u32;
/// The level of light on the pixels round a glowing one, by distance.
const HALO_LEVELS: [u8; 6] = [4, 4, 3, 2, 1, 1];
/// How many pixels a halo reaches past the one that glows.
const HALO_REACH: i32 = HALO_LEVELS.len() as i32 - 1;

/// What gives light.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Lamp {
    /// An oval on the ground, whose radius is in cells.
    Pool { radius: i32 },
    /// The light round a tile that glows.
    Halo(TileId),
}

/// The index of a light map in [`LightMaps`].
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct LightMapId(u32);

/// The light of one scene's lamps. A light map is the level of light on each pixel of one cell.
pub(super) struct LightMaps<'a> {
    tiles: &'a TileSet,
    /// Pixels along a tile's side.
    side: i32,
    maps: Vec<Vec<u8>>,
    by_lamp: FxHashMap<Lamp, Vec<(Cell, LightMapId)>>,
}

impl<'a> LightMaps<'a> {
    pub(super) fn new(tiles: &'a TileSet, side: i32) -> Self {
        Self {
            tiles,
            side,
            maps: Vec::new(),
            by_lamp: FxHashMap::default(),
        }
    }

    pub(super) fn get(&self, id: LightMapId) -> &[u8] {
        &self.maps[id.0 as usize]
    }

    /// The cells that a lamp lights, by their offset from it, each with its light map.
    pub(super) fn cast_by(&mut self, lamp: Lamp) -> &[(Cell, LightMapId)] {
        self.by_lamp.entry(lamp).or_insert_with(|| {
            let light = match lamp {
                Lamp::Pool { radius } => pool(radius, self.side),
                Lamp::Halo(tile) => halo(&self.tiles[tile], self.side),
            };
            cut_into_cells(&light, self.side, &mut self.maps)
        })
    }
}

/// Cuts the square `light` into cells, and adds a light map to `maps` for each cell that is not all dark.
/// Returns each new map's id with its cell's offset from the middle cell.
fn cut_into_cells(light: &Grid<u8>, side: i32, maps: &mut Vec<Vec<u8>>) -> Vec<(Cell, LightMapId)> {
    let cells_across = light.size().x / side;
    let middle = Cell::new(cells_across / 2, cells_across / 2);
    let mut lit_cells = Vec::new();
    for cell in Rect::new(0, 0, cells_across, cells_across).cells() {
        let corner = cell * side;
        let mut map = Vec::with_capacity((side * side) as usize);
        for y in corner.y..corner.y + side {
            map.extend(&light.row(y)[corner.x as usize..][..side as usize]);
        }
        if map.iter().any(|level| *level > 0) {
            lit_cells.push((cell - middle, LightMapId(maps.len() as u32)));
            maps.push(map);
        }
    }
    lit_cells
}

/// The light levels of a pool: concentric ovals, each dithered into the next, centred three quarters of the
/// way down the middle cell.
fn pool(radius_in_cells: i32, side: i32) -> Grid<u8> {
    let radius = radius_in_cells * side;
    let width = 2 * radius + side;
    let centre = Point::new(radius + side / 2, radius + side * 3 / 4);
    Grid::from_fn(Size::new(width, width), |point| {
        let offset = point - centre;
        // The offset to the middle of this pixel, in half pixels. The oval is seven tenths as high as it is
        // wide.
        let x = 2 * offset.x + 1;
        let y = (2 * offset.y + 1) * 10 / 7;
        // The square of the distance, in twentieths of the radius.
        let distance_squared = (x * x + y * y) * 100 / radius.pow(2);
        let dither = (offset.x + offset.y) & 1;
        let is_inside = |ring: &&i32| distance_squared < (**ring - dither).pow(2);
        POOL_RINGS.iter().filter(is_inside).count() as u8
    })
}

/// The light levels round the glowing pixels of a tile, on three by three cells with the tile in the middle.
fn halo(glow: &Tile, side: i32) -> Grid<u8> {
    let diamond = halo_of_one_pixel();
    let mut halo = Grid::new(Size::new(3 * side, 3 * side), 0);
    let middle_cell = Rect::new(side, side, side, side);
    for (point, pixel) in middle_cell.cells().zip(glow.frame(0)) {
        if glow.colors()[usize::from(*pixel)] == Color::CLEAR {
            continue;
        }
        let corner = point.by(-HALO_REACH, -HALO_REACH);
        for (y, diamond_row) in (corner.y..).zip(diamond.rows()) {
            let halo_row = &mut halo.row_mut(y)[corner.x as usize..];
            for (level, diamond_level) in halo_row.iter_mut().zip(diamond_row) {
                *level = (*level).max(*diamond_level);
            }
        }
    }
    halo
}

/// A diamond of light, with the glowing pixel in its middle.
fn halo_of_one_pixel() -> Grid<u8> {
    let width = 2 * HALO_REACH + 1;
    Grid::from_fn(Size::new(width, width), |point| {
        let distance = (point.x - HALO_REACH).abs() + (point.y - HALO_REACH).abs();
        HALO_LEVELS.get(distance as usize).copied().unwrap_or(0)
    })
}
