//! A trap in a world with no story: a step that leaves the walker no way home.

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;
use source::{Name, Span};

use super::scope::Scope;
use super::trap_story::{SHOWN_STEPS, TrapText, last_lines};
use crate::plays::{Itinerary, picked_up};
use crate::proof::WorldGraph;
use crate::search::{Aim, Coverage, MoveId, NodeId, Plan};
use crate::wording::{quoted_list, warp_title};

/// `coverage` is what plays do after the plan's end. Without it no key is named.
pub(super) fn tell_walk(
    world: &WorldGraph,
    plan: &Plan,
    itinerary: &Itinerary,
    homes: &[Aim],
    coverage: Option<&Coverage>,
) -> TrapText {
    let survey = world.survey;
    let last = plan.moves.last();
    let id = last
        .expect("a play begins at home, so a move stranded it")
        .id;
    let (fatal, span) = describe_move(world, id);
    let mut message = format!("there is no way home after {fatal}");
    let keys = coverage.map_or(Vec::new(), |coverage| lacking_keys(world, homes, coverage));
    if !keys.is_empty() {
        message += &format!(" without the key {}", quoted_list(&keys));
    }
    let exit = world.exits[id];
    let help = if exit.warp().is_some() && Scope::of(survey.maps[exit.map]) == Scope::Strict {
        "add a way back, or `one_way = true` if none is meant"
    } else {
        "add a way back, such as stairs or a gap"
    };
    let first_map = &survey.maps[world.map_of(plan.first.node)].name;
    TrapText {
        message,
        fatal,
        span,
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

/// The keys of the locks that a stranded walker comes to and cannot open, and that lead home.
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
            && let Some(key) = world.exits[id]
                .warp()
                .and_then(|warp| world.links.lock(warp))
        {
            keys.insert(key);
        }
    }
    let names = keys.into_iter().map(|key| world.survey.keys.name(key));
    names.cloned().collect()
}

/// The last steps of a trap's play, a line each. Plain steps within a map are left out.
fn route_in(world: &WorldGraph, itinerary: &Itinerary) -> String {
    let mut lines = Vec::new();
    for played in itinerary.moves.iter().rev() {
        for key in picked_up(world, played.to, played.before, played.after)
            .into_iter()
            .rev()
        {
            lines.push(format!(
                "picking up the key `{}`",
                world.survey.keys.name(key)
            ));
        }
        let exit = world.exits[played.id];
        if exit.warp().is_some() || exit.ledge.is_some() || exit.edge.is_some() {
            lines.push(describe_move(world, played.id).0);
        }
        if lines.len() > SHOWN_STEPS {
            break;
        }
    }
    lines.reverse();
    last_lines(lines)
}

/// A move in a message's words, and where it is written.
fn describe_move(world: &WorldGraph, id: MoveId) -> (String, Span) {
    let survey = world.survey;
    let exit = world.exits[id];
    let here = survey.maps[world.map_of(world.graph.moves[id].from)];
    let there = survey.maps[exit.map];
    if let Some(warp) = exit.warp() {
        let warp = survey.warp(warp);
        let text = format!("taking {} in `{}`", warp_title(there, warp), there.name);
        (text, there.source.span(warp.entry))
    } else if let Some(ledge) = exit.ledge {
        let text = format!("jumping the ledge at {ledge} in `{}`", there.name);
        (text, there.source.ledge_span(ledge))
    } else if let Some(edge) = exit.edge {
        let cell = here.source.cell_in_file(exit.from());
        let text = format!(
            "crossing from `{}` into `{}` at {cell}",
            here.name, there.name
        );
        (text, survey.edges[edge].span)
    } else {
        let cell = there.source.cell_in_file(exit.to());
        let text = format!("stepping onto {cell} in `{}`", there.name);
        (text, there.source.top())
    }
}
