//! Making plans from what the search has found, and leaving out what they do not need.
//!
//! The search leaves out *harmless* moves, whose timing changes no answer, so the planner puts back the
//! ones that a play needs. The *game's variables* are flags that the game's own code may change on a
//! warp.

use rustc_hash::FxHashSet;

use super::change::Algebra;
use super::districts::DistrictId;
use super::explore::RulePath;
use super::graph::{MoveId, NodeId};
use super::model::Model;
use super::plan::{Moment, Plan, PlannedMove};
use super::state::State;
use super::system::System;
use super::transitions::{Outline, Transition};

/// How far a walker may walk between two moves of a plan.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Walk {
    /// Only within one district, so that every step that cannot be undone is a move of the plan.
    WithinDistrict,
    /// To any place that can be reached with no change to the state.
    Anywhere,
}

/// Makes plans by playing them one state at a time, with the harmless moves included.
pub(super) struct Planner<'a> {
    pub model: &'a Model<'a>,
    pub algebra: &'a Algebra,
    pub outline: &'a Outline,
    pub system: &'a System,
}

impl Planner<'_> {
    pub(super) fn district(&self, moment: &Moment) -> Option<DistrictId> {
        self.district_at(moment.node, &moment.state)
    }

    fn district_at(&self, node: NodeId, state: &State) -> Option<DistrictId> {
        let space = &self.algebra.space;
        self.outline.districts.find(space, node, state)
    }

    /// The plan that follows a play from the search, with the harmless moves that the search left out.
    pub(super) fn follow(&self, path: RulePath) -> Plan {
        let mut plan = Plan {
            root: path.root,
            first: Moment {
                node: self.model.graph.roots[path.root],
                state: path.first,
            },
            moves: Vec::new(),
        };
        for (rule, after) in path.steps {
            let transition = &self.outline.transitions[self.system.rules[rule].transition];
            let make = |moment: &Moment| self.make_transition(transition, moment, &after);
            let step = self.add_harmless_until(&mut plan, make);
            plan.moves.push(step);
        }
        plan
    }

    /// Adds harmless moves to a plan until `attempt` succeeds, as the search has shown that it will.
    pub(super) fn add_harmless_until<T>(
        &self,
        plan: &mut Plan,
        attempt: impl Fn(&Moment) -> Option<T>,
    ) -> T {
        if let Some(success) = attempt(plan.last()) {
            return success;
        }
        let district = self.district(plan.last());
        let mut harmless = Vec::new();
        for &index in &self.system.harmless {
            let transition = &self.outline.transitions[index];
            if Some(transition.from) == district {
                harmless.push(transition);
            }
        }
        loop {
            let count = plan.moves.len();
            for transition in &harmless {
                let now = plan.last();
                if let Some(step) = self.make_transition(transition, now, &now.state)
                    && step.after.state != now.state
                {
                    plan.moves.push(step);
                    if let Some(success) = attempt(plan.last()) {
                        return success;
                    }
                }
            }
            assert!(plan.moves.len() > count, "the harmless moves lead on");
            harmless.reverse();
        }
    }

    /// Makes a transition, if that is possible at the moment `now`. The game's variables take their new
    /// values from `choice`.
    fn make_transition(
        &self,
        transition: &Transition,
        now: &Moment,
        choice: &State,
    ) -> Option<PlannedMove> {
        let space = &self.algebra.space;
        let state = self.algebra.apply(&transition.change, &now.state, choice)?;
        let mut moves = transition.moves.iter();
        let &(id, _) = moves.find(|(_, states)| space.contains(states, &now.state))?;
        let node = self.model.graph.moves[id].next_node()?;
        Some(PlannedMove {
            id,
            after: Moment { node, state },
        })
    }

    /// Makes a planned move again, from the moment `now`. With [`Walk::Anywhere`], another move with
    /// the same action may be made instead.
    fn repeat(&self, step: &PlannedMove, now: &Moment, walk: Walk) -> Option<PlannedMove> {
        let graph = self.model.graph;
        let make = |id: MoveId| self.make_move(id, now, &step.after.state, walk);
        let others = match (walk, graph.moves[step.id].action) {
            (Walk::Anywhere, Some(action)) => &graph.moves_by_action[&action][..],
            _ => &[],
        };
        make(step.id).or_else(|| others.iter().copied().find_map(make))
    }

    /// Walks to a move and makes it, if that can be done. The game's variables take their new values
    /// from `choice`.
    fn make_move(
        &self,
        id: MoveId,
        now: &Moment,
        choice: &State,
        walk: Walk,
    ) -> Option<PlannedMove> {
        let made = self.make_in_place(id, &now.state, choice)?;
        let here = self.district(now)?;
        let there = self.district_at(self.model.graph.moves[id].from, &now.state)?;
        if here != there && !(walk == Walk::Anywhere && self.can_walk(here, there, &now.state)) {
            return None;
        }
        Some(made)
    }

    /// Makes a move, for a walker who has come to its node with `state`.
    pub(super) fn make_in_place(
        &self,
        id: MoveId,
        state: &State,
        choice: &State,
    ) -> Option<PlannedMove> {
        let mut changes = self.model.moves[id].changes.iter();
        let state = changes.find_map(|change| self.algebra.apply(change, state, choice))?;
        let node = self.model.graph.moves[id].next_node()?;
        Some(PlannedMove {
            id,
            after: Moment { node, state },
        })
    }

    /// Whether transitions that leave a state as it is lead from one district to another.
    pub(super) fn can_walk(&self, from: DistrictId, to: DistrictId, state: &State) -> bool {
        if from == to {
            return true;
        }
        let mut found = FxHashSet::default();
        found.insert(from);
        let mut pending = vec![from];
        while let Some(district) = pending.pop() {
            for transition in self.outline.transitions_from(district) {
                if !found.contains(&transition.to)
                    && self
                        .algebra
                        .apply(&transition.change, state, state)
                        .as_ref()
                        == Some(state)
                {
                    if transition.to == to {
                        return true;
                    }
                    found.insert(transition.to);
                    pending.push(transition.to);
                }
            }
        }
        false
    }

    /// Leaves out every move that a plan can do without, and every pair of moves that undo each other.
    /// The plan must still end at a moment for which `may_end` holds, and `may_pass` must hold before
    /// each move.
    pub(super) fn trim(
        &self,
        plan: &mut Plan,
        walk: Walk,
        may_pass: impl Fn(&Moment) -> bool,
        may_end: impl Fn(&Moment) -> bool,
    ) {
        // Replays the plan without the moves at the `skipped` indices. Gives the moves that follow the
        // first of those indices, or `None` if the plan no longer comes to a valid end. A move that can
        // no longer be made is left out too.
        let replay = |plan: &Plan, skipped: &[usize]| {
            let mut rest: Vec<PlannedMove> = Vec::new();
            let start = plan.moment(skipped[0]);
            if may_end(start) {
                return Some(rest);
            }
            for (index, step) in plan.moves.iter().enumerate().skip(skipped[0]) {
                let now = rest.last().map_or(start, |last| &last.after);
                if !skipped.contains(&index)
                    && let Some(made) = self.repeat(step, now, walk)
                {
                    if may_end(&made.after) {
                        rest.push(made);
                        return Some(rest);
                    }
                    if !may_pass(&made.after) {
                        return None;
                    }
                    rest.push(made);
                }
            }
            None
        };
        // Each pass goes from the last move to the first, so that a move which was needed only for a
        // dropped move is dropped in the same pass.
        loop {
            let count = plan.moves.len();
            for index in (0..count).rev() {
                let mut rest = replay(plan, &[index]);
                if rest.is_none()
                    && let Some(repeat) = next_repeat(plan, index)
                {
                    rest = replay(plan, &[index, repeat]);
                }
                if let Some(rest) = rest {
                    plan.moves.truncate(index);
                    plan.moves.extend(rest);
                }
            }
            if plan.moves.len() == count {
                return;
            }
        }
    }
}

/// The index at which a plan next makes the same move as at `index`.
fn next_repeat(plan: &Plan, index: usize) -> Option<usize> {
    (index + 1..plan.moves.len()).find(|later| plan.moves[*later].id == plan.moves[index].id)
}
