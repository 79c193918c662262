//! What marks a warp or a spot in a map's file. Once all maps are read, the module `link` turns these markers
//! into warps and spots.

use runtime::Cell;
use source::{Spanned, define_id};
use world::EntryId;

use crate::tiled::rules::WarpMatch;

define_id! {
    /// A warp marker of one map.
    pub(crate) struct WarpMarkerId;
}

/// An object, a tile layer or a tile whose properties match the patterns of `warp` in the `[tiled]` table,
/// wholly or in part.
///
/// `Place` is an `Area` while the layers are read, and [`WarpCells`] once the map's bounds are known.
pub(crate) struct WarpMarker<Place> {
    /// How a message names it.
    pub title: String,
    /// The ids by which an entry of the `[tiled]` table's `ignore` may refer to the marker.
    pub ids: Vec<String>,
    pub entry: Spanned<EntryId>,
    pub matches: Vec<WarpMatch>,
    pub place: Place,
}

impl<Place> WarpMarker<Place> {
    pub(super) fn with_place<Other>(self, place: Other) -> WarpMarker<Other> {
        WarpMarker {
            title: self.title,
            ids: self.ids,
            entry: self.entry,
            matches: self.matches,
            place,
        }
    }
}

/// Where a warp is, counted from the map's top left cell.
#[derive(Clone, Default)]
pub(crate) struct WarpCells {
    /// The cells that it is on.
    pub own: Vec<Cell>,
    /// For a warp that has no cells of its own, the map cells next to it from which a walker takes it.
    pub beside: Vec<Cell>,
}

/// An object or a layer that has a name.
pub(crate) struct SpotMarker {
    pub name: String,
    /// In the Tiled file's own coordinates, which in an infinite map do not start at the top left cell.
    pub cell: Cell,
    pub entry: Spanned<EntryId>,
    /// The warp marker of the same object or layer, if it has one.
    pub warp_marker: Option<WarpMarkerId>,
}
