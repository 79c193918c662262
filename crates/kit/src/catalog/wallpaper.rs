//! What layout knows of an interior's walls.

use crate::catalog::ids::{FittingId, FloorId};
use crate::catalog::roles::FittingRole;

/// A kind of wall for rooms.
#[derive(Debug)]
pub struct Wallpaper {
    /// The fittings that its rooms have in place of the kit's usual ones.
    pub fittings: Vec<(FittingRole, FittingId)>,
    /// The floor of an interior that names none.
    pub floor: Option<FloorId>,
    /// Whether its walls are natural rock.
    pub is_natural: bool,
}
