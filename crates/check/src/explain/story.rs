//! `unreachable-door`, `unreachable-warp` and `unwinnable`, where it is the story that bars the way.
//!
//! A path is *barred* if walkers could follow it but for the story. A [`Chain`] gives the reasons, each
//! of which explains the one before.

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashSet};
use source::{Code, Diagnostic, Diagnostics};
use world::condition_text;

use super::blocked::WayOut;
use super::mended::Mended;
use super::strictness::Strictness;
use super::stuck::StuckWalker;
use crate::proof::{Proof, WorldGraph};
use crate::search::{Moment, MoveId, RootId};
use crate::survey::{DoorwayKind, first_tread_below};
use crate::why::obstacles::unreachable_code;
use crate::why::{BarredPath, Chain, Reasoner};
use crate::wording::{Mention, warp_title};

/// A way out that walkers could come to if the story let them.
struct Barred {
    /// Why the story does not let them.
    chain: Chain,
    /// The move that would take the way out.
    last_move: MoveId,
    /// Whether walkers get as far as that move, so that nothing before it is to blame.
    is_reached: bool,
    /// Another way out that must be opened first.
    behind: Option<WayOut>,
}

type BarredWaysOut = IndexMap<WayOut, Barred, FxBuildHasher>;

pub(crate) fn report_unwinnable(reasoner: &Reasoner, proof: &Proof, diagnostics: &mut Diagnostics) {
    let world = reasoner.possibilities.world;
    let Some(goal) = &world.survey.story.goal else {
        return;
    };
    let mut message = format!("no play meets the goal `{}`", condition_text(&goal.value));
    let mut chain = Chain::default();
    if let Some(stuck) = stuck_at_root(world, proof, RootId::from(0)) {
        message += &format!(": {stuck}");
    } else {
        chain = reasoner.why_never(&goal.value);
        if let Some(cause) = chain.root_cause(", and ") {
            message += &format!(": {cause}");
        }
    }
    chain.add_to(diagnostics.error(Code::Unwinnable, goal.span, message));
}

/// If the cell of the start or of an entry is blocked in every new game, reports the first way out that no walker takes.
pub(crate) fn report_blocked_start(
    world: &WorldGraph,
    proof: &Proof,
    diagnostics: &mut Diagnostics,
) {
    let mut roots = world.graph.roots.keys();
    let Some(stuck) = roots.find_map(|root| stuck_at_root(world, proof, root)) else {
        return;
    };
    for id in world.graph.moves.keys() {
        if let Some(&way_out) = missed_ways_out(world, proof, id).first() {
            let barred = Barred {
                chain: Chain::default(),
                last_move: id,
                is_reached: false,
                behind: None,
            };
            let diagnostic = report(world, way_out, &barred, diagnostics);
            diagnostic.message += &format!(": {stuck}");
            return;
        }
    }
}

/// What blocks the start or an entry, as a clause. `None` if a walker can stand there.
fn stuck_at_root(world: &WorldGraph, proof: &Proof, root: RootId) -> Option<String> {
    let &node = world.graph.roots.get(root)?;
    if proof.coverage.is_reached[node] {
        return None;
    }
    let state = world.graph.new_game();
    let cell = world.start_of(root).start.landing.cell;
    let stuck = StuckWalker::new(world, &Moment { node, state }, cell).text;
    if root == RootId::from(0) {
        Some(format!("at the start {stuck}"))
    } else {
        Some(format!("at one of the `entries` {stuck}"))
    }
}

/// Reports the ways out that the story keeps shut, except those that are unreachable only because
/// another way out is shut.
pub(crate) fn report_barred_ways_out(
    reasoner: &Reasoner,
    proof: &Proof,
    mended: &mut Mended,
    diagnostics: &mut Diagnostics,
) {
    let world = reasoner.possibilities.world;
    let barred = find_barred(reasoner, proof);
    let mut followed = FxHashSet::default();
    for (&first, entry) in &barred {
        let map = world.exits[entry.last_move].map;
        mended.is_broken[map] = true;
        if Strictness::of(world.survey.maps[map]) == Strictness::Scripted {
            continue;
        }
        if let Some(way_out) = new_root_cause(&barred, first, &mut followed) {
            report(world, way_out, &barred[&way_out], diagnostics);
        }
    }
}

/// Follows the `behind` links from `first` to the root cause: the way out that lies behind no other, or
/// that closes a cycle. `None` if the links run into a way out that an earlier call put in `followed`,
/// since that call has already returned the same root cause.
fn new_root_cause(
    barred: &BarredWaysOut,
    first: WayOut,
    followed: &mut FxHashSet<WayOut>,
) -> Option<WayOut> {
    let mut followed_now = FxHashSet::default();
    let mut way_out = first;
    while followed.insert(way_out) {
        followed_now.insert(way_out);
        way_out = barred[&way_out].behind.unwrap_or(way_out);
    }
    if followed_now.contains(&way_out) {
        Some(way_out)
    } else {
        None
    }
}

/// The edge that a move crosses, the doorway that it enters and the warp that it takes, in that order. Each
/// is listed only if no walker takes it and that is an error.
fn missed_ways_out(world: &WorldGraph, proof: &Proof, id: MoveId) -> Vec<WayOut> {
    let survey = world.survey;
    let exit = world.exits[id];
    let mut ways_out = Vec::new();
    if let Some(edge) = exit.edge
        && !survey.edges[edge].may_be_closed
    {
        ways_out.push(WayOut::Edge(edge));
    }
    ways_out.extend(exit.doorway().map(WayOut::Doorway));
    if let Some(warp) = exit.warp()
        && (survey.warp(warp).must_be_taken()
            || proof.reach.is_missed_ferry(survey, world.links, warp))
    {
        ways_out.push(WayOut::Warp(warp));
    }
    ways_out.retain(|way_out| !way_out.is_taken(&proof.reach));
    ways_out
}

fn find_barred(reasoner: &Reasoner, proof: &Proof) -> BarredWaysOut {
    let world = reasoner.possibilities.world;
    // For each missed way out, the cheapest path through it, with that path's last move.
    let mut cheapest = IndexMap::<WayOut, (BarredPath, MoveId), FxBuildHasher>::default();
    for id in world.graph.moves.keys() {
        if let Some(path) = reasoner.paths.ending_with(id) {
            for way_out in missed_ways_out(world, proof, id) {
                let known = cheapest.entry(way_out).or_insert((path, id));
                *known = (path, id).min(*known);
            }
        }
    }
    let mut barred = BarredWaysOut::default();
    for (way_out, (path, last_move)) in cheapest {
        let chain = reasoner.why_barred(path);
        let mut behind = None;
        for id in [path.first_way_out, chain.first_way_out]
            .into_iter()
            .flatten()
        {
            if let Some(&other) = missed_ways_out(world, proof, id).first()
                && other != way_out
            {
                behind = Some(other);
                break;
            }
        }
        let entry = Barred {
            chain,
            last_move,
            is_reached: path.first_move == last_move,
            behind,
        };
        barred.insert(way_out, entry);
    }
    // One message does for both ends of a stair.
    for index in 0..barred.len() {
        if let Some((&WayOut::Doorway(head), _)) = barred.get_index(index)
            && world.survey.doorway(head).kind == DoorwayKind::StairHead
            && barred.contains_key(&WayOut::Doorway(first_tread_below(head)))
        {
            barred[index].behind = Some(WayOut::Doorway(first_tread_below(head)));
        }
    }
    barred
}

fn report<'d>(
    world: &WorldGraph,
    way_out: WayOut,
    barred: &Barred,
    diagnostics: &'d mut Diagnostics,
) -> &'d mut Diagnostic {
    let survey = world.survey;
    let exit = world.exits[barred.last_move];
    let mut map = survey.maps[exit.map];
    let mut cell = exit.to();
    let verb = if barred.is_reached {
        "passes"
    } else {
        "reaches"
    };
    let (code, span, mut message) = match way_out {
        WayOut::Warp(warp) => {
            let warp = survey.warp(warp);
            let message = format!("no route {verb} {}", warp_title(map, warp));
            (unreachable_code(warp), map.source.span(warp.entry), message)
        }
        WayOut::Doorway(doorway) => {
            let door = survey.doorway(doorway);
            let Mention { title, span } = Mention::doorway(map, door);
            (door.code(), span, format!("no route {verb} {title}"))
        }
        WayOut::Edge(edge) => {
            let there = &map.name;
            map = survey.maps[world.map_of(world.graph.moves[barred.last_move].from)];
            cell = exit.from();
            let message = format!("no route crosses from `{}` into `{there}`", map.name);
            (Code::UnreachableWarp, survey.edges[edge].span, message)
        }
    };
    if let Some(reason) = barred.chain.reasons.first() {
        let barrier = &reason.barrier;
        let subject = if barrier.subject.span == span {
            "it"
        } else {
            &barrier.subject.title
        };
        message += &format!(
            ": {subject} {}, and {}",
            barrier.predicate, reason.cause.text
        );
    }
    let diagnostic = diagnostics.error(code, span, message).on(&map.name, [cell]);
    barred.chain.add_to(diagnostic);
    diagnostic
}
