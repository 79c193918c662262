//! A scene as one picture. Each distinct cell is drawn once, and the picture's rows are assembled by copying
//! from the drawn cells.

mod compositor;
mod lamplight;
mod mosaic;
mod stacks;

use std::io;

use runtime::{Cell, Grid, Size};
use source::limit;

use self::compositor::draw_cells;
use self::lamplight::{Lamp, LightMaps};
use self::mosaic::mosaic_png;
use self::stacks::{Layer, Overlays, Stacks};
use crate::color::Hour;
use crate::tile_set::{TileId, TileSet};

/// The largest scale up to `wanted` at which the picture of a map of `size` cells is within the limit; 0 if there is
/// none.
pub fn fitting_scale(size: Size, tile: i32, wanted: i32) -> i32 {
    let longest_side = size.x.max(size.y).max(1) * tile;
    wanted.min(limit::PICTURE_SIDE / longest_side)
}

/// Builds the picture of a scene. The tiles that lie over the ground must be added from back to front.
pub(crate) struct Preview<'a> {
    ground: &'a Grid<Option<TileId>>,
    tiles: &'a TileSet,
    /// Pixels along a tile's side.
    side: i32,
    overlays: Overlays,
    /// Lamps are applied only after every tile has been added, since their light also falls on tiles in front
    /// of them.
    lamps: Vec<(Cell, Lamp)>,
}

impl<'a> Preview<'a> {
    pub(crate) fn new(ground: &'a Grid<Option<TileId>>, tiles: &'a TileSet, side: i32) -> Self {
        Self {
            ground,
            tiles,
            side,
            overlays: Overlays::new(ground.size()),
            lamps: Vec::new(),
        }
    }

    pub(crate) fn add_tile(&mut self, cell: Cell, tile: TileId) {
        self.overlays.add(cell, Layer::Tile(tile));
    }

    /// Adds a tile that keeps its day colours at night, and casts a halo of light on the pixels nearby.
    pub(crate) fn add_glow(&mut self, cell: Cell, tile: TileId) {
        self.overlays.add(cell, Layer::Glow(tile));
        self.lamps.push((cell, Lamp::Halo(tile)));
    }

    /// Adds the oval of light that a lamp on `cell` casts on the ground. `radius` is in cells.
    pub(crate) fn add_pool_of_light(&mut self, cell: Cell, radius: i32) {
        self.lamps.push((cell, Lamp::Pool { radius }));
    }

    /// The picture, with each pixel `scale` times as wide and high.
    pub(crate) fn png(mut self, hour: Hour, scale: i32) -> io::Result<Vec<u8>> {
        let mut light_maps = LightMaps::new(self.tiles, self.side);
        for (lamp_cell, lamp) in self.lamps {
            for &(offset, light_map) in light_maps.cast_by(lamp) {
                let cell = lamp_cell + offset;
                if self.ground.bounds().has(cell) {
                    self.overlays.add(cell, Layer::Light(light_map));
                }
            }
        }
        let side = self.side as usize;
        let stacks = Stacks::new(self.ground, self.overlays, self.tiles.len());
        let drawn = draw_cells(&stacks, self.tiles, &light_maps, side, hour);
        mosaic_png(&stacks.by_cell, &drawn, side, scale as usize)
    }
}
