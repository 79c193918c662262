//! The result of explaining what the proof missed. Later checks use it to avoid reporting mere
//! consequences of those errors.

use typed_index_collections::{TiVec, ti_vec};
use world::MapId;

use crate::proof::{Proof, Reach};
use crate::survey::Survey;

/// The world as it would be with its errors mended.
pub(crate) struct Mended {
    /// The maps, regions, warps and edges that walkers would then reach.
    pub reach: Reach,
    /// For each map, whether a way out of it has an error, or an error leaves unknown what can be
    /// reached on it. Further messages about such a map might only follow from that error.
    pub is_broken: TiVec<MapId, bool>,
    /// Whether an error leaves the destination of some link unknown, so that it might lead to any map.
    pub has_hidden_links: bool,
}

impl Mended {
    /// For a world that has nothing to mend.
    pub(crate) fn unchanged(survey: &Survey, proof: &Proof) -> Self {
        Self {
            reach: proof.reach.clone(),
            is_broken: ti_vec![false; survey.maps.len()],
            has_hidden_links: false,
        }
    }
}
