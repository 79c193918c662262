//! Each interior's *doorstep*: a town cell just outside it. If a game puts a walker straight into the
//! interior, `leave` leads to that cell.

use std::collections::VecDeque;

use runtime::Cell;
use typed_index_collections::{TiVec, ti_vec};
use world::{Landing, MapId};

use crate::proof::{Proof, WorldGraph};
use crate::resolve::{Links, approaches, entrances};
use crate::survey::{MapRegion, Survey};

/// A walker who has come indoors.
#[derive(Clone, Copy)]
struct Visitor {
    interior: MapId,
    /// The region of the town from which the walker came in.
    origin: MapRegion,
    /// The cell of that region from which the walker came in.
    doorstep: Cell,
}

/// For each interior, the town cell outside the first entrance through which the proof reached the
/// interior. An entrance is a warp from a town into an interior.
pub(crate) fn doorsteps(world: &WorldGraph, proof: &Proof) -> TiVec<MapId, Option<Landing>> {
    let WorldGraph { survey, links, .. } = world;
    let mut pending = visitors_from_towns(survey, links, proof);
    let mut unvisited = proof.origins.clone();
    let mut doorsteps: TiVec<MapId, Option<Landing>> = ti_vec![None; survey.maps.len()];
    while let Some(visitor) = pending.pop_front() {
        if !unvisited.remove(&(visitor.interior, world.origins.of(visitor.origin))) {
            continue;
        }
        if doorsteps[visitor.interior].is_none() {
            doorsteps[visitor.interior] = Some(Landing::new(visitor.origin.map, visitor.doorstep));
        }
        for target in links.targets[visitor.interior].iter().flatten() {
            for landing in target.landings() {
                pending.push_back(Visitor {
                    interior: landing.map,
                    ..visitor
                });
            }
        }
    }
    doorsteps
}

/// A visitor for each way in which the proof took a warp from a town into an interior.
///
/// The visitors are in the order of the entrances. For each entrance, those who come from the ground
/// next to it are first.
fn visitors_from_towns(survey: &Survey, links: &Links, proof: &Proof) -> VecDeque<Visitor> {
    let mut visitors = VecDeque::new();
    for entrance in entrances(survey, &links.targets) {
        let Some(taken_from) = proof.taken_from.get(&entrance.warp) else {
            continue;
        };
        let interior = entrance.inside.map;
        for approach in approaches(survey, entrance.warp) {
            if taken_from.contains_key(&approach.region) {
                visitors.push_back(Visitor {
                    interior,
                    origin: approach.region,
                    doorstep: approach.cell,
                });
            }
        }
        // The entrance may also be taken from a deck, or from the next town.
        for (&origin, &doorstep) in taken_from {
            visitors.push_back(Visitor {
                interior,
                origin,
                doorstep,
            });
        }
    }
    visitors
}
