//! Finding the cells of a scene that look alike, because they have the same stack of layers.

use indexmap::IndexSet;
use runtime::{Cell, Grid, Size};
use rustc_hash::FxBuildHasher;

use super::lamplight::LightMapId;
use crate::tile_set::TileId;

/// One step in drawing a cell.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Layer {
    Tile(TileId),
    /// A tile that keeps its day colours at night.
    Glow(TileId),
    /// Lamplight that falls on the layers below.
    Light(LightMapId),
}

/// A layer on one cell of a row.
#[derive(Clone, Copy)]
struct Overlay {
    x: i32,
    layer: Layer,
}

/// The layers that lie over the ground. They are listed by row, since most cells have none.
pub(super) struct Overlays(Vec<Vec<Overlay>>);

impl Overlays {
    pub(super) fn new(size: Size) -> Self {
        Self(vec![Vec::new(); size.y as usize])
    }

    /// Puts a layer on top of those that a cell has.
    pub(super) fn add(&mut self, cell: Cell, layer: Layer) {
        self.0[cell.y as usize].push(Overlay { x: cell.x, layer });
    }
}

/// Each distinct stack of layers, and which of them each cell has.
pub(super) struct Stacks {
    /// Each from the bottom up.
    pub distinct: IndexSet<Vec<Layer>, FxBuildHasher>,
    /// Indices into `distinct`.
    pub by_cell: Grid<u32>,
}

impl Stacks {
    /// `tile_count` is how many tiles the scene has.
    pub(super) fn new(
        ground: &Grid<Option<TileId>>,
        overlays: Overlays,
        tile_count: usize,
    ) -> Self {
        let mut interner = Interner {
            distinct: IndexSet::default(),
            bare: vec![None; tile_count + 1],
            scratch: Vec::new(),
        };
        let mut by_cell = Grid::new(ground.size(), 0);
        for (y, mut row) in (0..).zip(overlays.0) {
            // The sort is stable, so each cell's layers stay in order.
            row.sort_by_key(|overlay| overlay.x);
            let mut covered_cells = row.chunk_by(|a, b| a.x == b.x).peekable();
            for ((x, stack), tile) in (0..).zip(by_cell.row_mut(y)).zip(ground.row(y)) {
                *stack = match covered_cells.next_if(|overlays| overlays[0].x == x) {
                    Some(overlays) => interner.intern(*tile, overlays),
                    None => interner.intern_bare(*tile),
                };
            }
        }
        Self {
            distinct: interner.distinct,
            by_cell,
        }
    }
}

/// Numbers stacks in order of first use.
struct Interner {
    distinct: IndexSet<Vec<Layer>, FxBuildHasher>,
    /// By tile index, the number of the stack that holds only that ground tile. The last element is for the
    /// empty stack. Most cells are bare ground, and this table finds their stacks without hashing.
    bare: Vec<Option<u32>>,
    /// Reused, so that only a new stack allocates.
    scratch: Vec<Layer>,
}

impl Interner {
    fn intern(&mut self, ground: Option<TileId>, overlays: &[Overlay]) -> u32 {
        self.scratch.clear();
        if let Some(tile) = ground {
            self.scratch.push(Layer::Tile(tile));
        }
        self.scratch
            .extend(overlays.iter().map(|overlay| overlay.layer));
        let index = match self.distinct.get_index_of(&self.scratch) {
            Some(index) => index,
            None => self.distinct.insert_full(self.scratch.clone()).0,
        };
        index as u32
    }

    fn intern_bare(&mut self, ground: Option<TileId>) -> u32 {
        let index = ground.map_or(self.bare.len() - 1, TileId::index);
        if let Some(stack) = self.bare[index] {
            return stack;
        }
        let stack = self.intern(ground, &[]);
        self.bare[index] = Some(stack);
        stack
    }
}
