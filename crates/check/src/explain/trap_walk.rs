//! A trap in a world with no story: a step that leaves the walker no way home.

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;
use source::Name;

use super::strictness::Strictness;
use super::trap_text::{SHOWN_STEPS, TrapText, last_lines};
use crate::plays::{Itinerary, keys_picked_up};
use crate::proof::WorldGraph;
use crate::search::{Aim, Coverage, MoveId, NodeId, Plan};
use crate::wording::{Mention, quoted_list, warp_title};

/// `coverage` has the nodes and moves that the walker can still reach after the plan's last move. If it
/// is `None`, the message names no missing key.
pub(super) fn describe_walking_trap(
    world: &WorldGraph,
    plan: &Plan,
    itinerary: &Itinerary,
    homes: &[Aim],
    coverage: Option<&Coverage>,
) -> TrapText {
    let survey = world.survey;
    let id = plan
        .moves
        .last()
        .expect("a play begins at home, so a move stranded it")
        .id;
    let fatal = mention_move(world, id);
    let mut message = format!("there is no way home after {}", fatal.title);
    if let Some(coverage) = coverage {
        let keys = lacking_keys(world, homes, coverage);
        if !keys.is_empty() {
            message += &format!(" without the key {}", quoted_list(&keys));
        }
    }
    let exit = world.exits[id];
    let help =
        if exit.warp().is_some() && Strictness::of(survey.maps[exit.map]) == Strictness::Strict {
            "add a way back, or `one_way = true` if none is meant"
        } else {
            "add a way back, such as stairs or a gap"
        };
    let first_map = &survey.maps[world.map_of(plan.first.node)].name;
    TrapText {
        message,
        fatal_step: fatal.title,
        span: fatal.span,
        map: exit.map,
        cell: exit.ledge.unwrap_or(exit.to()),
        route: format!(
            "the route in, from `{first_map}`:\n{}",
            route_in(world, itinerary)
        ),
        chain: None,
        blocker: None,
        help: Some(help),
    }
}

/// The keys that a stranded walker lacks: those of the locked warps that the walker can reach but not
/// open, and that lead towards home.
fn lacking_keys(world: &WorldGraph, homes: &[Aim], coverage: &Coverage) -> Vec<Name> {
    let graph = &world.graph;
    let home_node = |home: &Aim| match *home {
        Aim::Node(node) => node,
        Aim::Move(id) => graph.moves[id].from,
    };
    let home_nodes: FxHashSet<NodeId> = homes.iter().map(home_node).collect();
    let leads_home = graph.leads_to(|node| home_nodes.contains(&node), |_| true);
    let mut keys = BTreeSet::new();
    for (id, step) in graph.moves.iter_enumerated() {
        if coverage.is_reached[step.from]
            && !coverage.is_taken[id]
            && step.next_node().is_some_and(|next| leads_home[next])
            && let Some(warp) = world.exits[id].warp()
            && let Some(key) = world.links.lock(warp)
        {
            keys.insert(key);
        }
    }
    keys.into_iter()
        .map(|key| world.survey.keys.name(key).clone())
        .collect()
}

/// The last steps of a trap's play, a line each. Plain steps within a map are left out.
fn route_in(world: &WorldGraph, itinerary: &Itinerary) -> String {
    let mut lines = Vec::new();
    for played in itinerary.moves.iter().rev() {
        let keys = keys_picked_up(world, played.to, played.before, played.after);
        for key in keys.into_iter().rev() {
            let name = world.survey.keys.name(key);
            lines.push(format!("picking up the key `{name}`"));
        }
        let exit = world.exits[played.id];
        if exit.warp().is_some() || exit.ledge.is_some() || exit.edge.is_some() {
            lines.push(mention_move(world, played.id).title);
        }
        if lines.len() > SHOWN_STEPS {
            break;
        }
    }
    lines.reverse();
    last_lines(lines)
}

/// A move in words such as "jumping the ledge at [3, 4] in `hill`".
fn mention_move(world: &WorldGraph, id: MoveId) -> Mention {
    let survey = world.survey;
    let exit = world.exits[id];
    let here = survey.maps[world.map_of(world.graph.moves[id].from)];
    let there = survey.maps[exit.map];
    if let Some(warp) = exit.warp() {
        let warp = survey.warp(warp);
        let title = format!("taking {} in `{}`", warp_title(there, warp), there.name);
        Mention {
            title,
            span: there.source.span(warp.entry),
        }
    } else if let Some(ledge) = exit.ledge {
        let title = format!("jumping the ledge at {ledge} in `{}`", there.name);
        Mention {
            title,
            span: there.source.ledge_span(ledge),
        }
    } else if let Some(edge) = exit.edge {
        let cell = here.source.cell_in_file(exit.from());
        let title = format!(
            "crossing from `{}` into `{}` at {cell}",
            here.name, there.name
        );
        Mention {
            title,
            span: survey.edges[edge].span,
        }
    } else {
        let cell = there.source.cell_in_file(exit.to());
        let title = format!("stepping onto {cell} in `{}`", there.name);
        Mention {
            title,
            span: there.source.top(),
        }
    }
}
