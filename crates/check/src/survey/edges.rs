//! Joining towns along their edges. An edge is declared once and works both ways.

use runtime::{Cell, Condition, Crossing, Edge, MapKind, Side, When};
use rustc_hash::FxHashSet;
use source::{Code, Diagnostics, Span, Spanned};
use typed_index_collections::{TiSlice, TiVec, ti_vec};
use world::{Map, MapId, Maps};

use super::exit::{EdgeId, ExitList};
use super::regions::Regions;
use crate::names::{Names, Unresolved};

/// An edge, as the town `from` declared it.
#[derive(Debug)]
pub(crate) struct DeclaredEdge {
    pub from: MapId,
    pub edge: Result<Edge<MapId>, Unresolved>,
    pub span: Span,
    /// Whether the edge is allowed to be impassable; see [`world::Policy::edges_may_be_closed`].
    pub may_be_closed: bool,
    /// The condition for crossing the edge. If both towns declare a condition, both must hold.
    pub needs: When,
}

impl DeclaredEdge {
    /// Each of the two towns, with the edge as seen from that town. Empty if the edge is unresolved.
    pub(crate) fn both_ways(&self) -> Vec<(MapId, Edge<MapId>)> {
        match self.edge {
            Ok(edge) => vec![(self.from, edge), (edge.map, edge.reversed(self.from))],
            Err(_) => Vec::new(),
        }
    }

    /// The edge as seen from one of its two towns.
    pub(crate) fn seen_from(&self, town: MapId) -> Option<Edge<MapId>> {
        let (_, edge) = self
            .both_ways()
            .into_iter()
            .find(|(from, _)| *from == town)?;
        Some(edge)
    }
}

/// Every step across an edge of the town `from`.
pub(crate) fn crossings(
    maps: &Maps,
    from: MapId,
    edge: Edge<MapId>,
) -> impl Iterator<Item = Crossing> + use<> {
    edge.crossings(maps[from].size(), maps[edge.map].size())
}

/// The edges along each of `map_count` maps, whichever of the two towns declared them.
pub(crate) fn edges_by_map<'e>(
    map_count: usize,
    declared: impl IntoIterator<Item = &'e DeclaredEdge>,
) -> TiVec<MapId, Vec<Edge<MapId>>> {
    let mut by_map: TiVec<MapId, Vec<Edge<MapId>>> = ti_vec![Vec::new(); map_count];
    for declared in declared {
        for (map, edge) in declared.both_ways() {
            by_map[map].push(edge);
        }
    }
    for edges in &mut by_map {
        edges.sort_by_key(|edge| (edge.side, edge.offset));
    }
    by_map
}

/// For each map, the edges that it has so far.
type JoinedEdges = TiVec<MapId, Vec<(EdgeId, Spanned<Edge<MapId>>)>>;

/// Resolves every map's `edges`. An edge that both of its towns declare is kept once.
pub(super) fn resolve_edges(
    names: &Names,
    diagnostics: &mut Diagnostics,
) -> TiVec<EdgeId, DeclaredEdge> {
    let mut joined: JoinedEdges = ti_vec![Vec::new(); names.maps.len()];
    let mut all: TiVec<EdgeId, DeclaredEdge> = TiVec::new();
    for (from, map) in names.maps.iter_enumerated() {
        for written in &map.edges {
            let other = find_town(names, &written.map, diagnostics);
            let mut declared = DeclaredEdge {
                from,
                edge: other.map(|other| written.with_map(other)),
                span: written.map.span,
                may_be_closed: map.policy.edges_may_be_closed,
                needs: written_needs(map, written.side),
            };
            if let Some(same) = find_joined(&declared, &joined) {
                all[same].needs = Condition::both(&all[same].needs, &declared.needs);
                continue;
            }
            if !declared.may_be_closed
                && let Err(unresolved) =
                    check_side_is_free(names.maps, &declared, &joined, diagnostics)
            {
                declared.edge = Err(unresolved);
            }
            for (town, edge) in declared.both_ways() {
                joined[town].push((all.next_key(), Spanned::new(edge, declared.span)));
            }
            all.push(declared);
        }
    }
    all
}

fn find_town(
    names: &Names,
    name: &Spanned<String>,
    diagnostics: &mut Diagnostics,
) -> Result<MapId, Unresolved> {
    let id = names.find_map(&name.value, &name.value, name.span, diagnostics)?;
    let map = names.maps[id];
    if map.kind == MapKind::Interior {
        let message = format!("`{}` is an interior, and only towns join", map.name);
        diagnostics.error(Code::UnknownDestination, name.span, message);
        return Err(Unresolved::on(id));
    }
    Ok(id)
}

fn written_needs(map: &Map, side: Side) -> When {
    let (_, needs) = map.story.edge_needs.iter().find(|(own, _)| *own == side)?;
    Some(needs.clone())
}

/// The same edge, if the other town has declared it.
fn find_joined(declared: &DeclaredEdge, joined: &JoinedEdges) -> Option<EdgeId> {
    for (town, edge) in declared.both_ways() {
        if let Some((id, _)) = joined[town].iter().find(|(_, known)| known.value == edge) {
            return Some(*id);
        }
    }
    None
}

/// Fails if an edge runs along a part of a side that another edge has.
fn check_side_is_free(
    maps: &Maps,
    declared: &DeclaredEdge,
    joined: &JoinedEdges,
    diagnostics: &mut Diagnostics,
) -> Result<(), Unresolved> {
    for (town, edge) in declared.both_ways() {
        let cells: FxHashSet<Cell> = crossings(maps, town, edge)
            .map(|crossing| crossing.from)
            .collect();
        for (_, known) in &joined[town] {
            if known.value.side == edge.side
                && crossings(maps, town, known.value).any(|crossing| cells.contains(&crossing.from))
            {
                let name = &maps[town].name;
                let message = format!("two edges share the {} side of `{name}`", edge.side);
                diagnostics
                    .error(Code::Overlap, declared.span, message)
                    .also(known.span, "the other")
                    .on(name, []);
                return Err(Unresolved::on(declared.edge?.map));
            }
        }
    }
    Ok(())
}

/// Gives the regions along every edge their exits into the next town. Crossing is an ordinary step.
pub(super) fn add_edge_exits(
    maps: &Maps,
    edges: &TiSlice<EdgeId, DeclaredEdge>,
    regions: &mut TiSlice<MapId, Regions>,
) {
    for (edge_id, declared) in edges.iter_enumerated() {
        for (from, edge) in declared.both_ways() {
            let mut exits = ExitList::default();
            for Crossing { from: cell, to } in crossings(maps, from, edge) {
                for (height, region) in regions[from].on_cell(cell) {
                    for mut exit in regions[edge.map].exits_onto(to, edge.side, cell, &height) {
                        exit.edge = Some(edge_id);
                        exits.add(region, exit);
                    }
                }
            }
            exits.move_into(&mut regions[from].exits);
        }
    }
}
