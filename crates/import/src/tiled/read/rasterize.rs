//! Turns areas into the cells of a map: its terrain, and where its warps are.

use std::sync::{Arc, LazyLock};

use runtime::{Cell, Grid, Legend, Rect, Side};
use source::{Span, Spanned};

use super::area::Area;
use super::limits::CellBudget;
use super::markers::WarpCells;
use crate::tiled::geometry::Vector;
use crate::tiled::parse::{Element, ParseResult};

const OPEN: u8 = b'.';
pub(super) const SOLID: u8 = b'#';

/// The legend that all Tiled maps share.
pub(super) static LEGEND: LazyLock<Arc<Legend>> = LazyLock::new(|| {
    let mut legend = Legend::with_fixed_letters();
    legend.define(OPEN, "ground", true);
    legend.define(SOLID, "something solid", false);
    Arc::new(legend)
});

/// A map's solid areas, as letters.
pub(super) struct Terrain {
    pub letters: Grid<u8>,
    /// For each solid shape that covers no cell, the cells nearest to it.
    pub thin_shapes: Vec<Spanned<Area>>,
}

/// Turns the areas of one map into cells.
pub(super) struct Rasterizer<'a> {
    /// The map's top element, at which errors point.
    pub map: &'a Element,
    /// The map's cells in the Tiled file's own coordinates, which in an infinite map need not start at 0.
    pub bounds: Rect,
    /// In pixels.
    pub cell_size: Vector,
    pub budget: CellBudget,
}

impl Rasterizer<'_> {
    pub(super) fn terrain(&mut self, solids: &[Spanned<Area>]) -> ParseResult<Terrain> {
        let origin = self.bounds.corner();
        let mut letters = Grid::new(self.bounds.size(), OPEN);
        let mut thin_shapes = Vec::new();
        for solid in solids {
            let mut covers_any = false;
            self.visit_cells(&solid.value, self.bounds, |cell| {
                letters[cell - origin] = SOLID;
                covers_any = true;
            })?;
            if !covers_any && let Area::Shape(shape) = &solid.value {
                let nearest = shape.nearest_cells(self.cell_size).clipped(self.bounds);
                thin_shapes.push(solid.with(Area::Cells(nearest.cells().collect())));
            }
        }
        Ok(Terrain {
            letters,
            thin_shapes,
        })
    }

    /// The span of the first of `areas` that has a cell which is open in `letters`.
    pub(super) fn first_on_open_cell(
        &mut self,
        areas: &[Spanned<Area>],
        letters: &Grid<u8>,
    ) -> ParseResult<Option<Span>> {
        let origin = self.bounds.corner();
        for area in areas {
            let mut is_open = false;
            self.visit_cells(&area.value, self.bounds, |cell| {
                is_open |= letters[cell - origin] == OPEN;
            })?;
            if is_open {
                return Ok(Some(area.span));
            }
        }
        Ok(None)
    }

    pub(super) fn warp_cells(&mut self, area: &Area) -> ParseResult<WarpCells> {
        // A warp that lies just off the map is taken by walking off that side.
        let reach = self.bounds.grown(1);
        let mut covered = Vec::new();
        self.visit_cells(area, reach, |cell| covered.push(cell))?;
        // A point, or a thin strip along the map's side, covers no cell's centre but is still a warp.
        if covered.is_empty()
            && let Area::Shape(shape) = area
        {
            covered.extend(shape.nearest_cells(self.cell_size).clipped(reach).cells());
        }

        let own = self.on_map(covered.iter().copied());
        let beside = if own.is_empty() {
            let neighbours = |cell: Cell| Side::ALL.map(|side| cell.toward(side));
            self.on_map(covered.into_iter().flat_map(neighbours))
        } else {
            Vec::new()
        };
        Ok(WarpCells { own, beside })
    }

    /// Those of `cells` that are on the map, counted from its top left cell.
    fn on_map(&self, cells: impl Iterator<Item = Cell>) -> Vec<Cell> {
        cells
            .filter(|cell| self.bounds.has(*cell))
            .map(|cell| cell - self.bounds.corner())
            .collect()
    }

    /// Calls `visit` with each cell of an area that is inside `clip`.
    fn visit_cells(
        &mut self,
        area: &Area,
        clip: Rect,
        mut visit: impl FnMut(Cell),
    ) -> ParseResult<()> {
        match area {
            Area::Masks(masks) => {
                for mask in masks {
                    for cell in mask.cells() {
                        if clip.has(cell) {
                            visit(cell);
                        }
                    }
                }
            }
            Area::Cells(cells) => {
                for &cell in cells {
                    if clip.has(cell) {
                        visit(cell);
                    }
                }
            }
            Area::Shape(shape) => {
                let rect = shape.bounding_cells(self.cell_size).clipped(clip);
                let cost = rect.area() * shape.cost_per_cell();
                self.budget.spend(cost, self.map)?;
                for cell in rect.cells() {
                    if shape.covers(cell, self.cell_size) {
                        visit(cell);
                    }
                }
            }
        }
        Ok(())
    }
}
