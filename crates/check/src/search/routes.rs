//! Finding a play from the start to the goal, or to a place.

use super::explore::AtGoal;
use super::ferries::drop_needless_rides;
use super::graph::{Graph, MoveId, NodeId, RootId};
use super::plan::{Moment, Plan};
use super::planner::{Planner, Walk};
use super::questions::{Question, QuestionId};
use super::sets::{Result, StateSet};
use super::solver::Search;
use super::state::State;

/// What a walker may set out for.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Aim {
    /// To stand on this node.
    Node(NodeId),
    /// To be able to make this move.
    Move(MoveId),
}

impl Aim {
    /// The node that the walker must come to.
    fn node(self, graph: &Graph) -> NodeId {
        match self {
            Self::Node(node) => node,
            Self::Move(id) => graph.moves[id].from,
        }
    }
}

/// The first district in which plays from the start meet the goal, with the states in which they meet
/// it.
fn goal_met(search: &Search) -> Result<Option<Question>> {
    for district in search.outline.districts.members.keys() {
        let states = search.judged.states(district).and(&search.system.goal)?;
        if !states.is_empty() {
            return Ok(Some(Question { district, states }));
        }
    }
    Ok(None)
}

/// Whether some play from the start meets the goal.
pub(crate) fn can_win(search: &Search) -> Result<bool> {
    search.algebra.space.run(|| Ok(goal_met(search)?.is_some()))
}

/// `None` if no play from the start meets the goal.
pub(crate) fn plan_to_goal(search: &Search) -> Result<Option<Plan>> {
    let Search {
        system, algebra, ..
    } = search;
    algebra.space.run(|| {
        let Some(Question { district, states }) = goal_met(search)? else {
            return Ok(None);
        };
        let path = search
            .judged
            .path_to(system, algebra, district, &states, AtGoal::Stop)?;
        let planner = search.planner(system);
        let mut plan = planner.follow(path);
        let has_won = |moment: &Moment| algebra.space.contains(&system.goal, &moment.state);
        planner.trim(&mut plan, Walk::Anywhere, |_| true, has_won);
        let last_node = plan.last().node;
        drop_needless_rides(search, &planner, &mut plan, last_node, |end| {
            if has_won(end) {
                vec![end.node]
            } else {
                Vec::new()
            }
        });
        Ok(Some(plan))
    })
}

/// A play from the start after which one of `aims` is only a walk away, and that aim.
pub(crate) fn plan_to_any(search: &Search, aims: &[Aim]) -> Result<Option<(Plan, Aim)>> {
    let algebra = &search.algebra;
    algebra.space.run(|| {
        let system = &*search.system_past_goal()?;
        let exploration = search.explore_from(system, RootId::from(0))?;
        let planner = search.planner(system);
        let is_near = |id: QuestionId, moment: &Moment| {
            let question = &search.questions.all[id];
            algebra.space.contains(&question.states, &moment.state)
                && planner
                    .district(moment)
                    .is_some_and(|here| planner.can_walk(here, question.district, &moment.state))
        };
        let near_aim = |moment: &Moment| {
            let mut aims = aims.iter().copied();
            aims.find(|aim| {
                questions_of(search, *aim)
                    .iter()
                    .any(|id| is_near(*id, moment))
            })
        };
        for &id in aims.iter().flat_map(|aim| questions_of(search, *aim)) {
            let question = &system.questions[id];
            let states = exploration.answer(question)?;
            if states == StateSet::Empty {
                continue;
            }
            let path =
                exploration.path_to(system, algebra, question.district, &states, AtGoal::GoOn)?;
            let mut plan = planner.follow(path);
            planner.add_harmless_until(&mut plan, near_aim);
            planner.trim(
                &mut plan,
                Walk::Anywhere,
                |_| true,
                |end| near_aim(end).is_some(),
            );
            let aim = near_aim(plan.last()).expect("the plan ends near an aim");
            let aim = drop_rides_on_the_way(search, &planner, &mut plan, aim, aims);
            return Ok(Some((plan, aim)));
        }
        Ok(None)
    })
}

/// Leaves the needless ferry rides out of a plan that leads to `aim`. Gives the aim that the plan then
/// leads to, which may be another of `aims`.
fn drop_rides_on_the_way(
    search: &Search,
    planner: &Planner,
    plan: &mut Plan,
    aim: Aim,
    aims: &[Aim],
) -> Aim {
    let graph = search.model.graph;
    let is_open = |aim: &Aim, state: &State| {
        let states = match *aim {
            Aim::Node(node) => search.model.bears(node),
            Aim::Move(id) => &search.model.moves[id].guard,
        };
        search.algebra.space.contains(states, state)
    };
    let node = drop_needless_rides(search, planner, plan, aim.node(graph), |end| {
        let open = aims.iter().filter(|aim| is_open(aim, &end.state));
        open.map(|aim| aim.node(graph)).collect()
    });
    let state = &plan.last().state;
    let mut candidates = aims.iter().copied();
    candidates
        .find(|aim| aim.node(graph) == node && is_open(aim, state))
        .unwrap_or(aim)
}

/// The questions, each a district and a set of states, that tell whether an aim can be reached.
pub(super) fn questions_of<'s>(search: &'s Search, aim: Aim) -> &'s [QuestionId] {
    match aim {
        Aim::Node(node) => &search.questions.nodes[node],
        Aim::Move(id) => &search.questions.moves[id],
    }
}
