//! Collecting the cells that the story changes, and gathering their tiles into a scene's patches.
//!
//! A *patch* is some tiles that are drawn over the ground while one condition holds. A *decal* is a
//! shadow or a flat picture.

use std::collections::BTreeMap;
use std::sync::Arc;

use atlas::{Scene, ScenePatch};
use rayon::prelude::*;
use runtime::{Cell, Condition, When};
use rustc_hash::FxHashMap;
use world::TooManyCases;

use super::cell::{CellDecal, GroundLook, GroundLooks};
use super::cell_patches::{DrawnCell, draw_cell};
use crate::render::renderer::Renderer;

/// A cell whose ground, or a decal on it, has a condition.
#[derive(Default)]
struct StoryCell {
    /// `None` if only its decals change.
    ground: Option<GroundLooks>,
    /// Each decal with its `order`: a number that is lower for the decals that are drawn first.
    decals: Vec<(usize, CellDecal)>,
}

/// The cells of a map that the story changes. The key is `(y, x)`, so that they are in reading order.
#[derive(Default)]
pub(crate) struct StoryCells(BTreeMap<(i32, i32), StoryCell>);

impl StoryCells {
    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn has(&self, cell: Cell) -> bool {
        self.0.contains_key(&(cell.y, cell.x))
    }

    pub(crate) fn set_ground(&mut self, cell: Cell, ground: GroundLooks) {
        self.0.entry((cell.y, cell.x)).or_default().ground = Some(ground);
    }

    /// Within a layer, a decal is drawn over those with a lower `order`, and over those with the same
    /// `order` that were added earlier.
    pub(crate) fn add_decal(&mut self, cell: Cell, order: usize, decal: CellDecal) {
        let story_cell = self.0.entry((cell.y, cell.x)).or_default();
        story_cell.decals.push((order, decal));
    }

    /// Replaces the ground of these cells in a scene that has its objects, and adds the patches.
    /// `fixed_ground` is asked about the cells whose ground does not change.
    pub(crate) fn draw_into(
        self,
        scene: &mut Scene,
        renderer: &Renderer,
        fixed_ground: impl Fn(Cell) -> GroundLook + Sync,
    ) -> Result<(), TooManyCases> {
        if self.is_empty() {
            return Ok(());
        }
        let draw = |((y, x), mut story_cell): ((i32, i32), StoryCell)| {
            let cell = Cell::new(x, y);
            let ground = match story_cell.ground {
                Some(ground) => ground,
                None => GroundLooks::only(fixed_ground(cell)),
            };
            story_cell
                .decals
                .sort_by_key(|(order, decal)| (decal.layer, *order));
            let decals: Vec<CellDecal> = story_cell
                .decals
                .into_iter()
                .map(|(_, decal)| decal)
                .collect();
            let tiles = draw_cell(renderer, cell, &ground, &decals)?;
            Ok(FinishedCell {
                cell,
                tiles,
                decals,
            })
        };
        let results: Vec<Result<FinishedCell, TooManyCases>> =
            self.0.into_par_iter().map(draw).collect();

        let mut collector = PatchCollector::new(scene);
        for result in results {
            collector.add(scene, result?);
        }
        Ok(())
    }
}

/// The tiles of a cell, with the decals that they refer to by index.
struct FinishedCell {
    cell: Cell,
    tiles: DrawnCell,
    decals: Vec<CellDecal>,
}

/// Puts tiles with the same condition and object into one patch, unless that would change the order
/// in which the tiles of a cell are drawn.
struct PatchCollector {
    /// The index in the scene of each object, by its index in the map and its condition.
    objects: FxHashMap<(usize, Arc<Condition>), usize>,
    /// The indices of the patches of each condition and object, in rising order.
    patches: FxHashMap<(When, Option<usize>), Vec<usize>>,
}

impl PatchCollector {
    fn new(scene: &Scene) -> Self {
        let always = Arc::new(Condition::ALWAYS);
        let mut objects = FxHashMap::default();
        for (index, object) in scene.objects.iter().enumerate() {
            let when = object.when.clone().unwrap_or_else(|| always.clone());
            objects.insert((object.object, when), index);
        }
        Self {
            objects,
            patches: FxHashMap::default(),
        }
    }

    fn add(&mut self, scene: &mut Scene, finished: FinishedCell) {
        let FinishedCell {
            cell,
            tiles,
            decals,
        } = finished;
        scene.ground[cell] = tiles.ground.and_then(|tile| scene.intern(&tile));
        // Each tile must go into a later patch than the tile under it.
        let mut first_allowed = 0;
        for patch in tiles.patches {
            let Some(tile) = scene.intern(&patch.tile) else {
                continue;
            };
            let object = patch.decal.and_then(|index| self.object_of(&decals[index]));
            let candidates = self
                .patches
                .entry((patch.when.clone(), object))
                .or_default();
            let position = candidates.partition_point(|index| *index < first_allowed);
            if position == candidates.len() {
                candidates.push(scene.patches.len());
                scene.patches.push(ScenePatch {
                    when: patch.when,
                    object,
                    cells: Vec::new(),
                });
            }
            let index = candidates[position];
            scene.patches[index].cells.push((cell, tile));
            first_allowed = index + 1;
        }
    }

    /// The index in the scene of the object that a decal belongs to.
    fn object_of(&self, decal: &CellDecal) -> Option<usize> {
        let key = (decal.object?, decal.when.clone()?);
        self.objects.get(&key).copied()
    }
}
