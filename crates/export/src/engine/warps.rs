//! Warps as the Tiled and Godot exports write them.

use runtime::{WarpData, WarpTarget};

use crate::shipped::ShippedMap;

pub(crate) fn engine_warps(map: &ShippedMap) -> Vec<WarpData> {
    map.data
        .warps
        .iter()
        .map(|warp| engine_warp(map, warp))
        .collect()
}

/// A copy of `warp`, in which a `leave` is always spelled `leave` and has a fallback landing: the cell
/// outside the interior's first entrance. The fallback serves a game that does not track where the
/// visit began.
pub(super) fn engine_warp(map: &ShippedMap, warp: &WarpData) -> WarpData {
    let mut warp = warp.clone();
    if warp.target == WarpTarget::Leave {
        warp.to = "leave".into();
        if let Some(doorstep) = &map.doorstep {
            warp.target = WarpTarget::Place(doorstep.clone());
        }
    }
    warp
}
