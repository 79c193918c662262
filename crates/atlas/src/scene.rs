//! A rendered map. It holds a tile id for each cell, and never the pixels of the whole map.

use std::io;
use std::sync::Arc;

use runtime::{Cell, Grid, Size, When};

use crate::color::Hour;
use crate::preview::Preview;
use crate::tile::Tile;
use crate::tile_set::{TileId, TileSet};

/// An object's tiles, each with its offset from the object's `origin` cell. Objects that look alike share a
/// stamp.
#[derive(Debug, Default)]
pub struct Stamp {
    pub cells: Vec<(Cell, TileId)>,
    /// Tiles of only the pixels that glow at night.
    pub lit: Vec<(Cell, TileId)>,
}

impl Stamp {
    pub fn is_empty(&self) -> bool {
        self.cells.is_empty() && self.lit.is_empty()
    }
}

/// An object of the map, which a game sorts by depth with the walkers.
#[derive(Clone, Debug)]
pub struct SceneObject {
    /// Its index among the map's objects.
    pub object: usize,
    pub origin: Cell,
    /// The row by which it is sorted.
    pub base: i32,
    /// Objects of one base row are sorted by this, and then by `object`.
    pub depth: u8,
    pub stamp: Arc<Stamp>,
    pub when: When,
}

/// Tiles that lie over the ground while a condition holds.
#[derive(Clone, Debug)]
pub struct ScenePatch {
    pub when: When,
    /// If the patch is an object's shadow or flat picture, that object's index in the scene's `objects`.
    pub object: Option<usize>,
    /// No cell is listed twice.
    pub cells: Vec<(Cell, TileId)>,
}

/// A lamp that casts a pool of light at night.
#[derive(Clone, Debug)]
pub struct Light {
    pub at: Cell,
    /// In cells.
    pub radius: i32,
    pub when: When,
}

/// All that is seen of one map, in any stage of the story.
#[derive(Debug)]
pub struct Scene {
    /// Pixels along a tile's side.
    pub tile: i32,
    pub ground: Grid<Option<TileId>>,
    /// From the lowest up.
    pub patches: Vec<ScenePatch>,
    /// From back to front.
    pub objects: Vec<SceneObject>,
    pub lights: Vec<Light>,
    pub(crate) tiles: TileSet,
}

impl Scene {
    /// An empty scene of `size` cells, each `tile` pixels a side.
    pub fn new(size: Size, tile: i32) -> Self {
        Self {
            tile,
            ground: Grid::new(size, None),
            patches: Vec::new(),
            objects: Vec::new(),
            lights: Vec::new(),
            tiles: TileSet::default(),
        }
    }

    /// The id of a tile in this scene; `None` for a clear one.
    pub fn intern(&mut self, tile: &Tile) -> Option<TileId> {
        if tile.is_clear() {
            return None;
        }
        Some(self.tiles.intern(tile))
    }

    pub fn tile_of(&self, id: TileId) -> &Tile {
        &self.tiles[id]
    }

    /// An object's cells that are inside the map.
    pub fn cells<'a>(
        &self,
        object: &'a SceneObject,
    ) -> impl Iterator<Item = (Cell, TileId)> + Clone + use<'a> {
        self.inside(object.origin, &object.stamp.cells)
    }

    /// The cells of an object that have pixels which glow at night, and that are inside the map.
    pub fn lit<'a>(
        &self,
        object: &'a SceneObject,
    ) -> impl Iterator<Item = (Cell, TileId)> + Clone + use<'a> {
        self.inside(object.origin, &object.stamp.lit)
    }

    /// Keeps only the patches, objects and lights whose condition `allows` accepts, so that a preview shows
    /// one stage of the story.
    pub fn keep_stage(&mut self, allows: impl Fn(&When) -> bool) {
        self.patches.retain(|patch| allows(&patch.when));
        self.objects.retain(|object| allows(&object.when));
        self.lights.retain(|light| allows(&light.when));
        // Removing objects has made the patches' object indices stale. A preview does not need those indices.
        for patch in &mut self.patches {
            patch.object = None;
        }
    }

    /// A PNG of the first frame, with each pixel `scale` times as wide and high. It draws all that the
    /// scene has, whatever its conditions.
    pub fn preview(&self, hour: Hour, scale: i32) -> io::Result<Vec<u8>> {
        let mut preview = Preview::new(&self.ground, &self.tiles, self.tile);
        for &(cell, tile) in self.patches.iter().flat_map(|patch| &patch.cells) {
            preview.add_tile(cell, tile);
        }
        for object in &self.objects {
            for (cell, tile) in self.cells(object) {
                preview.add_tile(cell, tile);
            }
            if hour == Hour::Night {
                for (cell, tile) in self.lit(object) {
                    preview.add_glow(cell, tile);
                }
            }
        }
        if hour == Hour::Night {
            for light in &self.lights {
                preview.add_pool_of_light(light.at, light.radius);
            }
        }
        preview.png(hour, scale)
    }

    fn inside<'a>(
        &self,
        origin: Cell,
        tiles: &'a [(Cell, TileId)],
    ) -> impl Iterator<Item = (Cell, TileId)> + Clone + use<'a> {
        let bounds = self.ground.bounds();
        tiles
            .iter()
            .map(move |(offset, tile)| (origin + *offset, *tile))
            .filter(move |(cell, _)| bounds.has(*cell))
    }
}
