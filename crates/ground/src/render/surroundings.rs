//! All that the picture of one cell's ground depends on, in one stage.

use std::sync::Arc;

use composer::{GroundGuise, Layer, Pieces, Renderer, TileArt};
use kit::{Quarter, TerrainId};
use runtime::{Cell, Grid};
use rustc_hash::{FxHashMap, FxHashSet};

use super::canvas::Canvas;
use super::decals::render_decals;
use super::terrain::{terrain_beneath, visible_terrain};
use crate::placed::input::GroundRenderInput;

/// The ground of one cell, as far as it affects the picture of those round it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct CellGround {
    /// The terrain that is drawn, which may be a stand-in such as deep water.
    pub visible: TerrainId,
    /// The terrain that was laid out.
    pub actual: TerrainId,
    pub letter: u8,
    level: u8,
}

/// The ground of a cell and of its neighbours, and the cell's own decals.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Surroundings {
    /// One for each of [`Canvas::cells_round`].
    pub grounds: [CellGround; 9],
    /// The terrain that shows through the cell's own.
    beneath: Option<TerrainId>,
    decals: Vec<(Layer, TileArt)>,
}

impl Surroundings {
    pub(super) fn guise(&self, cell: Cell, canvas: Canvas) -> GroundGuise {
        let renderer = canvas.renderer;
        let terrains = self.grounds.map(|ground| ground.visible);
        let levels = self.grounds.map(|ground| ground.level);
        let key = canvas.key(cell, terrains, levels, self.beneath);
        GroundGuise {
            bare: renderer.ground(&key),
            covered: renderer.ground(&key.with_first_variant()),
            decals: self.decals.clone(),
        }
    }

    /// The ground of the four cells round a quarter's outer corner.
    pub(super) fn corner(&self, quarter: Quarter) -> [CellGround; 4] {
        let top_left = quarter.position();
        let first = (top_left.x + 3 * top_left.y) as usize;
        [first, first + 1, first + 3, first + 4].map(|index| self.grounds[index])
    }
}

/// Reads the surroundings of cells off the ground of one stage.
pub(super) struct SurroundingsReader<'a> {
    input: &'a GroundRenderInput,
    canvas: Canvas<'a>,
    visible: Grid<TerrainId>,
    beneath: Option<Grid<Option<TerrainId>>>,
    decals: FxHashMap<Cell, Vec<(Layer, TileArt)>>,
    /// Cells with equal surroundings share one copy, which saves memory.
    distinct: FxHashSet<Arc<Surroundings>>,
}

impl<'a> SurroundingsReader<'a> {
    pub(super) fn new(
        input: &'a GroundRenderInput,
        pieces: &Pieces,
        renderer: &'a Renderer,
    ) -> Self {
        let visible = visible_terrain(input, pieces, &renderer.kit);
        let mut decals: FxHashMap<Cell, Vec<_>> = FxHashMap::default();
        render_decals(input, renderer, |cell, layer, art| {
            decals.entry(cell).or_default().push((layer, art.clone()));
        });
        Self {
            input,
            canvas: Canvas::new(input, renderer),
            beneath: terrain_beneath(&visible, input.ground.base, &renderer.kit),
            visible,
            decals,
            distinct: FxHashSet::default(),
        }
    }

    pub(super) fn read(&mut self, cell: Cell) -> Arc<Surroundings> {
        let ground = &self.input.ground;
        let surroundings = Surroundings {
            grounds: self.canvas.cells_round(cell).map(|near| CellGround {
                visible: self.visible[near],
                actual: ground.terrain[near],
                letter: self.input.letters[near],
                level: ground.elevation.level(near),
            }),
            beneath: self.beneath.as_ref().and_then(|beneath| beneath[cell]),
            decals: self.decals.get(&cell).cloned().unwrap_or_default(),
        };
        if let Some(known) = self.distinct.get(&surroundings) {
            return known.clone();
        }
        let shared = Arc::new(surroundings);
        self.distinct.insert(shared.clone());
        shared
    }
}
