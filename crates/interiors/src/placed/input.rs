//! The input of an interior's renderer.

use composer::Pieces;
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
    pub(crate) pieces: Pieces,
}
