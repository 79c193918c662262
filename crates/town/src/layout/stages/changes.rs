//! Reading a map's changes of ground off its stages.

use std::sync::Arc;

use indexmap::IndexMap;
use runtime::{Cell, Condition, Grid, Height};
use rustc_hash::FxHashMap;
use source::{Code, Diagnostics, Reported};
use world::{GroundChange, Map};

use super::plan::{PlannedStage, StagePlan};
use crate::layout::areas::Areas;
use crate::placed::ground::Ground;
use crate::placed::stages::StageGround;

/// What a cell is to a walker in one case.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Outcome {
    letter: u8,
    height: Height,
    /// The index of the last area with a `when` that has a part in it.
    area: u32,
}

/// Gathers the outcomes stage by stage, and then joins those that are alike.
pub(in crate::layout) struct ChangeRecorder<'a> {
    areas: &'a Areas,
    /// The town with no area that has a `when`.
    map: &'a Map,
    ground: &'a Ground,
    /// By class and case, the outcome of each of the class's cells.
    outcomes: FxHashMap<(usize, usize), Vec<Outcome>>,
}

impl<'a> ChangeRecorder<'a> {
    pub(in crate::layout) fn new(areas: &'a Areas, map: &'a Map, ground: &'a Ground) -> Self {
        Self {
            areas,
            map,
            ground,
            outcomes: FxHashMap::default(),
        }
    }

    /// Takes from a stage the cases that it stands for. It fails if one of them changes a deck.
    pub(in crate::layout) fn record(
        &mut self,
        plan: &StagePlan,
        stage: &PlannedStage,
        painted: &StageGround,
        diagnostics: &mut Diagnostics,
    ) -> Result<(), Reported> {
        let last_areas = self.last_areas(&stage.switches_on());
        let mut changed_decks: IndexMap<u32, Vec<Cell>> = IndexMap::new();
        for (&class, &case) in &stage.cases {
            let mut outcomes = Vec::new();
            for &cell in &plan.classes[class].cells {
                let mut outcome = Outcome {
                    letter: painted.letters[cell],
                    height: painted
                        .heights
                        .as_ref()
                        .map_or(Height(0), |heights| heights[cell]),
                    area: self.area_behind(cell, &last_areas),
                };
                if self.changes_a_deck(cell, outcome, &painted.ground) {
                    changed_decks.entry(outcome.area).or_default().push(cell);
                    outcome = self.bare_outcome(cell);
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

    /// For each cell, the last area with a `when` that lies on it in a stage.
    fn last_areas(&self, on: &[usize]) -> Grid<Option<u32>> {
        let mut last = Grid::new(self.map.size(), None);
        for (index, area) in (0..).zip(&self.areas.list) {
            if area.placed.switch.is_some() && area.placed.is_present(on) {
                for &rect in &area.placed.rects {
                    last.fill(rect, Some(index));
                }
            }
        }
        last
    }

    /// The area on a cell, or else the one from which a cliff's face may hang over it.
    fn area_behind(&self, cell: Cell, last_areas: &Grid<Option<u32>>) -> u32 {
        let mut rows = 0..=self.ground.elevation.cliff_rows;
        let area = rows.find_map(|rows| last_areas.get(cell.by(0, -rows))?);
        // A cell with neither does not change, so its area is never asked for.
        area.unwrap_or(0)
    }

    fn bare_outcome(&self, cell: Cell) -> Outcome {
        Outcome {
            letter: self.map.terrain[cell],
            height: self.map.collision.height(cell),
            area: 0,
        }
    }

    fn changes_a_deck(&self, cell: Cell, outcome: Outcome, ground: &Ground) -> bool {
        let bare = self.bare_outcome(cell);
        if bare.height != Height::DECK && outcome.height != Height::DECK {
            return false;
        }
        let layers = |ground: &Ground| {
            let elevation = &ground.elevation;
            (
                ground.terrain[cell],
                elevation.level(cell),
                elevation.bridge_level(cell),
            )
        };
        !outcome.is_like(bare) || layers(ground) != layers(self.ground)
    }

    /// Call it when every stage is recorded.
    pub(in crate::layout) fn finish(self, plan: &mut StagePlan) -> Vec<GroundChange> {
        let mut changes: IndexMap<(Arc<Condition>, Outcome), Vec<Cell>> = IndexMap::new();
        for (index, class) in plan.classes.iter().enumerate() {
            let cases = 0..class.cases.settings.len();
            let by_case: Vec<_> = cases
                .map(|case| self.outcomes.get(&(index, case)))
                .collect();
            for (outcomes, cells) in self.cells_by_outcomes(&class.cells, &by_case) {
                let same_as = first_alike(&outcomes);
                let conditions = plan
                    .switches
                    .conditions(&class.cases.decision.merged(&same_as));
                for (case, outcome) in outcomes.into_iter().enumerate() {
                    if let (Some(outcome), Some(when)) = (outcome, conditions.get(&case)) {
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
            list.push(GroundChange {
                // Areas that leave no gap between their `when`s may make a change that always holds.
                when: Some(when).filter(|when| !when.conjuncts().is_empty()),
                letter: outcome.letter,
                height: outcome.height,
                cells,
                entry: self.areas.list[outcome.area as usize].entry,
            });
        }
        list
    }

    /// The cells of a class that ever change, by their outcome in each case. That is `None` where it
    /// is no change.
    fn cells_by_outcomes(
        &self,
        cells: &[Cell],
        by_case: &[Option<&Vec<Outcome>>],
    ) -> IndexMap<Vec<Option<Outcome>>, Vec<Cell>> {
        let mut groups: IndexMap<_, Vec<Cell>> = IndexMap::new();
        for (index, &cell) in cells.iter().enumerate() {
            let bare = self.bare_outcome(cell);
            let change_in = |case: &Option<&Vec<Outcome>>| {
                case.map(|outcomes| outcomes[index])
                    .filter(|outcome| !outcome.is_like(bare))
            };
            let outcomes: Vec<Option<Outcome>> = by_case.iter().map(change_in).collect();
            if outcomes.iter().any(Option::is_some) {
                groups.entry(outcomes).or_default().push(cell);
            }
        }
        groups
    }
}

impl Outcome {
    fn is_like(self, other: Self) -> bool {
        self.letter == other.letter && self.height == other.height
    }
}

/// For each case, the first that is the same to a walker.
fn first_alike(outcomes: &[Option<Outcome>]) -> Vec<usize> {
    let mut firsts = FxHashMap::default();
    let mut same_as = Vec::new();
    for (case, outcome) in outcomes.iter().enumerate() {
        let footing = outcome.map(|outcome| (outcome.letter, outcome.height));
        same_as.push(*firsts.entry(footing).or_insert(case));
    }
    same_as
}
