//! The search as a whole, and what it can be asked.
//!
//! A *root* is a node where a play may begin: the start or an entry.

use std::borrow::Cow;

use typed_index_collections::TiVec;

use super::change::Algebra;
use super::explore::{AtGoal, Exploration};
use super::graph::{Graph, MoveId, NodeId, RootId};
use super::harmless::take_out_harmless;
use super::model::Model;
use super::order::order_variables;
use super::plan::Moment;
use super::planner::Planner;
use super::questions::{QuestionId, Questions};
use super::sets::{Result, Space};
use super::system::System;
use super::transitions::{Opening, Outline};
use super::walks::{Permission, Walks};

// The sizes of the cache in which `oxidd` remembers the results of its operations.
const CACHE_PER_VARIABLE: usize = 512;
const SMALLEST_CACHE: usize = 1 << 15;
const LARGEST_CACHE: usize = 1 << 22;
const NODES_PER_CACHE_ENTRY: usize = 4;

/// The nodes that some set of plays reaches, and the moves that those plays make.
#[derive(Debug)]
pub(crate) struct Coverage {
    pub is_reached: TiVec<NodeId, bool>,
    pub is_taken: TiVec<MoveId, bool>,
    /// Whether each of the graph's watched formulas ever holds, in a play from a root.
    pub has_held: Vec<bool>,
}

/// A graph, explored far enough to find its traps. Other questions may explore it further.
pub(crate) struct Search<'a> {
    pub(super) model: Model<'a>,
    pub(super) outline: Outline,
    pub(super) questions: Questions,
    /// The transition system that is explored. If there is a goal, the system is right only for plays
    /// that stop at the goal.
    pub(super) system: System,
    /// The plays that are checked for traps. With a goal, these are the plays from the start until they
    /// meet the goal. With no goal, they are all plays from every root.
    pub(super) judged: Exploration,
    pub(super) algebra: Algebra,
}

impl<'a> Search<'a> {
    /// `limit` is how many nodes of decision diagrams the search may make, now and for later questions.
    pub(crate) fn new(graph: &'a Graph, limit: usize) -> Result<Self> {
        // A large cache costs time to clear, and a cache that is too small makes large sets very slow.
        // The cache cannot grow, so a search that outgrows a small cache begins again with the largest.
        let order = order_variables(graph);
        let variable_count = graph.formulas.belongs_to_game.len();
        let small_cache = (order.len() * CACHE_PER_VARIABLE).clamp(SMALLEST_CACHE, LARGEST_CACHE);
        let mut space = Space::new(variable_count, order.clone(), limit, small_cache);
        space.limit = limit.min(small_cache * NODES_PER_CACHE_ENTRY);
        let is_final = space.limit == limit;
        match Self::within(graph, space) {
            Ok(mut search) => {
                search.algebra.space.limit = limit;
                Ok(search)
            }
            Err(error) if is_final => Err(error),
            Err(_) => Self::within(
                graph,
                Space::new(variable_count, order, limit, LARGEST_CACHE),
            ),
        }
    }

    fn within(graph: &'a Graph, space: Space) -> Result<Self> {
        let belongs_to_game = &graph.formulas.belongs_to_game;
        let game_variables = space
            .variables()
            .filter(|id| belongs_to_game[*id])
            .collect();
        let algebra = Algebra::new(space, game_variables)?;
        let (model, outline, questions, system, judged) = algebra.space.run(|| {
            let model = Model::new(graph, &algebra)?;
            let outline = Outline::new(&model, &algebra)?;
            let questions = Questions::new(&model, &algebra, &outline)?;
            let mut system = System::new(&model, &algebra.space, &outline, &questions);
            system.stop_at_goal(&algebra.space)?;
            take_out_harmless(&mut system, &algebra.space)?;
            let openings = judged_openings(graph, &system);
            let judged = Exploration::new(&system, &algebra, openings, AtGoal::Stop)?;
            Ok((model, outline, questions, system, judged))
        })?;
        Ok(Self {
            model,
            outline,
            questions,
            system,
            judged,
            algebra,
        })
    }

    /// The coverage of all plays from every root, including what they do after meeting the goal.
    pub(crate) fn coverage(&self) -> Result<Coverage> {
        self.algebra.space.run(|| {
            let coverage = self.coverage_of(&self.system, &self.judged, AtGoal::Stop)?;
            let answers = [
                &coverage.is_reached.raw,
                &coverage.is_taken.raw,
                &coverage.has_held,
            ];
            if self.model.graph.goal.is_none() || answers.iter().all(|all| !all.contains(&false)) {
                return Ok(coverage);
            }
            let system = self.system_past_goal()?;
            let exploration = self.explore(&system, &system.openings)?;
            self.coverage_of(&system, &exploration, AtGoal::GoOn)
        })
    }

    /// What the plays from one root do.
    pub(crate) fn coverage_from_root(&self, root: RootId) -> Result<Coverage> {
        self.algebra.space.run(|| {
            let system = self.system_past_goal()?;
            self.coverage_of(&system, &self.explore_from(&system, root)?, AtGoal::GoOn)
        })
    }

    /// What plays do after a moment from which the goal cannot be met.
    pub(crate) fn coverage_from(&self, moment: &Moment) -> Result<Coverage> {
        let system = &self.system;
        let district = self.planner(system).district(moment);
        self.algebra.space.run(|| {
            let opening = Opening {
                root: RootId::from(0),
                district: district.expect("a play has come to this moment"),
                states: system.set_of(&self.algebra.space, &moment.state)?,
            };
            self.coverage_of(system, &self.explore(system, [&opening])?, AtGoal::Stop)
        })
    }

    /// The walks from a node that change nothing in a state.
    pub(crate) fn walks(
        &'a self,
        from: Moment,
        permission: impl Fn(MoveId) -> Permission + 'a,
    ) -> Walks<'a> {
        let while_idle = move |id: MoveId| {
            let idle = &self.model.moves[id].idle;
            if self.algebra.space.contains(idle, &from.state) {
                permission(id)
            } else {
                Permission::Never
            }
        };
        Walks::new(self.model.graph, from.node, while_idle)
    }

    /// Whether the walker is on a node that does not bear them, and so cannot move.
    pub(crate) fn is_stuck(&self, moment: &Moment) -> bool {
        let bears = self.model.bears(moment.node);
        !self.algebra.space.contains(bears, &moment.state)
    }

    pub(super) fn planner<'s>(&'s self, system: &'s System) -> Planner<'s> {
        Planner {
            model: &self.model,
            algebra: &self.algebra,
            outline: &self.outline,
            system,
        }
    }

    /// A system that is right for plays that go on after the goal.
    pub(super) fn system_past_goal(&self) -> Result<Cow<'_, System>> {
        if self.model.graph.goal.is_none() {
            return Ok(Cow::Borrowed(&self.system));
        }
        let space = &self.algebra.space;
        let mut system = System::new(&self.model, space, &self.outline, &self.questions);
        take_out_harmless(&mut system, space)?;
        Ok(Cow::Owned(system))
    }

    pub(super) fn explore_from(&self, system: &System, root: RootId) -> Result<Exploration> {
        let openings = system.openings.iter();
        self.explore(system, openings.filter(|opening| opening.root == root))
    }

    fn explore<'o>(
        &self,
        system: &System,
        openings: impl IntoIterator<Item = &'o Opening>,
    ) -> Result<Exploration> {
        Exploration::new(system, &self.algebra, openings, AtGoal::GoOn)
    }

    fn coverage_of(
        &self,
        system: &System,
        exploration: &Exploration,
        at_goal: AtGoal,
    ) -> Result<Coverage> {
        let mut answers: TiVec<QuestionId, bool> = TiVec::new();
        for (question, as_asked) in system.questions.iter().zip(&self.questions.all) {
            self.algebra.space.check_limit()?;
            let mut states = exploration.answer(question)?;
            // If a question was rewritten when the harmless moves were taken out, it assumes that the
            // walker can still make those moves. A play that has stopped at the goal cannot.
            if at_goal == AtGoal::Stop && question != as_asked {
                states = states.minus(&system.goal)?;
            }
            answers.push(!states.is_empty());
        }
        let any = |questions: &Vec<QuestionId>| questions.iter().any(|id| answers[*id]);
        let is_reached: TiVec<NodeId, bool> = self.questions.nodes.iter().map(any).collect();
        let moves = self.model.graph.moves.iter().zip(&self.questions.moves);
        let watched = self.questions.watched.iter();
        Ok(Coverage {
            is_taken: moves
                .map(|(step, questions)| is_reached[step.from] && any(questions))
                .collect(),
            has_held: watched.map(|list| list.as_ref().is_none_or(any)).collect(),
            is_reached,
        })
    }
}

/// The beginnings of the plays that are checked for traps: those at the start if there is a goal, and
/// else those at every root.
pub(super) fn judged_openings<'s>(graph: &Graph, system: &'s System) -> Vec<&'s Opening> {
    let is_judged = |opening: &&Opening| graph.goal.is_none() || opening.root == RootId::from(0);
    system.openings.iter().filter(is_judged).collect()
}
