//! Sorting cells into *classes*, by the areas that their ground and picture depend on.
//!
//! A cell's *stack* is the areas with a `when` that lie on it. A cell also depends on the stacks
//! near it, through borders, cliffs, stairs and bridges. The cells of a class depend on the same
//! stacks, so the story changes them together.

use indexmap::IndexMap;
use kit::{Catalog, Overlay, Terrain};
use runtime::{Cell, Grid, Rect};
use rustc_hash::FxBuildHasher;
use source::limit;

use super::limits::{Limit, LimitExceeded};
use super::stacks::{EMPTY_STACK, Stacks};
use crate::layout::areas::Areas;
use crate::placed::elevation::Elevation;

/// How many cells away a terrain can change a picture. A cell's border depends on the next cell, and
/// whether that next cell is drawn as its `deep` terrain, as in the middle of a lake, depends on the
/// cell after it.
const MARGIN: i32 = 2;

/// The cells of each class in reading order, by the sorted indices of the stacks that they depend on.
pub(super) type Classes = IndexMap<Vec<u32>, Vec<Cell>, FxBuildHasher>;

/// How far the ground of one cell affects the ground and the picture of others.
#[derive(Clone, Copy)]
pub(super) struct Influence {
    bounds: Rect,
    /// How many rows the influence extends to the south, where a cliff's face and foot may reach past
    /// `MARGIN`.
    south: i32,
}

impl Influence {
    pub(super) fn new(bounds: Rect, elevation: &Elevation) -> Self {
        Self {
            bounds,
            south: MARGIN.max(elevation.cliff_rows + 1),
        }
    }

    /// The cells that the ground of `rect` affects.
    pub(super) fn affected_by(self, rect: Rect) -> Rect {
        let mut affected = rect.grown(MARGIN);
        affected.h += self.south - MARGIN;
        affected.clipped(self.bounds)
    }

    /// Adds the stacks of the cells whose ground affects `cell`. Some may be added twice.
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

/// Finds the class of every cell that an area with a `when` affects. `letters` are those of the map
/// without such areas.
pub(super) fn classify(
    areas: &Areas,
    stacks: &Stacks,
    letters: &Grid<u8>,
    influence: Influence,
    catalog: &Catalog,
) -> Result<Classes, LimitExceeded> {
    let mut is_near = Grid::new(letters.size(), false);
    for area in areas.conditional() {
        for &rect in &area.placed.rects {
            is_near.fill(influence.affected_by(rect), true);
        }
    }
    let structures = Structures::new(areas, stacks, letters, influence, catalog);
    for &cell in structures.near.keys() {
        is_near[cell] = true;
    }

    let mut classes = Classes::default();
    let mut found = Vec::new();
    for cell in is_near.find(|is_near| is_near) {
        found.clear();
        influence.add_stacks_near(cell, stacks, &mut found);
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
            return Err(Limit::GroundCases.exceeded_at(cell));
        }
    }
    Ok(classes)
}

/// The map's *structures*: flights of stairs, and bridges. The picture of each depends on what lies
/// all round it, so whatever affects one of its cells affects them all.
struct Structures {
    /// The stacks that affect each structure. A structure that none affects is left out.
    stacks: Vec<Vec<u32>>,
    /// For each cell, the structures that affect it, as indices into `stacks`.
    near: IndexMap<Cell, Vec<usize>, FxBuildHasher>,
}

impl Structures {
    fn new(
        areas: &Areas,
        stacks: &Stacks,
        letters: &Grid<u8>,
        influence: Influence,
        catalog: &Catalog,
    ) -> Self {
        let mut structures = Self {
            stacks: Vec::new(),
            near: IndexMap::default(),
        };
        let is_in_structure = cells_in_structures(areas, letters, catalog);
        for cells in is_in_structure.connected_parts(|is_in| is_in) {
            let mut found = Vec::new();
            for &cell in &cells {
                influence.add_stacks_near(cell, stacks, &mut found);
            }
            if found.is_empty() {
                continue;
            }
            found.sort_unstable();
            found.dedup();
            let index = structures.stacks.len();
            structures.stacks.push(found);
            for cell in cells {
                for affected in influence.affected_by(Rect::of(cell)).cells() {
                    let near = structures.near.entry(affected).or_default();
                    if near.last() != Some(&index) {
                        near.push(index);
                    }
                }
            }
        }
        structures
    }
}

/// Whether each cell is part of a structure in any stage.
fn cells_in_structures(areas: &Areas, letters: &Grid<u8>, catalog: &Catalog) -> Grid<bool> {
    let mut is_structure_letter = [false; 256];
    for terrain in catalog.terrain.values() {
        if is_structure(terrain) {
            is_structure_letter[usize::from(terrain.letter)] = true;
        }
    }
    let mut cells = letters.map(|letter| is_structure_letter[usize::from(*letter)]);
    for area in areas.conditional() {
        if let Some(id) = area.placed.terrain
            && is_structure(&catalog.terrain[id])
        {
            for &rect in &area.placed.rects {
                cells.fill(rect, true);
            }
        }
    }
    cells
}

/// Whether a run of this terrain is drawn as a whole. Stairs depend on the lowest level of their
/// flight, and a bridge that has a `structure`, or a picture for each direction, depends on what lies at its ends.
fn is_structure(terrain: &Terrain) -> bool {
    terrain.overlay == Some(Overlay::Stairs)
        || terrain.form.is_some()
        || (terrain.overlay.is_some() && terrain.fitting_across.is_some())
}
