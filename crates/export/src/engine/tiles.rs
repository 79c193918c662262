//! The tiles of a map's objects, one by one in drawing order.

use runtime::{Cell, MapData, ObjectData};

/// One tile of an object.
#[derive(Clone, Copy)]
pub(crate) struct ObjectTile {
    /// An index into the map's objects.
    pub object: usize,
    pub at: Cell,
    /// An index into the atlas.
    pub tile: u32,
}

pub(crate) fn object_tiles(map: &MapData) -> impl Iterator<Item = ObjectTile> {
    map.objects.iter().enumerate().flat_map(|(object, data)| {
        data.cells.iter().map(move |cell| ObjectTile {
            object,
            at: cell.at,
            tile: cell.tile,
        })
    })
}

/// The tiles that are drawn over objects at night.
pub(crate) fn lit_tiles(map: &MapData) -> impl Iterator<Item = ObjectTile> {
    map.windows.iter().map(|cell| ObjectTile {
        object: cell.object,
        at: cell.at,
        tile: cell.tile,
    })
}

/// The covers of cutaways, each with its index in the map's objects.
pub(crate) fn covers(map: &MapData) -> impl Iterator<Item = (usize, &ObjectData)> {
    let objects = map.objects.iter().enumerate();
    objects.filter(|(_, object)| object.is_cover())
}
