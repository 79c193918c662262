//! Finding every ground that a map can have, when some of its areas have a `when`.
//!
//! Such areas are *conditional*, and the map without any of them is its *unchanged* ground. A *stage*
//! is the whole map with some of them painted. There are too many combinations to paint them all, but
//! a cell depends only on the areas near it, so a few stages can show every combination that matters.
//!
//! 1. `stacks` finds the conditional areas that lie on each cell: the cell's *stack*.
//! 2. `classes` puts the cells that have the same stacks near them in one *class*.
//! 3. `cases` lists the *cases* of each class: the ways in which the conditions near it can be true
//!    or false. It asks `conditions` which of those ways are possible.
//! 4. `packing` fits the cases of all classes into a few stages.
//! 5. `changes` compares those stages with the unchanged ground, which gives the map's changes.

mod cases;
mod changes;
mod classes;
mod conditions;
mod limits;
mod packing;
mod stacks;

pub(super) use changes::ChangeRecorder;
pub(super) use packing::StagePacking;
