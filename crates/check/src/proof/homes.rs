//! Home: where a walker must always be able to get back to.

use rustc_hash::FxHashSet;
use source::Name;
use typed_index_collections::ti_vec;

use super::outcome::Proof;
use super::world_graph::{Whereabouts, WorldGraph};
use crate::search::{Aim, MoveEnd, NodeId};
use crate::survey::MapRegion;

/// What one field of a [`Home`] accepts.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Match<T> {
    Any,
    Exactly(T),
}

/// A pattern that matches every combination of region, instance and origin that counts as one home.
#[derive(PartialEq, Eq, Hash)]
struct Home<'a> {
    region: MapRegion,
    instance: Match<&'a Option<Name>>,
    origin: Match<Option<MapRegion>>,
}

/// The nodes and moves that count as home: the start, the entries, the places where `one_way` warps
/// have landed a walker, and the warps to externals.
///
/// To be at a home that is indoors, a walker must also be in the same instance and have the same
/// origin. The origin does not matter if no `leave` can be reached from that home.
pub(crate) fn homes(world: &WorldGraph, proof: &Proof) -> Vec<Aim> {
    let graph = &world.graph;
    let one_way_nodes = proof.one_way_landings.iter().map(|landing| landing.node);
    let mut home_nodes = graph.roots.iter().copied().chain(one_way_nodes);
    let can_leave = if home_nodes.any(|node| world.is_indoors(node)) {
        world.can_leave()
    } else {
        ti_vec![false; graph.nodes.len()]
    };
    let home_at = |node: NodeId| {
        let Whereabouts { region, visit } = world.whereabouts(node);
        let origin = if can_leave[node] {
            Match::Exactly(visit.origin)
        } else {
            Match::Any
        };
        Home {
            region: *region,
            instance: Match::Exactly(&visit.instance),
            origin,
        }
    };

    let mut homes = FxHashSet::default();
    for (root, &node) in graph.roots.iter_enumerated() {
        let mut home = home_at(node);
        if world.start_of(root).is_any_instance {
            home.instance = Match::Any;
        }
        homes.insert(home);
    }
    for landing in &proof.one_way_landings {
        homes.insert(home_at(landing.node));
    }
    let nodes = graph.nodes.keys();
    let nodes = nodes.filter(|node| is_home(&homes, world.whereabouts(*node)));
    let moves = graph.moves.keys();
    let moves = moves.filter(|id| graph.moves[*id].end == MoveEnd::External);
    nodes.map(Aim::Node).chain(moves.map(Aim::Move)).collect()
}

fn is_home(homes: &FxHashSet<Home>, whereabouts: &Whereabouts) -> bool {
    let Whereabouts { region, visit } = whereabouts;
    for instance in [Match::Exactly(&visit.instance), Match::Any] {
        for origin in [Match::Exactly(visit.origin), Match::Any] {
            if homes.contains(&Home {
                region: *region,
                instance,
                origin,
            }) {
                return true;
            }
        }
    }
    false
}
