//! Finding a map's changes of ground, by comparing each stage with the unchanged ground.
//!
//! The *unchanged* ground has no area with a `when`. A *class* is the cells that depend on the same
//! such areas, and one of its *cases* says which of their conditions are true.

use std::sync::Arc;

use indexmap::IndexMap;
use runtime::{Cell, Condition, Grid, Height, Side};
use rustc_hash::FxHashMap;
use source::{Code, Diagnostics, Reported};
use world::{GroundChange, Map};

use super::cases::{conditions_by_case, merge_cases};
use super::packing::{PackedStage, StagePacking};
use crate::layout::areas::Areas;
use crate::placed::ground::Ground;
use crate::placed::stages::StageGround;

/// The letter and height that a cell has in one case.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Outcome {
    letter: u8,
    height: Height,
    /// The index of the topmost area with a `when` that causes them. Messages point at it.
    area: u32,
}

/// Gathers the outcomes stage by stage, and then joins those that are alike.
pub(in crate::layout) struct ChangeRecorder<'a> {
    areas: &'a Areas,
    /// `map` and `ground` are the unchanged map.
    map: &'a Map,
    ground: &'a Ground,
    /// The index of the first area that has a `when`.
    first_conditional: u32,
    /// By class and case, the outcome of each of the class's cells.
    outcomes: FxHashMap<(usize, usize), Vec<Outcome>>,
}

impl<'a> ChangeRecorder<'a> {
    pub(in crate::layout) fn new(areas: &'a Areas, map: &'a Map, ground: &'a Ground) -> Self {
        let mut list = areas.list.iter();
        let first_conditional = list.position(|area| area.placed.condition.is_some());
        Self {
            areas,
            map,
            ground,
            first_conditional: first_conditional.unwrap_or(0) as u32,
            outcomes: FxHashMap::default(),
        }
    }

    /// Records the outcomes of the cases that a stage shows. It fails if one of them changes a deck.
    pub(in crate::layout) fn record(
        &mut self,
        packing: &StagePacking,
        stage: &PackedStage,
        painted: &StageGround,
        diagnostics: &mut Diagnostics,
    ) -> Result<(), Reported> {
        let top_areas = self.top_areas(&stage.true_conditions());
        let mut changed_decks: IndexMap<u32, Vec<Cell>> = IndexMap::new();
        for (&class, &case) in &stage.cases {
            let mut outcomes = Vec::new();
            for &cell in &packing.classes[class].cells {
                let mut outcome = Outcome {
                    letter: painted.letters[cell],
                    height: painted
                        .heights
                        .as_ref()
                        .map_or(Height(0), |heights| heights[cell]),
                    area: self.responsible_area(cell, &top_areas),
                };
                if self.changes_a_deck(cell, outcome, &painted.ground) {
                    changed_decks.entry(outcome.area).or_default().push(cell);
                    outcome = self.unchanged_outcome(cell);
                }
                outcomes.push(outcome);
            }
            self.outcomes.insert((class, case), outcomes);
        }

        let mut result = Ok(());
        for (area, cells) in changed_decks {
            let span = self.areas.list[area as usize].shape_span;
            let message = "an area with a `when` cannot make, take away or change a deck";
            result = Err(diagnostics
                .error(Code::BadHeight, span, message)
                .note(format!(
                    "at {} a bridge is walked both on and under",
                    cells[0]
                ))
                .help("to close the deck, block its ends; a bridge over water may come and go")
                .on(&self.map.name, cells)
                .reported());
        }
        result
    }

    /// For each cell, the index of the topmost area with a `when` that lies on it in a stage.
    fn top_areas(&self, true_conditions: &[usize]) -> Grid<Option<u32>> {
        let mut top = Grid::new(self.map.size(), None);
        for (index, area) in (0..).zip(&self.areas.list) {
            if area.placed.condition.is_some() && area.placed.is_present(true_conditions) {
                for &rect in &area.placed.rects {
                    top.fill(rect, Some(index));
                }
            }
        }
        top
    }

    /// The index of the area that a change of `cell` is blamed on: the area on the cell, or else an
    /// area to the north whose cliff face may hang over the cell.
    fn responsible_area(&self, cell: Cell, top_areas: &Grid<Option<u32>>) -> u32 {
        for rows in 0..=self.ground.elevation.cliff_rows {
            if let Some(Some(area)) = top_areas.get(cell.by(0, -rows)) {
                return area;
            }
        }
        // A rail blocks the cell beside its bridge. If no area is there either, a far one has reshaped
        // the bridge, or the cell does not change.
        let mut beside = Side::ALL.into_iter().map(|side| cell.toward(side));
        beside
            .find_map(|near| top_areas.get(near)?)
            .unwrap_or(self.first_conditional)
    }

    fn unchanged_outcome(&self, cell: Cell) -> Outcome {
        Outcome {
            letter: self.map.terrain[cell],
            height: self.map.collision.height(cell),
            area: 0,
        }
    }

    fn changes_a_deck(&self, cell: Cell, outcome: Outcome, ground: &Ground) -> bool {
        let unchanged = self.unchanged_outcome(cell);
        if unchanged.height != Height::DECK && outcome.height != Height::DECK {
            return false;
        }
        let before = &self.ground.elevation;
        let after = &ground.elevation;
        !outcome.has_same_ground(unchanged)
            || ground.terrain[cell] != self.ground.terrain[cell]
            || after.level(cell) != before.level(cell)
            || after.bridge_level(cell) != before.bridge_level(cell)
    }

    /// Makes one change for each condition and outcome. Every stage must have been recorded.
    pub(in crate::layout) fn finish(self, packing: &mut StagePacking) -> Vec<GroundChange> {
        let mut changes: IndexMap<(Arc<Condition>, Outcome), Vec<Cell>> = IndexMap::new();
        for (index, class) in packing.classes.iter().enumerate() {
            let by_case: Vec<_> = (0..class.cases.answers.len())
                .map(|case| self.outcomes.get(&(index, case)))
                .collect();
            for (outcomes, cells) in self.cells_by_outcomes(&class.cells, &by_case) {
                let tree = merge_cases(&class.cases.tree, &first_with_same_ground(&outcomes));
                let conditions = conditions_by_case(&tree, &mut packing.conditions);
                for (case, outcome) in outcomes.into_iter().enumerate() {
                    if let Some(outcome) = outcome
                        && let Some(when) = conditions.get(&case)
                    {
                        changes
                            .entry((when.clone(), outcome))
                            .or_default()
                            .extend(&cells);
                    }
                }
            }
        }

        let mut list = Vec::new();
        for ((when, outcome), mut cells) in changes {
            cells.sort_unstable_by_key(|cell| (cell.y, cell.x));
            // If one of several areas is present in every state, they may make a change that always holds.
            let always_holds = when.conjuncts().is_empty();
            list.push(GroundChange {
                when: if always_holds { None } else { Some(when) },
                letter: outcome.letter,
                height: outcome.height,
                cells,
                entry: self.areas.list[outcome.area as usize].entry,
            });
        }
        list
    }

    /// Groups the cells of a class by their outcome in each case, which is `None` where the cell is
    /// unchanged. Cells that never change are left out.
    fn cells_by_outcomes(
        &self,
        cells: &[Cell],
        by_case: &[Option<&Vec<Outcome>>],
    ) -> IndexMap<Vec<Option<Outcome>>, Vec<Cell>> {
        let mut groups: IndexMap<_, Vec<Cell>> = IndexMap::new();
        for (index, &cell) in cells.iter().enumerate() {
            let unchanged = self.unchanged_outcome(cell);
            let mut outcomes = Vec::with_capacity(by_case.len());
            for recorded in by_case {
                let outcome = recorded.map(|of_cells| of_cells[index]);
                outcomes.push(outcome.filter(|outcome| !outcome.has_same_ground(unchanged)));
            }
            if outcomes.iter().any(Option::is_some) {
                groups.entry(outcomes).or_default().push(cell);
            }
        }
        groups
    }
}

impl Outcome {
    fn has_same_ground(self, other: Self) -> bool {
        self.letter == other.letter && self.height == other.height
    }
}

/// For each case, the index of the first case with the same letter and height.
fn first_with_same_ground(outcomes: &[Option<Outcome>]) -> Vec<usize> {
    let mut firsts = FxHashMap::default();
    let mut same_as = Vec::new();
    for (case, outcome) in outcomes.iter().enumerate() {
        let ground = outcome.map(|outcome| (outcome.letter, outcome.height));
        same_as.push(*firsts.entry(ground).or_insert(case));
    }
    same_as
}
