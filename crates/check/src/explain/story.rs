//! `unreachable-door`, `unreachable-warp` and `unwinnable`, where it is the story that bars the way.

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashSet};
use source::{Code, Diagnostics};
use world::condition_text;

use super::blocked::WayOut;
use super::mended::Mended;
use super::scope::Scope;
use super::stuck::Stuck;
use crate::proof::{Proof, WorldGraph};
use crate::search::{Moment, MoveId, RootId};
use crate::why::obstacles::unreachable_code;
use crate::why::{Chain, Reasoner, Way};
use crate::wording::warp_title;

/// A way out that walkers could come to if the story let them.
struct Barred {
    chain: Chain,
    /// The move that would take it.
    last: MoveId,
    /// Whether it is itself the first barrier.
    is_own: bool,
    /// Another that must be opened first.
    behind: Option<WayOut>,
}

type AllBarred = IndexMap<WayOut, Barred, FxBuildHasher>;

pub(crate) fn report_unwinnable(reasoner: &Reasoner, proof: &Proof, diagnostics: &mut Diagnostics) {
    let world = reasoner.prospects.world;
    let Some(goal) = &world.survey.story.goal else {
        return;
    };
    let mut message = format!("no play meets the goal `{}`", condition_text(&goal.value));
    let mut chain = Chain::default();
    if let Some(stuck) = stuck_at_start(world, proof) {
        message += &format!(": at the start {stuck}");
    } else {
        chain = reasoner.why_never(&goal.value);
        message.extend(chain.root(", and ").map(|root| format!(": {root}")));
    }
    chain.add_to(diagnostics.error(Code::Unwinnable, goal.span, message));
}

/// Reports a start whose cell is blocked in every new game.
pub(crate) fn report_blocked_start(
    world: &WorldGraph,
    proof: &Proof,
    diagnostics: &mut Diagnostics,
) {
    if world.graph.goal.is_none()
        && let Some(stuck) = stuck_at_start(world, proof)
    {
        let message = format!("no way out of the start can be taken: {stuck}");
        let span = world.start_of(RootId::from(0)).span;
        diagnostics.error(Code::UnreachableWarp, span, message);
    }
}

fn stuck_at_start(world: &WorldGraph, proof: &Proof) -> Option<String> {
    let &node = world.graph.roots.first()?;
    if proof.coverage.is_reached[node] {
        return None;
    }
    let state = world.graph.new_game();
    let cell = world.start_of(RootId::from(0)).start.landing.cell;
    Some(Stuck::new(world, &Moment { node, state }, cell).text)
}

/// Reports the ways out that the story keeps shut, but none that lies only behind another.
pub(crate) fn report_barred_ways_out(
    reasoner: &Reasoner,
    proof: &Proof,
    mended: &mut Mended,
    diagnostics: &mut Diagnostics,
) {
    let world = reasoner.prospects.world;
    let barred = find_barred(reasoner, proof);
    let mut reported = FxHashSet::default();
    let mut followed = FxHashSet::default();
    for (&first, entry) in &barred {
        let map = world.exits[entry.last].map;
        mended.is_broken[map] = true;
        if Scope::of(world.survey.maps[map]) == Scope::Scripted {
            continue;
        }
        // One that has been followed before leads to one that is reported.
        let mut path = FxHashSet::default();
        let mut way_out = first;
        while followed.insert(way_out) {
            path.insert(way_out);
            way_out = barred[&way_out].behind.unwrap_or(way_out);
        }
        if path.contains(&way_out) && reported.insert(way_out) {
            report(world, way_out, &barred[&way_out], diagnostics);
        }
    }
}

/// The ways out that a move takes and that no walker has: its edge, then its warp.
fn missed_by(world: &WorldGraph, proof: &Proof, id: MoveId) -> Vec<WayOut> {
    let survey = world.survey;
    let exit = world.exits[id];
    let edge = exit.edge.filter(|edge| !survey.edges[*edge].may_be_closed);
    let warp = exit.warp().filter(|&warp| {
        survey.warp(warp).must_be_taken() || proof.reach.is_missed_ferry(survey, world.links, warp)
    });
    let mut ways_out: Vec<WayOut> = edge.map(WayOut::Edge).into_iter().collect();
    ways_out.extend(warp.map(WayOut::Warp));
    ways_out.retain(|way_out| !way_out.is_taken(&proof.reach));
    ways_out
}

fn find_barred(reasoner: &Reasoner, proof: &Proof) -> AllBarred {
    let world = reasoner.prospects.world;
    let mut best = IndexMap::<WayOut, (Way, MoveId), FxBuildHasher>::default();
    for id in world.graph.moves.keys() {
        if let Some(way) = reasoner.frontier.through(id) {
            for way_out in missed_by(world, proof, id) {
                let known = best.entry(way_out).or_insert((way, id));
                *known = (way, id).min(*known);
            }
        }
    }
    let mut barred = AllBarred::default();
    for (way_out, (way, last)) in best {
        let chain = reasoner.why_barred(way);
        let others = [way.first_way_out, chain.behind].into_iter().flatten();
        let mut others = others.filter_map(|id| missed_by(world, proof, id).first().copied());
        let entry = Barred {
            behind: others.find(|other| *other != way_out),
            is_own: way.first == last,
            chain,
            last,
        };
        barred.insert(way_out, entry);
    }
    barred
}

fn report(world: &WorldGraph, way_out: WayOut, barred: &Barred, diagnostics: &mut Diagnostics) {
    let survey = world.survey;
    let exit = world.exits[barred.last];
    let mut map = survey.maps[exit.map];
    let mut cell = exit.to();
    let (code, span, mut message) = match way_out {
        WayOut::Warp(warp) => {
            let warp = survey.warp(warp);
            let verb = if barred.is_own { "passes" } else { "reaches" };
            let message = format!("no route {verb} {}", warp_title(map, warp));
            (unreachable_code(warp), map.source.span(warp.entry), message)
        }
        WayOut::Edge(edge) => {
            let there = &map.name;
            map = survey.maps[world.map_of(world.graph.moves[barred.last].from)];
            cell = exit.from();
            let message = format!("no route crosses from `{}` into `{there}`", map.name);
            (Code::UnreachableWarp, survey.edges[edge].span, message)
        }
    };
    if let Some((barrier, cause)) = barred.chain.links.first() {
        let subject = if barrier.span == span {
            "it"
        } else {
            &barrier.subject
        };
        message += &format!(": {subject} {}, and {}", barrier.predicate, cause.text);
    }
    let diagnostic = diagnostics.error(code, span, message).on(&map.name, [cell]);
    barred.chain.add_to(diagnostic);
}
