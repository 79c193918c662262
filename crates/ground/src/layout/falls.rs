//! Which cave mouths lie behind a waterfall, and when.

use kit::Catalog;
use runtime::{Cell, Condition};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::placed::cave::{Cave, MouthColumn};
use crate::placed::ground::Ground;
use crate::placed::stages::Stages;

/// Marks the columns of each mouth that water falls over. Where the story decides that, a column
/// becomes two, each with its condition.
pub(super) fn mark_falls(
    caves: &mut [Cave],
    ground: &Ground,
    stages: Option<&Stages>,
    catalog: &Catalog,
) {
    let mouths: FxHashSet<Cell> = caves.iter().flat_map(|cave| cave.mouth.cells()).collect();
    let mut cases_by_cell = FxHashMap::default();
    // The cells that have a fall, each with its stage. `None` is the unchanged map.
    let mut falls = FxHashSet::default();
    let mut collect = |stage: Option<usize>, ground: &Ground| {
        let wet = mouths
            .iter()
            .filter(|cell| ground.has_fall_at(**cell, catalog));
        falls.extend(wet.map(|cell| (*cell, stage)));
    };
    collect(None, ground);
    if let Some(stages) = stages
        && !mouths.is_empty()
    {
        for class in &stages.classes {
            let cells = class.cells.iter().filter(|cell| mouths.contains(cell));
            cases_by_cell.extend(cells.map(|cell| (*cell, &class.stages)));
        }
        if !cases_by_cell.is_empty() {
            for (stage, true_conditions) in stages.true_conditions.iter().enumerate() {
                collect(Some(stage), &stages.paint(true_conditions, catalog).ground);
            }
        }
    }

    for cave in caves {
        for column in std::mem::take(&mut cave.columns) {
            let cell = Cell::new(column.x, cave.mouth.y);
            let has_fall = |stage: &Option<usize>| falls.contains(&(cell, *stage));
            let groups = match cases_by_cell.get(&cell) {
                Some(cases) => cases.grouped_by(has_fall),
                None => vec![(None, &None)],
            };
            for (when, stage) in groups {
                cave.columns.push(MouthColumn {
                    x: column.x,
                    is_behind_fall: has_fall(stage),
                    when: Condition::both(&column.when, &when),
                });
            }
        }
    }
}
