//! The limits on areas with a `when`, which bound the time and memory that a map takes.

use runtime::{Cell, MapKind};
use source::limit;

/// One of the limits. Each variant is named after its constant in [`limit`].
#[derive(Clone, Copy)]
pub(super) enum Limit {
    NearbyConditions,
    GroundStages,
    StageCells,
    GroundCases,
    ChangingCells,
}

/// A limit that the areas exceed, and a cell near which they do.
pub(super) struct LimitExceeded {
    pub limit: Limit,
    pub cell: Cell,
}

impl Limit {
    pub(super) fn exceeded_at(self, cell: Cell) -> LimitExceeded {
        LimitExceeded { limit: self, cell }
    }

    pub(super) fn message(self, kind: MapKind) -> String {
        let maps = match kind {
            MapKind::Town => "a town's",
            MapKind::Interior => "an interior's",
        };
        match self {
            Self::NearbyConditions => format!(
                "the areas on and round one cell may have {} different `when`s",
                limit::NEARBY_CONDITIONS
            ),
            Self::GroundStages => format!(
                "the areas with a `when` may give {maps} ground {} stages",
                limit::GROUND_STAGES
            ),
            Self::StageCells => format!(
                "the stages of {maps} ground may paint {} cells in all",
                limit::STAGE_CELLS
            ),
            Self::GroundCases => format!(
                "{maps} areas with a `when` may combine in {} ways",
                limit::GROUND_CASES
            ),
            Self::ChangingCells => format!(
                "{maps} areas with a `when` may give its cells {} other looks",
                limit::CHANGING_CELLS
            ),
        }
    }
}
