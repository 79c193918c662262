//! Where towns lie when they are put side by side as their edges say.

use runtime::{Edge, MapKind, Rect};
use typed_index_collections::{TiVec, ti_vec};

use crate::ids::MapId;
use crate::map::Maps;

/// A town and its cells, counted from the corner of the first town of its group.
#[derive(Clone, Copy, Debug)]
pub struct PlacedTown {
    pub map: MapId,
    pub rect: Rect,
}

/// The groups of towns that edges join. An edge to a town that is not among `maps` is ignored.
///
/// Every edge must be between towns that touch, which keeps the coordinates small.
pub fn town_groups<'e>(
    maps: &Maps,
    edges_of: impl Fn(MapId) -> &'e [Edge<MapId>],
) -> Vec<Vec<PlacedTown>> {
    let mut is_placed: TiVec<MapId, bool> = ti_vec![false; maps.len()];
    let mut groups = Vec::new();
    for (first, map) in maps.iter_enumerated() {
        if is_placed[first] || map.kind != MapKind::Town {
            continue;
        }
        let mut group = Vec::new();
        let mut pending = vec![PlacedTown {
            map: first,
            rect: map.bounds(),
        }];
        while let Some(town) = pending.pop() {
            if is_placed[town.map] {
                continue;
            }
            is_placed[town.map] = true;
            group.push(town);
            for edge in edges_of(town.map) {
                if let Some(other) = maps.get(edge.map) {
                    pending.push(PlacedTown {
                        map: edge.map,
                        rect: edge.place(town.rect, other.size()),
                    });
                }
            }
        }
        groups.push(group);
    }
    groups
}
