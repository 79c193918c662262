//! Removing from a route the ferry rides that the walker can do without by going on foot.
//!
//! A *ferry* is a thing that takes the walker elsewhere. To the search a ride that changes nothing is
//! mere walking, but to a player it is a step of the route. So each ride is first made a move of the
//! plan. The plan is then replayed without each ride in turn, and the ride is dropped if the plan still
//! works.

use super::graph::{Graph, MoveId, MoveKind, NodeId};
use super::plan::{Moment, Plan, PlannedMove};
use super::planner::Planner;
use super::solver::Search;
use super::walks::{Permission, Walks};

/// Leaves the needless rides out of a plan. After the plan's last move the walker walks on to
/// `last_node`.
///
/// Returns the node that the walker walks on to after the shortened plan. `ends` lists the nodes that
/// are acceptable for that, given the plan's last moment.
pub(super) fn drop_needless_rides(
    search: &Search,
    planner: &Planner,
    plan: &mut Plan,
    mut last_node: NodeId,
    ends: impl Fn(&Moment) -> Vec<NodeId>,
) -> NodeId {
    let graph = search.model.graph;
    if !graph.moves.keys().any(|id| is_ride(graph, id)) {
        return last_node;
    }
    add_rides(search, plan, last_node);
    // Any earlier use may only be doing what a later ride would do by itself.
    let mut is_before_ride_with_effect = false;
    for index in (0..plan.moves.len()).rev() {
        let id = plan.moves[index].id;
        let changes = &search.model.moves[id].changes;
        is_before_ride_with_effect |=
            is_ride(graph, id) && changes.iter().any(|change| !change.writes.is_empty());
        if (is_ride(graph, id) || is_before_ride_with_effect)
            && let Some((rest, end)) = replay_without(search, planner, plan, index, &ends)
        {
            plan.moves.truncate(index);
            plan.moves.extend(rest);
            last_node = end;
        }
    }
    last_node
}

fn is_ride(graph: &Graph, id: MoveId) -> bool {
    graph.moves[id].uses_thing && graph.moves[id].kind == MoveKind::Warp
}

/// Puts into a plan the rides that its walks need, up to `last_node`.
fn add_rides(search: &Search, plan: &mut Plan, last_node: NodeId) {
    let graph = search.model.graph;
    for step in std::mem::take(&mut plan.moves) {
        add_rides_to(search, plan, graph.moves[step.id].from);
        plan.moves.push(step);
    }
    add_rides_to(search, plan, last_node);
}

fn add_rides_to(search: &Search, plan: &mut Plan, node: NodeId) {
    let graph = search.model.graph;
    let now = plan.last().clone();
    let mut walks = search.walks(now.clone(), |id| {
        Permission::ferries_only_if_needed(graph, id)
    });
    let walk = walks.back_from(node).expect("the plan has a walk here");
    let rides: Vec<MoveId> = walk.filter(|id| is_ride(graph, *id)).collect();
    for id in rides.into_iter().rev() {
        let after = Moment {
            node: graph.moves[id].next_node().expect("a walk goes on"),
            state: now.state.clone(),
        };
        plan.moves.push(PlannedMove { id, after });
    }
}

/// Replays a plan without the move at index `skipped`. If the plan still works, gives the moves that
/// follow that index, and the node to end on.
fn replay_without(
    search: &Search,
    planner: &Planner,
    plan: &Plan,
    skipped: usize,
    ends: impl Fn(&Moment) -> Vec<NodeId>,
) -> Option<(Vec<PlannedMove>, NodeId)> {
    let graph = search.model.graph;
    let mut now = plan.moment(skipped).clone();
    let mut rest = Vec::new();
    for step in &plan.moves[skipped + 1..] {
        let mut walks = walks_on_foot(search, &now);
        let mut candidates = vec![step.id];
        if let Some(action) = graph.moves[step.id].action {
            candidates.extend(&graph.moves_by_action[&action]);
        }
        let made = candidates.into_iter().find_map(|id| {
            let made = planner.make_in_place(id, &now.state, &step.after.state)?;
            walks.back_from(graph.moves[id].from).and(Some(made))
        });
        match made {
            Some(made) => {
                now = made.after.clone();
                rest.push(made);
            }
            // A later ride that cannot be made is dropped too: it may have been the way back from the
            // skipped ride.
            None if is_ride(graph, step.id) => {}
            None => return None,
        }
    }
    let mut walks = walks_on_foot(search, &now);
    let end = ends(&now)
        .into_iter()
        .find(|end| walks.back_from(*end).is_some())?;
    Some((rest, end))
}

fn walks_on_foot<'a>(search: &'a Search, from: &Moment) -> Walks<'a> {
    let graph = search.model.graph;
    search.walks(from.clone(), |id| {
        if graph.moves[id].uses_thing {
            Permission::Never
        } else {
            Permission::Freely
        }
    })
}
