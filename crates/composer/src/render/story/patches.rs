//! Collecting the cells that the story changes, and gathering their tiles into a scene's patches.
//!
//! A *patch* is some tiles that are drawn over the ground while one condition holds. A *decal* is a
//! shadow or a flat picture.

use std::collections::BTreeMap;
use std::sync::Arc;

use atlas::Scene;
use rayon::prelude::*;
use runtime::{Cell, Condition};
use rustc_hash::FxHashMap;
use world::TooManyCases;

use super::cell::{CellDecal, GroundGuise, GroundGuises};
use super::cell_patches::{DrawnCell, draw_cell};
use super::gathering::PatchGatherer;
use crate::render::renderer::Renderer;

/// A cell whose ground, or a decal on it, has a condition.
#[derive(Default)]
struct StoryCell {
    /// `None` if only its decals change.
    ground: Option<GroundGuises>,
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

    pub(crate) fn set_ground(&mut self, cell: Cell, ground: GroundGuises) {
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
        fixed_ground: impl Fn(Cell) -> GroundGuise + Sync,
    ) -> Result<(), TooManyCases> {
        if self.is_empty() {
            return Ok(());
        }
        let draw = |((y, x), mut story_cell): ((i32, i32), StoryCell)| {
            let cell = Cell::new(x, y);
            let ground = match story_cell.ground {
                Some(ground) => ground,
                None => GroundGuises::only(fixed_ground(cell)),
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

        let objects = ObjectIndices::new(scene);
        let mut gatherer = PatchGatherer::default();
        for result in results {
            let FinishedCell {
                cell,
                tiles,
                decals,
            } = result?;
            scene.ground[cell] = tiles.ground.and_then(|tile| scene.intern(&tile));
            let patches = tiles.patches.into_iter().filter_map(|patch| {
                let object = patch.decal.and_then(|index| objects.of(&decals[index]));
                Some(((patch.when, object), scene.intern(&patch.tile)?))
            });
            gatherer.add_cell(cell, patches);
        }
        scene.patches = gatherer.finish();
        Ok(())
    }
}

/// The tiles of a cell, with the decals that they refer to by index.
struct FinishedCell {
    cell: Cell,
    tiles: DrawnCell,
    decals: Vec<CellDecal>,
}

/// The index in the scene of each object, by its index in the map and its condition.
struct ObjectIndices(FxHashMap<(usize, Arc<Condition>), usize>);

impl ObjectIndices {
    fn new(scene: &Scene) -> Self {
        let always = Arc::new(Condition::ALWAYS);
        let mut objects = FxHashMap::default();
        for (index, object) in scene.objects.iter().enumerate() {
            let when = object.when.clone().unwrap_or_else(|| always.clone());
            objects.insert((object.object, when), index);
        }
        Self(objects)
    }

    /// That of the object that a decal belongs to.
    fn of(&self, decal: &CellDecal) -> Option<usize> {
        let key = (decal.object?, decal.when.clone()?);
        self.0.get(&key).copied()
    }
}
