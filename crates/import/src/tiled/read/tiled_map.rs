//! A map that has been read, and is still to be linked to the others.

use runtime::MapKind;
use source::{FileId, Name};
use typed_index_collections::TiVec;
use world::Map;

use super::markers::{SpotMarker, WarpCells, WarpMarker, WarpMarkerId};
use super::unread::UnreadFeatures;
use crate::tiled::geometry::Vector;

/// A map with its terrain, and its markers: the objects, tiles and layers that become its warps and spots
/// once every map's name is known.
pub(crate) struct TiledMap {
    pub map: Map,
    /// In pixels.
    pub cell_size: Vector,
    pub warp_markers: TiVec<WarpMarkerId, WarpMarker<WarpCells>>,
    /// The markers of objects, and then those of layers. If several have the same name, the first is used.
    pub spot_markers: Vec<SpotMarker>,
    pub has_solid_cells: bool,
    /// Whether any object has a property, and so might be a warp that the `warp` patterns fail to match.
    pub has_object_properties: bool,
    /// The features of Tiled that the map uses and forge ignores, each of which gets a warning.
    pub unread: UnreadFeatures,
}

impl TiledMap {
    /// Stands in for a map whose file has an error.
    pub(super) fn unreadable(name: Name, file: FileId) -> Self {
        Self {
            map: Map::unreadable(name, MapKind::Town, file),
            cell_size: Vector::ONE,
            warp_markers: TiVec::new(),
            spot_markers: Vec::new(),
            has_solid_cells: false,
            has_object_properties: false,
            unread: UnreadFeatures::new(),
        }
    }
}
