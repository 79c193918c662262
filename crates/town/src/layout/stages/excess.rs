//! The limits on areas with a `when`.

use runtime::Cell;
use source::limit;

/// A limit that the areas pass, and a cell at which they do.
pub(super) enum Excess {
    /// [`limit::NEARBY_CONDITIONS`].
    Conditions(Cell),
    /// [`limit::GROUND_STAGES`].
    Stages(Cell),
    /// [`limit::STAGE_CELLS`].
    StageCells(Cell),
    /// [`limit::GROUND_CASES`].
    Cases(Cell),
    /// [`limit::CHANGING_CELLS`].
    Cells(Cell),
}

impl Excess {
    /// The cell, and the limit in words.
    pub(super) fn describe(&self) -> (Cell, String) {
        match *self {
            Self::Conditions(cell) => {
                let most = limit::NEARBY_CONDITIONS;
                (
                    cell,
                    format!("the areas on and round one cell may have {most} different `when`s"),
                )
            }
            Self::Stages(cell) => {
                let most = limit::GROUND_STAGES;
                (
                    cell,
                    format!("the areas with a `when` may give a town's ground {most} stages"),
                )
            }
            Self::StageCells(cell) => {
                let most = limit::STAGE_CELLS;
                (
                    cell,
                    format!("the stages of a town's ground may paint {most} cells in all"),
                )
            }
            Self::Cases(cell) => {
                let most = limit::GROUND_CASES;
                (
                    cell,
                    format!("a town's areas with a `when` may combine in {most} ways"),
                )
            }
            Self::Cells(cell) => {
                let most = limit::CHANGING_CELLS;
                (
                    cell,
                    format!("a town's areas with a `when` may give its cells {most} other looks"),
                )
            }
        }
    }
}
