//! Areas with a `when`: every ground that a town can have, without trying every combination.
//!
//! 1. `stacks` finds which of those areas lie on each cell.
//! 2. `surroundings` puts the cells that have the same stacks near them in one class.
//! 3. `cases` lists, for each class, the values of the conditions that give it different grounds.
//! 4. `plan` packs the cases of all classes into a few whole-map stages.
//! 5. `changes` reads the map's changes of ground off those stages.

mod cases;
mod changes;
mod excess;
mod plan;
mod stacks;
mod surroundings;

pub(super) use changes::ChangeRecorder;
pub(super) use plan::StagePlan;
