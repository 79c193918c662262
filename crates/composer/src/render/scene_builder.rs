//! A scene that is being rendered.
//!
//! Objects and decals are added first. The ground comes last, with every decal and shadow drawn into
//! it. Decals that have a condition become patches instead, which are drawn over the ground.

use std::hash::Hash;
use std::sync::Arc;

use atlas::{Light, Scene, SceneObject, Stamp, Tile, TileId};
use rayon::prelude::*;
use runtime::{Cell, Size, When};
use world::TooManyCases;

use crate::render::decal::{Layer, flatten};
use crate::render::distinct_cells::{Decal, DistinctCells, FxIndexSet, StackedTile, index_in};
use crate::render::renderer::Renderer;
use crate::render::story::cell::{CellDecal, GroundGuise, GroundGuises};
use crate::render::story::patches::StoryCells;
use crate::render::tile_art::TileArt;
use crate::render::tiled_sprite::{OffsetTiles, TiledSprite};

/// The fewest tiles that are worth handing to another thread.
const BATCH: usize = 32;

/// Collects a map's objects and decals, and then makes its [`Scene`].
pub struct SceneBuilder<'a> {
    renderer: &'a Renderer,
    scene: Scene,
    /// The distinct art of all decals, so that a cell can be described by a few indices.
    decal_art: FxIndexSet<TileArt>,
    /// The decals that are always there.
    decals: Vec<Decal>,
    story_cells: StoryCells,
}

impl<'a> SceneBuilder<'a> {
    pub fn new(renderer: &'a Renderer, size: Size) -> Self {
        Self {
            renderer,
            scene: Scene::new(size, renderer.kit.art.tile),
            decal_art: FxIndexSet::default(),
            decals: Vec::new(),
            story_cells: StoryCells::default(),
        }
    }

    pub fn renderer(&self) -> &'a Renderer {
        self.renderer
    }

    pub(crate) fn size(&self) -> Size {
        self.scene.ground.size()
    }

    /// Draws a tile into the ground. A cell outside the map is ignored.
    pub fn add_decal(&mut self, cell: Cell, layer: Layer, art: &TileArt) {
        let bounds = self.scene.ground.bounds();
        if bounds.has(cell) {
            let art_index = index_in(&mut self.decal_art, art);
            self.decals.push(Decal {
                cell_index: (cell.y * bounds.w + cell.x) as u32,
                tile: StackedTile { layer, art_index },
            });
        }
    }

    /// Draws a whole picture into the ground, with its shadow.
    pub fn add_flat_sprite(&mut self, sprite: &TiledSprite, origin: Cell, layer: Layer) {
        self.add_decals(sprite.decals(origin, Some(layer)), &None, None);
    }

    /// Adds decals that are there while `when` holds. `object` is the index in the map of the object
    /// that they belong to.
    pub fn add_decals<'t>(
        &mut self,
        decals: impl Iterator<Item = (Cell, Layer, &'t TileArt)>,
        when: &When,
        object: Option<usize>,
    ) {
        for (cell, layer, art) in decals {
            if when.is_none() {
                self.add_decal(cell, layer, art);
            } else if self.scene.ground.bounds().has(cell) {
                let decal = CellDecal {
                    layer,
                    art: art.clone(),
                    when: when.clone(),
                    object,
                };
                self.story_cells.add_decal(cell, self.decals.len(), decal);
            }
        }
    }

    /// Gives a cell the guises of a ground that the story changes. They replace the ground that `finish`
    /// would draw there.
    pub fn set_ground_guises(&mut self, cell: Cell, guises: GroundGuises) {
        self.story_cells.set_ground(cell, guises);
    }

    pub(crate) fn add_light(&mut self, light: Light) {
        self.scene.lights.push(light);
    }

    /// `objects` are in drawing order.
    pub(crate) fn add_objects(&mut self, objects: impl Iterator<Item = SceneObject>) {
        self.scene.objects.extend(objects);
    }

    /// Adds a picture's tiles to the scene, for objects to share.
    pub(crate) fn stamp(&mut self, sprite: &TiledSprite) -> Arc<Stamp> {
        Arc::new(Stamp {
            cells: self.intern_tiles(&sprite.body),
            lit: self.intern_tiles(&sprite.lit),
        })
    }

    fn intern_tiles(&mut self, tiles: &OffsetTiles) -> Vec<(Cell, TileId)> {
        let mut ids = Vec::new();
        for (offset, art) in tiles {
            if let Some(id) = self.scene.intern(self.renderer.tile(art)) {
                ids.push((*offset, id));
            }
        }
        ids
    }

    /// Renders the ground.
    ///
    /// `ground_key` gets a cell and whether any decal lies on it, and gives all that the cell's own
    /// art depends on. `draw_ground` is called once for each distinct key.
    pub fn finish<K: Eq + Hash + Send + Sync>(
        mut self,
        ground_key: impl Fn(Cell, bool) -> K + Sync,
        draw_ground: impl Fn(&K) -> TileArt + Sync,
    ) -> Result<Scene, TooManyCases> {
        self.copy_decals_to_story_cells();
        let decals = std::mem::take(&mut self.decals);
        let (cells, stack_indices) = DistinctCells::find(self.size(), decals, &ground_key);

        let keys: Vec<&K> = cells.ground_keys.iter().collect();
        let grounds: Vec<TileArt> = keys
            .into_par_iter()
            .with_min_len(BATCH)
            .map(&draw_ground)
            .collect();
        let stacks: Vec<&Vec<StackedTile>> = cells.stacks.iter().collect();
        let tiles: Vec<Tile> = stacks
            .into_par_iter()
            .with_min_len(BATCH)
            .map(|stack| self.flatten(&grounds[stack[0].art_index as usize], &stack[1..]))
            .collect();

        let ids: Vec<Option<TileId>> = tiles.iter().map(|tile| self.scene.intern(tile)).collect();
        let slots = self.scene.ground.values_mut();
        for (slot, index) in slots.iter_mut().zip(&stack_indices) {
            *slot = ids[*index as usize];
        }
        let fixed_ground = |cell: Cell| GroundGuise {
            bare: draw_ground(&ground_key(cell, false)),
            covered: draw_ground(&ground_key(cell, true)),
            decals: Vec::new(),
        };
        self.story_cells
            .draw_into(&mut self.scene, self.renderer, fixed_ground)?;
        Ok(self.scene)
    }

    /// A cell that the story changes is drawn separately, and needs its unconditional decals too.
    fn copy_decals_to_story_cells(&mut self) {
        if self.story_cells.is_empty() {
            return;
        }
        let width = self.size().x;
        for (order, Decal { cell_index, tile }) in self.decals.iter().enumerate() {
            let cell = Cell::new(*cell_index as i32 % width, *cell_index as i32 / width);
            if self.story_cells.has(cell) {
                let decal = CellDecal {
                    layer: tile.layer,
                    art: self.decal_art[tile.art_index as usize].clone(),
                    when: None,
                    object: None,
                };
                self.story_cells.add_decal(cell, order, decal);
            }
        }
    }

    /// A cell's ground with its decals drawn on.
    fn flatten(&self, ground: &TileArt, decals: &[StackedTile]) -> Tile {
        let decals: Vec<(Layer, &TileArt)> = decals
            .iter()
            .map(|tile| (tile.layer, &self.decal_art[tile.art_index as usize]))
            .collect();
        let art = flatten(&self.renderer.tiles, ground, &decals);
        self.renderer.tile(&art).clone()
    }
}
