//! Choosing a few stages that show every way in which the story can paint each cell.
//!
//! A *class* is the cells that depend on the same areas with a `when`. One of its *cases* says which
//! of those areas' conditions are true. A stage is painted for the whole map, so it can show one
//! case of every class at once, as long as those cases do not contradict each other.

use std::sync::Arc;

use indexmap::IndexMap;
use kit::Catalog;
use runtime::{Cell, Condition, Grid};
use rustc_hash::FxHashMap;
use source::{Code, Diagnostics, Reported, limit};
use world::Map;

use super::cases::{ClassCases, conditions_by_case, find_cases, with_conditions};
use super::classes::{Influence, classify};
use super::conditions::{Answer, AreaConditions};
use super::limits::{Limit, LimitExceeded};
use super::stacks::{StackedArea, Stacks, count_conditions};
use crate::layout::areas::{Area, Areas};
use crate::placed::elevation::Elevation;
use crate::placed::stages::StageClass;

/// The class index of a cell that no area with a `when` affects.
const NO_CLASS: u32 = u32::MAX;

/// Cells whose ground and picture depend on the same areas.
pub(super) struct Class {
    pub cells: Vec<Cell>,
    pub cases: ClassCases,
    /// The condition of each case.
    conditions: FxHashMap<usize, Arc<Condition>>,
    /// Whether the class has a case in which no area with a `when` is present. That case needs no stage.
    can_be_unchanged: bool,
}

/// One stage, and the cases that it shows.
#[derive(Default)]
pub(in crate::layout) struct PackedStage {
    /// Whether each condition holds, for those that matter to its cases.
    answers: FxHashMap<usize, bool>,
    /// For the index of a class, the index of the case that this stage shows.
    pub(super) cases: IndexMap<usize, usize>,
}

/// The stages to paint, and which case of which class each one shows.
pub(in crate::layout) struct StagePacking {
    pub stages: Vec<PackedStage>,
    pub(super) classes: Vec<Class>,
    pub(super) conditions: AreaConditions,
    /// Each cell's index into `classes`.
    class_of: Grid<u32>,
}

impl PackedStage {
    /// The sorted indices of the conditions that hold. A condition that matters to none of the stage's
    /// cases counts as false.
    pub(in crate::layout) fn true_conditions(&self) -> Vec<usize> {
        let mut indices: Vec<usize> = self
            .answers
            .iter()
            .filter(|(_, holds)| **holds)
            .map(|(condition, _)| *condition)
            .collect();
        indices.sort_unstable();
        indices
    }

    fn agrees_with(&self, answers: &[Answer]) -> bool {
        answers.iter().all(|answer| {
            self.answers
                .get(&answer.condition)
                .is_none_or(|holds| *holds == answer.holds)
        })
    }
}

impl StagePacking {
    /// `map` has the ground with no area that has a `when`. Fails if the areas exceed a limit.
    pub(in crate::layout) fn new(
        areas: &Areas,
        map: &Map,
        elevation: &Elevation,
        catalog: &Catalog,
        diagnostics: &mut Diagnostics,
    ) -> Result<Self, Reported> {
        let influence = Influence::new(map.bounds(), elevation);
        Self::within_limits(areas, map, influence, catalog)
            .map_err(|exceeded| report_limit(&exceeded, areas, map, influence, diagnostics))
    }

    fn within_limits(
        areas: &Areas,
        map: &Map,
        influence: Influence,
        catalog: &Catalog,
    ) -> Result<Self, LimitExceeded> {
        let stacks = Stacks::new(areas, map.size(), catalog)?;
        let mut packing = Self {
            stages: Vec::new(),
            classes: Vec::new(),
            conditions: AreaConditions::new(&areas.conditions),
            class_of: Grid::new(map.size(), NO_CLASS),
        };
        let mut cells_in_stage = map.bounds().area();
        for rect in areas.list.iter().flat_map(|area| &area.placed.rects) {
            cells_in_stage += rect.area();
        }
        let mut case_count = 0;
        let mut changing_cells = 0;
        for (indices, cells) in classify(areas, &stacks, &map.terrain, influence, catalog)? {
            let first = cells[0];
            let nearby: Vec<&[StackedArea]> = indices
                .iter()
                .map(|index| &stacks.list[*index as usize][..])
                .collect();
            if count_conditions(&nearby.concat()) > limit::NEARBY_CONDITIONS {
                return Err(Limit::NearbyConditions.exceeded_at(first));
            }
            let cases = find_cases(&nearby, &mut packing.conditions)
                .ok_or(Limit::GroundStages.exceeded_at(first))?;
            let cell_count = cells.len() as u64;
            let staged_cases = packing.add_class(cells, cases);
            case_count += staged_cases;
            changing_cells += cell_count * staged_cases as u64;
            if packing.stages.len() > limit::GROUND_STAGES {
                return Err(Limit::GroundStages.exceeded_at(first));
            }
            if packing.stages.len() as u64 * cells_in_stage > limit::STAGE_CELLS {
                return Err(Limit::StageCells.exceeded_at(first));
            }
            if case_count > limit::GROUND_CASES {
                return Err(Limit::GroundCases.exceeded_at(first));
            }
            if changing_cells > limit::CHANGING_CELLS {
                return Err(Limit::ChangingCells.exceeded_at(first));
            }
        }
        Ok(packing)
    }

    /// Adds a class, and puts its cases in stages. Gives how many of them needed a stage.
    fn add_class(&mut self, cells: Vec<Cell>, cases: ClassCases) -> usize {
        let class = self.classes.len();
        let mut can_be_unchanged = false;
        for (case, answers) in cases.answers.iter().enumerate() {
            if answers.iter().all(|answer| !answer.holds) {
                can_be_unchanged = true;
                continue;
            }
            let stage = self.stage_for(answers);
            for answer in answers {
                stage.answers.insert(answer.condition, answer.holds);
            }
            stage.cases.insert(class, case);
        }
        for &cell in &cells {
            self.class_of[cell] = class as u32;
        }
        let staged_cases = cases.answers.len() - usize::from(can_be_unchanged);
        self.classes.push(Class {
            cells,
            conditions: conditions_by_case(&cases.tree, &mut self.conditions),
            cases,
            can_be_unchanged,
        });
        staged_cases
    }

    /// The first stage that agrees with some answers, or else a new one.
    fn stage_for(&mut self, answers: &[Answer]) -> &mut PackedStage {
        let found = self
            .stages
            .iter()
            .position(|stage| stage.agrees_with(answers));
        let index = found.unwrap_or(self.stages.len());
        if found.is_none() {
            self.stages.push(PackedStage::default());
        }
        &mut self.stages[index]
    }

    /// Whether the story can leave a cell, and those near it, with no area that has a `when`.
    pub(in crate::layout) fn can_be_unchanged(&self, cell: Cell) -> bool {
        match self.class_of[cell] {
            NO_CLASS => true,
            class => self.classes[class as usize].can_be_unchanged,
        }
    }

    /// The condition under which a cell is as it is in a stage. `None` if the stage shows no case of
    /// that cell's class.
    pub(in crate::layout) fn condition_at(
        &self,
        stage: &PackedStage,
        cell: Cell,
    ) -> Option<&Arc<Condition>> {
        let class = self.class_of[cell] as usize;
        let case = stage.cases.get(&class)?;
        self.classes[class].conditions.get(case)
    }

    /// The classes as the renderer gets them.
    pub(in crate::layout) fn placed_classes(&self) -> Vec<StageClass> {
        let mut stage_of = FxHashMap::default();
        for (index, stage) in self.stages.iter().enumerate() {
            for (&class, &case) in &stage.cases {
                stage_of.insert((class, case), index);
            }
        }
        let mut placed = Vec::new();
        for (index, class) in self.classes.iter().enumerate() {
            let cases = with_conditions(&class.cases.tree, &self.conditions);
            placed.push(StageClass {
                cells: class.cells.clone(),
                stages: cases.map(&mut |case| stage_of.get(&(index, case)).copied()),
            });
        }
        placed
    }
}

/// Reports an exceeded limit. The error points at the last area with a `when` that affects the cell, or
/// else at the map's last area with a `when`.
fn report_limit(
    exceeded: &LimitExceeded,
    areas: &Areas,
    map: &Map,
    influence: Influence,
    diagnostics: &mut Diagnostics,
) -> Reported {
    let cell = exceeded.cell;
    let affects_cell = |area: &&Area| {
        area.placed
            .rects
            .iter()
            .any(|rect| influence.affected_by(*rect).has(cell))
    };
    let culprit = areas
        .conditional()
        .rfind(affects_cell)
        .or_else(|| areas.conditional().next_back());
    let span = culprit.map_or(map.source.top(), |area| area.shape_span);
    diagnostics
        .error(Code::Limit, span, exceeded.limit.message(map.kind))
        .note(format!("that is passed near {cell}"))
        .help("move such areas apart, or give those that touch `when`s that exclude each other, such as `phase == 2`")
        .on(&map.name, [cell])
        .reported()
}
