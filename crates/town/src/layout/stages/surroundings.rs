//! Which stacks the ground of each cell, and its picture, depend on.

use indexmap::IndexMap;
use kit::{Catalog, Overlay, Terrain};
use runtime::{Cell, Grid, Rect};
use rustc_hash::FxBuildHasher;
use source::limit;

use super::excess::Excess;
use super::stacks::{EMPTY_STACK, Stacks};
use crate::layout::areas::Areas;
use crate::placed::elevation::Elevation;

/// A border looks one cell away, to a cell that is deep or not by its own neighbours.
const MARGIN: i32 = 2;

/// The cells that depend on each set of stacks. The stacks are sorted, and the cells in reading order.
pub(super) type Classes = IndexMap<Vec<u32>, Vec<Cell>, FxBuildHasher>;

/// How far the ground of one cell bears on others.
#[derive(Clone, Copy)]
pub(super) struct Reach {
    bounds: Rect,
    /// How many rows south: a cliff's face hangs down, and has a foot.
    south: i32,
}

impl Reach {
    pub(super) fn new(bounds: Rect, elevation: &Elevation) -> Self {
        Self {
            bounds,
            south: MARGIN.max(elevation.cliff_rows + 1),
        }
    }

    /// The cells on which the ground of `rect` bears.
    pub(super) fn of(self, rect: Rect) -> Rect {
        let mut reach = rect.grown(MARGIN);
        reach.h += self.south - MARGIN;
        reach.clipped(self.bounds)
    }

    /// Adds the stacks of the cells whose ground bears on `cell`. Some may be added twice.
    fn add_stacks_near(self, cell: Cell, stacks: &Stacks, found: &mut Vec<u32>) {
        let window = Rect::between(cell.by(-MARGIN, -self.south), cell.by(MARGIN, MARGIN));
        let window = window.clipped(self.bounds);
        for y in window.y..window.bottom() {
            for &stack in &stacks.of_cell.row(y)[window.x as usize..window.right() as usize] {
                if stack != EMPTY_STACK && found.last() != Some(&stack) {
                    found.push(stack);
                }
            }
        }
    }
}

/// Classes every cell on which an area with a `when` bears. `letters` are those without such areas.
pub(super) fn classify(
    areas: &Areas,
    stacks: &Stacks,
    letters: &Grid<u8>,
    reach: Reach,
    catalog: &Catalog,
) -> Result<Classes, Excess> {
    let mut is_near = Grid::new(letters.size(), false);
    for area in areas
        .list
        .iter()
        .filter(|area| area.placed.switch.is_some())
    {
        for &rect in &area.placed.rects {
            is_near.fill(reach.of(rect), true);
        }
    }
    let structures = Structures::new(areas, stacks, letters, reach, catalog);
    for &cell in structures.near.keys() {
        is_near[cell] = true;
    }

    let mut classes = Classes::default();
    let mut found = Vec::new();
    for cell in is_near.find(|is_near| is_near) {
        found.clear();
        reach.add_stacks_near(cell, stacks, &mut found);
        for &index in structures.near.get(&cell).into_iter().flatten() {
            found.extend(&structures.stacks[index]);
        }
        found.sort_unstable();
        found.dedup();
        match classes.get_mut(&found) {
            Some(cells) => cells.push(cell),
            None => {
                classes.insert(found.clone(), vec![cell]);
            }
        }
        if classes.len() > limit::GROUND_CASES {
            return Err(Excess::Cases(cell));
        }
    }
    Ok(classes)
}

/// Flights of stairs and bridges. Each is drawn as a whole, by what lies all round it, so that what
/// bears on one of its cells bears on all.
struct Structures {
    /// The stacks that bear on each, for those that have any.
    stacks: Vec<Vec<u32>>,
    /// For each cell on which any of those bears, their indices.
    near: IndexMap<Cell, Vec<usize>, FxBuildHasher>,
}

impl Structures {
    fn new(
        areas: &Areas,
        stacks: &Stacks,
        letters: &Grid<u8>,
        reach: Reach,
        catalog: &Catalog,
    ) -> Self {
        let mut structures = Self {
            stacks: Vec::new(),
            near: IndexMap::default(),
        };
        for cells in
            cells_in_structures(areas, letters, catalog).patches(|is_in_structure| is_in_structure)
        {
            let mut found = Vec::new();
            for &cell in &cells {
                reach.add_stacks_near(cell, stacks, &mut found);
            }
            if found.is_empty() {
                continue;
            }
            found.sort_unstable();
            found.dedup();
            let index = structures.stacks.len();
            structures.stacks.push(found);
            for cell in cells
                .into_iter()
                .flat_map(|cell| reach.of(Rect::of(cell)).cells())
            {
                let near = structures.near.entry(cell).or_default();
                if near.last() != Some(&index) {
                    near.push(index);
                }
            }
        }
        structures
    }
}

/// Whether each cell is part of a structure in any stage.
fn cells_in_structures(areas: &Areas, letters: &Grid<u8>, catalog: &Catalog) -> Grid<bool> {
    let mut is_structure_letter = [false; 256];
    for terrain in catalog
        .terrain
        .values()
        .filter(|terrain| is_structure(terrain))
    {
        is_structure_letter[usize::from(terrain.letter)] = true;
    }
    let mut cells = letters.map(|letter| is_structure_letter[usize::from(*letter)]);
    for area in &areas.list {
        if area.placed.switch.is_some()
            && area
                .placed
                .terrain
                .is_some_and(|id| is_structure(&catalog.terrain[id]))
        {
            for &rect in &area.placed.rects {
                cells.fill(rect, true);
            }
        }
    }
    cells
}

/// Stairs cut down to their lowest level, and a fitting that can turn goes by the ends.
fn is_structure(terrain: &Terrain) -> bool {
    terrain.overlay == Some(Overlay::Stairs)
        || (terrain.overlay.is_some() && terrain.fitting_across.is_some())
}
