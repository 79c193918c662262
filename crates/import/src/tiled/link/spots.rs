//! Turns a map's named objects and layers into spots.

use typed_index_collections::TiSlice;
use world::{Map, Spot, WarpId};

use crate::tiled::read::{SpotMarker, WarpMarkerId};

/// Adds a spot for each of `markers`. A warp marker is an object, tile or layer whose properties describe a
/// warp, and `first_warps` has the first warp that was made from each.
pub(super) fn add_spots(
    map: &mut Map,
    markers: &[SpotMarker],
    first_warps: &TiSlice<WarpMarkerId, Option<WarpId>>,
) {
    for marker in markers {
        let warp = marker.warp_marker.and_then(|id| first_warps[id]);
        let mut cell = marker.cell - map.source.origin;
        // A walker who arrives at a warp that lies off the map stands on a map cell next to that warp.
        if let Some(warp) = warp {
            let beside = map.warps[warp].beside();
            if !beside.is_empty() {
                cell = beside[beside.len() / 2];
            }
        }
        let spot = Spot {
            cell: Some(cell),
            is_written: false,
            warp,
            entry: map.source.record(marker.entry.value, marker.entry.span),
        };
        map.spots.add_exact(&marker.name, spot);
    }
}
