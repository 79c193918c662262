//! The input of an interior's renderer.

use composer::Pieces;
use ground::GroundRenderInput;
use kit::{FloorId, Ramp, WallpaperId};
use runtime::Grid;

use crate::placed::cavern::Opening;

/// All that rendering an interior reads besides the kit. Inputs that hash alike give the same scene.
#[derive(Debug, Hash)]
pub struct InteriorRenderInput {
    /// The plan.
    pub(crate) letters: Grid<u8>,
    pub(crate) wallpaper: WallpaperId,
    pub(crate) floor: FloorId,
    pub(crate) rug_color: Option<Ramp>,
    pub(crate) openings: Vec<Opening>,
    /// `None` if the floor is flat and bare.
    pub(crate) ground: Option<Box<GroundRenderInput>>,
    pub(crate) pieces: Pieces,
}

impl InteriorRenderInput {
    /// The piece of each of the map's objects.
    pub fn pieces(&self) -> &Pieces {
        &self.pieces
    }
}
