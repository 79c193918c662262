//! The lint `dead-end`: a road or a `one_way` warp that looks like a way onwards, but leads nowhere.

use runtime::{Cell, Crossing, Edge, Side};
use rustc_hash::FxHashSet;
use source::{Code, Diagnostics, Spanned};
use typed_index_collections::TiSlice;
use world::{Map, MapId};

use crate::proof::{Proof, WorldGraph};
use crate::search::{MoveId, NodeId};
use crate::survey::{Survey, crossings};
use crate::wording::{excerpt, warp_title};

/// A road that reaches this many cells in from a side of the town counts as leading to that side,
/// however wide the road is.
const ROAD_DEPTH: i32 = 4;

/// Warns of `one_way` warps after which the walker can reach no warp or edge.
pub(super) fn check_one_way_landings(
    world: &WorldGraph,
    proof: &Proof,
    is_broken: &TiSlice<MapId, bool>,
    diagnostics: &mut Diagnostics,
) {
    // With a goal, such a landing either ends the game or is a trap.
    if proof.one_way_landings.is_empty() || world.graph.goal.is_some() {
        return;
    }
    let leaves_the_map =
        |id: &MoveId| world.exits[*id].warp().is_some() || world.exits[*id].edge.is_some();
    let goes_on = |node: NodeId| {
        is_broken[world.map_of(node)] || world.graph.nodes[node].moves.iter().any(leaves_the_map)
    };
    let has_way_on = world.graph.leads_to(goes_on, |_| true);

    let survey = world.survey;
    for landing in &proof.one_way_landings {
        if has_way_on[landing.node] {
            continue;
        }
        let map = survey.maps[landing.warp.map];
        let warp = survey.warp(landing.warp);
        let there = survey.maps[world.map_of(landing.node)];
        let message = format!(
            "{} lands in `{}` with no way on at all",
            warp_title(map, warp),
            there.name
        );
        let help = "add a warp or an edge that can be walked to; if the game ends there, lead to an \
                    `external`";
        diagnostics
            .warning(Code::DeadEnd, map.source.span(warp.entry), message)
            .help(help)
            .on(&map.name, warp.cells.iter().copied());
    }
}

/// Warns of roads that run up to an edge of a town, and that no walker can follow across it.
pub(super) fn check_roads(survey: &Survey, town: MapId, diagnostics: &mut Diagnostics) {
    for side in Side::ALL {
        let edges = edges_on_side(survey, town, side);
        if edges.is_empty() {
            continue;
        }
        let mut passable = FxHashSet::default();
        for edge in &edges {
            for crossing in crossings(survey.maps, town, edge.value) {
                if is_passable(survey, town, edge.value, crossing) {
                    passable.insert(crossing.from);
                }
            }
        }
        let leads_on =
            |cell: &Cell| passable.contains(cell) || survey.regions[town].warp_at(*cell).is_some();
        for road in roads_to(survey.maps[town], side) {
            if !road.iter().any(leads_on) {
                report_road(survey, town, &edges, road, diagnostics);
            }
        }
    }
}

fn edges_on_side(survey: &Survey, town: MapId, side: Side) -> Vec<Spanned<Edge<MapId>>> {
    let mut edges = Vec::new();
    for &id in &survey.edges_of[town] {
        let declared = &survey.edges[id];
        for (from, edge) in declared.both_ways() {
            if from == town && edge.side == side {
                edges.push(Spanned::new(edge, declared.span));
            }
        }
    }
    edges
}

/// Whether some walker can make a crossing, one way or the other.
fn is_passable(survey: &Survey, town: MapId, edge: Edge<MapId>, crossing: Crossing) -> bool {
    let here = &survey.regions[town];
    let there = &survey.regions[edge.map];
    let back = edge.side.opposite();
    here.on_cell(crossing.from)
        .iter()
        .any(|(height, _)| there.enter(crossing.to, edge.side, height.value).is_some())
        || there
            .on_cell(crossing.to)
            .iter()
            .any(|(height, _)| here.enter(crossing.from, back, height.value).is_some())
}

/// The runs of road cells along a side of a map where a road leads to that side, rather than running
/// parallel to it.
fn roads_to(map: &Map, side: Side) -> Vec<Vec<Cell>> {
    let is_road = |cell: Cell| {
        map.collision
            .letters
            .get(cell)
            .is_some_and(|letter| map.roads.contains(&letter))
    };
    let inward = side.opposite().offset();
    let rim: Vec<Cell> = map.bounds().rim(side, 1).cells().collect();
    let mut roads = Vec::new();
    for run in rim.chunk_by(|a, b| is_road(*a) == is_road(*b)) {
        // The road must reach further in than it is wide, or else as far as `ROAD_DEPTH`.
        let depth = ROAD_DEPTH.min(run.len() as i32 + 1);
        if run
            .iter()
            .any(|cell| (0..depth).all(|step| is_road(*cell + inward * step)))
        {
            roads.push(run.to_vec());
        }
    }
    roads
}

/// Warns of one road. `edges` are the edges on the road's side of the town, and must not be empty.
fn report_road(
    survey: &Survey,
    town: MapId,
    edges: &[Spanned<Edge<MapId>>],
    road: Vec<Cell>,
    diagnostics: &mut Diagnostics,
) {
    let map = survey.maps[town];
    let side = edges[0].value.side;
    let mut span = edges[0].span;
    let mut beyond = "no town".to_owned();
    for edge in edges {
        let mut crossings = crossings(survey.maps, town, edge.value);
        if let Some(crossing) = crossings.find(|crossing| crossing.from == road[0]) {
            span = edge.span;
            beyond = what_is_at(survey.maps[edge.value.map], crossing.to);
        }
    }
    let message = format!(
        "the road that leaves `{}` to the {side} at {} meets {beyond}",
        map.name, road[0]
    );
    diagnostics
        .warning(Code::DeadEnd, span, message)
        .note(excerpt(map, road[0], &road))
        .help("line the roads up with `offset`, or open the other side")
        .on(&map.name, road);
}

fn what_is_at(map: &Map, cell: Cell) -> String {
    let what = match map.objects.iter().find(|object| object.blocks(cell)) {
        Some(object) => object.title(),
        None if map.collision.stand(cell).is_some() => format!("another height at {cell}"),
        None => format!("the {} at {cell}", map.terrain_name(cell)),
    };
    format!("{what} in `{}`", map.name)
}
