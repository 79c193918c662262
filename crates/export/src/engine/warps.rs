//! Warps as engines get them.

use runtime::{WarpData, WarpTarget};

use crate::shipped::ShippedMap;

pub(crate) fn engine_warps(map: &ShippedMap) -> Vec<WarpData> {
    map.data
        .warps
        .iter()
        .map(|warp| engine_warp(map, warp))
        .collect()
}

/// For engines `leave` has one spelling, and has a place for a game that does not know where the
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
