//! The bare floor of a room, which stands in the ground as one more terrain after the kit's own.

use kit::{Catalog, Terrain, TerrainId};
use runtime::Legend;

/// The ground is worked out in the kit's letters, among which a floor has none. It borrows that of a
/// door, which is walked on and which no terrain may take.
pub(crate) const FLOOR: Terrain = Terrain {
    letter: Legend::DOOR,
    walk: true,
    road: false,
    liquid: false,
    like: None,
    overlay: None,
    fitting: None,
    fitting_across: None,
    form: None,
};

pub(crate) fn floor_id(catalog: &Catalog) -> TerrainId {
    catalog.terrain.len().into()
}

/// A terrain of the kit, or the bare floor.
pub(crate) fn terrain_or_floor(id: TerrainId, catalog: &Catalog) -> &Terrain {
    if id == floor_id(catalog) {
        &FLOOR
    } else {
        &catalog.terrain[id]
    }
}
