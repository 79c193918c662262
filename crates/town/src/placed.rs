//! What layout hands to rendering: plain data, with no spans and no pixels.

use composer::Pieces;
use ground::GroundRenderInput;

/// All that rendering a town reads besides the kit. Inputs that hash alike give the same scene.
#[derive(Debug, Hash)]
pub struct TownRenderInput {
    pub(crate) ground: GroundRenderInput,
    pub(crate) pieces: Pieces,
}

impl TownRenderInput {
    /// The piece of each of the map's objects.
    pub fn pieces(&self) -> &Pieces {
        &self.pieces
    }

    /// The number of stages: the further grounds that are painted for the areas with a `when`.
    pub fn stage_count(&self) -> usize {
        self.ground.stage_count()
    }
}
