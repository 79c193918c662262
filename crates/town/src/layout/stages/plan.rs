//! Packing the cases of all classes into a few whole-map stages.

use std::sync::Arc;

use indexmap::IndexMap;
use kit::Catalog;
use runtime::{Cell, Condition, Grid};
use rustc_hash::FxHashMap;
use source::{Code, Diagnostics, Reported, limit};
use world::Map;

use super::cases::{Cases, Setting, Switches};
use super::excess::Excess;
use super::stacks::{Coat, Stacks, count_switches};
use super::surroundings::{Reach, classify};
use crate::layout::areas::Areas;
use crate::placed::elevation::Elevation;
use crate::placed::stages::StageClass;

/// What a cell that is in no class has for the index of one.
const NO_CLASS: u32 = u32::MAX;

/// Cells whose ground and picture depend on the same areas.
pub(super) struct Class {
    pub cells: Vec<Cell>,
    pub cases: Cases,
    /// The condition of each case.
    conditions: FxHashMap<usize, Arc<Condition>>,
    /// The case with no area present, if the story can come to that.
    pub bare_case: Option<usize>,
}

/// A stage, and the case that it stands for in each class that it serves.
#[derive(Default)]
pub(in crate::layout) struct PlannedStage {
    settings: FxHashMap<usize, bool>,
    /// By the index of the class.
    pub(super) cases: IndexMap<usize, usize>,
}

/// Which stages to work out, and what each tells.
pub(in crate::layout) struct StagePlan {
    pub stages: Vec<PlannedStage>,
    pub(super) classes: Vec<Class>,
    pub(super) switches: Switches,
    class_of: Grid<u32>,
}

impl PlannedStage {
    /// The switches that are on, sorted. Those that matter to none of its cases are off.
    pub(in crate::layout) fn switches_on(&self) -> Vec<usize> {
        let settings = self.settings.iter();
        let mut on: Vec<usize> = settings
            .filter(|(_, is_on)| **is_on)
            .map(|(switch, _)| *switch)
            .collect();
        on.sort_unstable();
        on
    }

    fn agrees_with(&self, settings: &[Setting]) -> bool {
        settings
            .iter()
            .all(|(switch, is_on)| self.settings.get(switch).is_none_or(|own| own == is_on))
    }
}

impl StagePlan {
    /// `map` has the ground with no area that has a `when`. It fails past a limit.
    pub(in crate::layout) fn new(
        areas: &Areas,
        map: &Map,
        elevation: &Elevation,
        catalog: &Catalog,
        diagnostics: &mut Diagnostics,
    ) -> Result<Self, Reported> {
        let reach = Reach::new(map.bounds(), elevation);
        Self::within_limits(areas, map, reach, catalog)
            .map_err(|excess| report_excess(&excess, areas, map, reach, diagnostics))
    }

    fn within_limits(
        areas: &Areas,
        map: &Map,
        reach: Reach,
        catalog: &Catalog,
    ) -> Result<Self, Excess> {
        let stacks = Stacks::new(areas, map.size(), catalog)?;
        let mut plan = Self {
            stages: Vec::new(),
            classes: Vec::new(),
            switches: Switches::new(&areas.switches),
            class_of: Grid::new(map.size(), NO_CLASS),
        };
        let rects = areas.list.iter().flat_map(|area| &area.placed.rects);
        let cells_in_stage = map.bounds().area() + rects.map(|rect| rect.area()).sum::<u64>();
        let mut case_count = 0;
        let mut changing_cells = 0;
        for (indices, cells) in classify(areas, &stacks, &map.terrain, reach, catalog)? {
            let first = cells[0];
            let coats: Vec<&[Coat]> = indices
                .iter()
                .map(|index| &stacks.list[*index as usize][..])
                .collect();
            if count_switches(&coats.concat()) > limit::NEARBY_CONDITIONS {
                return Err(Excess::Conditions(first));
            }
            let cases = plan.switches.cases(&coats).ok_or(Excess::Stages(first))?;
            let cell_count = cells.len() as u64;
            let staged_cases = plan.add_class(cells, cases);
            case_count += staged_cases;
            changing_cells += cell_count * staged_cases as u64;
            if plan.stages.len() > limit::GROUND_STAGES {
                return Err(Excess::Stages(first));
            }
            if plan.stages.len() as u64 * cells_in_stage > limit::STAGE_CELLS {
                return Err(Excess::StageCells(first));
            }
            if case_count > limit::GROUND_CASES {
                return Err(Excess::Cases(first));
            }
            if changing_cells > limit::CHANGING_CELLS {
                return Err(Excess::Cells(first));
            }
        }
        Ok(plan)
    }

    /// Puts each case in the first stage that agrees with it. Gives how many cases need a stage.
    fn add_class(&mut self, cells: Vec<Cell>, cases: Cases) -> usize {
        let class = self.classes.len();
        let mut bare_case = None;
        for (case, settings) in cases.settings.iter().enumerate() {
            if settings.iter().all(|(_, is_on)| !is_on) {
                bare_case = Some(case);
                continue;
            }
            let found = self
                .stages
                .iter()
                .position(|stage| stage.agrees_with(settings));
            let index = found.unwrap_or_else(|| {
                self.stages.push(PlannedStage::default());
                self.stages.len() - 1
            });
            self.stages[index].settings.extend(settings.iter().copied());
            self.stages[index].cases.insert(class, case);
        }
        for &cell in &cells {
            self.class_of[cell] = class as u32;
        }
        let staged_cases = cases.settings.len() - usize::from(bare_case.is_some());
        self.classes.push(Class {
            cells,
            conditions: self.switches.conditions(&cases.decision),
            cases,
            bare_case,
        });
        staged_cases
    }

    /// Whether the story can leave a cell, and those near it, with no area that has a `when`.
    pub(in crate::layout) fn can_be_bare(&self, cell: Cell) -> bool {
        let class = self.classes.get(self.class_of[cell] as usize);
        class.is_none_or(|class| class.bare_case.is_some())
    }

    /// The condition under which a cell is as it is in a stage. `None` if the stage tells nothing
    /// about that cell.
    pub(in crate::layout) fn condition_at(
        &self,
        stage: &PlannedStage,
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
            stage_of.extend(
                stage
                    .cases
                    .iter()
                    .map(|(class, case)| ((*class, *case), index)),
            );
        }
        let mut placed = Vec::new();
        for (index, class) in self.classes.iter().enumerate() {
            let cases = self.switches.tree(&class.cases.decision);
            placed.push(StageClass {
                cells: class.cells.clone(),
                stages: cases.map(&mut |case| stage_of.get(&(index, case)).copied()),
            });
        }
        placed
    }
}

/// The error is at the last area with a `when` that bears on the cell.
fn report_excess(
    excess: &Excess,
    areas: &Areas,
    map: &Map,
    reach: Reach,
    diagnostics: &mut Diagnostics,
) -> Reported {
    let (cell, message) = excess.describe();
    let conditional = areas
        .list
        .iter()
        .filter(|area| area.placed.switch.is_some());
    let nearest = conditional.max_by_key(|area| {
        area.placed
            .rects
            .iter()
            .any(|rect| reach.of(*rect).has(cell))
    });
    let span = nearest.map_or(map.source.top(), |area| area.shape_span);
    diagnostics
        .error(Code::Limit, span, message)
        .note(format!("that is passed near {cell}"))
        .help("move such areas apart, or give those that touch `when`s that exclude each other, such as `phase == 2`")
        .on(&map.name, [cell])
        .reported()
}
