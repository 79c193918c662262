//! What layout knows of an interior's walls.

use crate::catalog::ids::{FittingId, FloorId};
use crate::catalog::roles::FittingRole;

/// A kind of wall for rooms.
#[derive(Debug)]
pub struct Wallpaper {
    /// The fittings that its rooms have in place of the kit's usual ones.
    pub fittings: Vec<(FittingRole, FittingId)>,
    /// Fittings of stairs, ledges and bridges, each with the one that its rooms have in its place.
    pub overlays: Vec<(FittingId, FittingId)>,
    /// The floor of an interior that names none.
    pub floor: Option<FloorId>,
    /// Whether its walls are natural rock.
    pub is_natural: bool,
}

impl Wallpaper {
    /// What its rooms draw in place of the fitting of some stairs, ledge or bridge.
    pub fn overlay_fitting(&self, usual: FittingId) -> FittingId {
        let own = self
            .overlays
            .iter()
            .find(|(replaced, _)| *replaced == usual);
        own.map_or(usual, |(_, own)| *own)
    }
}
