//! Collecting the cells that the story changes, and gathering their tiles into a scene's patches.

use std::collections::BTreeMap;

use atlas::{Scene, ScenePatch};
use rayon::prelude::*;
use runtime::{Cell, When};
use rustc_hash::FxHashMap;
use world::TooManyCases;

use super::cell::{CellDecal, GroundLook, GroundLooks};
use super::cell_patches::{DrawnCell, draw_cell};
use crate::render::renderer::Renderer;

#[derive(Default)]
struct StoryCell {
    /// `None` if only its decals change.
    ground: Option<GroundLooks>,
    /// Each with a number that tells which was added first.
    decals: Vec<(usize, CellDecal)>,
}

/// The cells whose ground, or a decal on it, has a condition. They go by row, and then by column.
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

    /// Within a layer, a decal lies on those of a lower `order`, and on equals that were added earlier.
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
        let drawn: Vec<_> = self
            .0
            .into_par_iter()
            .map(|((y, x), mut story_cell)| {
                let cell = Cell::new(x, y);
                let ground = story_cell
                    .ground
                    .unwrap_or_else(|| GroundLooks::only(fixed_ground(cell)));
                let decals = &mut story_cell.decals;
                decals.sort_by_key(|(order, decal)| (decal.layer, *order));
                let decals: Vec<CellDecal> = decals.drain(..).map(|(_, decal)| decal).collect();
                Ok((cell, draw_cell(renderer, cell, &ground, &decals)?, decals))
            })
            .collect();

        let mut gatherer = Gatherer::new(scene);
        for result in drawn {
            let (cell, drawn, decals) = result?;
            gatherer.add(scene, cell, drawn, &decals);
        }
        Ok(())
    }
}

/// Puts tiles of one condition and one object into one patch, as far as their order allows.
struct Gatherer {
    /// The index in the scene of each conditional object, by its index in the map and its condition.
    objects: FxHashMap<(usize, When), usize>,
    /// The indices of the patches of each condition and object, in rising order.
    patches: FxHashMap<(When, Option<usize>), Vec<usize>>,
}

impl Gatherer {
    fn new(scene: &Scene) -> Self {
        let mut objects = FxHashMap::default();
        for (index, object) in scene.objects.iter().enumerate() {
            if object.when.is_some() {
                objects.insert((object.object, object.when.clone()), index);
            }
        }
        Self {
            objects,
            patches: FxHashMap::default(),
        }
    }

    fn add(&mut self, scene: &mut Scene, cell: Cell, drawn: DrawnCell, decals: &[CellDecal]) {
        scene.ground[cell] = drawn.ground.and_then(|tile| scene.intern(&tile));
        let mut lowest_free = 0;
        for patch in drawn.patches {
            let Some(tile) = scene.intern(&patch.tile) else {
                continue;
            };
            let object = patch.decal.and_then(|index| {
                let decal = &decals[index];
                self.objects
                    .get(&(decal.object?, decal.when.clone()))
                    .copied()
            });
            let alike = self
                .patches
                .entry((patch.when.clone(), object))
                .or_default();
            let position = alike.partition_point(|index| *index < lowest_free);
            if position == alike.len() {
                alike.push(scene.patches.len());
                scene.patches.push(ScenePatch {
                    when: patch.when,
                    object,
                    cells: Vec::new(),
                });
            }
            scene.patches[alike[position]].cells.push((cell, tile));
            lowest_free = alike[position] + 1;
        }
    }
}
