//! Building a [`Chain`] of reasons.
//!
//! A *barrier* is whatever in the story keeps walkers from making a move. It stays shut because some
//! [literal](Literal), a test of one flag, key or thing, never has the wanted result. The reason is
//! that no walker can use the *helper*, the [actor](Actor) that would bring that result about. The
//! helper in turn is unusable because of another barrier, and so the chain goes on.

use std::cell::OnceCell;

use runtime::Condition;

use super::actors::Actor;
use super::barrier::{StoryBarrier, barrier_to};
use super::causes::{Cause, bad_timing, helper_title, no_helper};
use super::chain::{Chain, Reason};
use super::cut_off::CutOffActor;
use super::paths::{BarredPath, BarredPaths};
use super::possibilities::{Literal, Possibilities};
use crate::proof::{MapInstance, Reach};

/// How many barriers a chain follows.
const LONGEST_CHAIN: usize = 12;

/// Explains why a condition never holds or a path is never followed, in the plays that go on from one
/// state of the story.
pub(crate) struct Reasoner<'a> {
    pub possibilities: Possibilities<'a>,
    pub paths: BarredPaths<'a>,
    /// Where walkers could be if the story barred no way.
    walkable: OnceCell<Reach>,
}

/// A chain that is being built.
#[derive(Default)]
struct PartialChain {
    chain: Chain,
    /// The literals that have been explained so far. The chain ends when one of them comes up again.
    literals: Vec<Literal>,
    /// The barrier to explain next.
    next: Option<StoryBarrier>,
}

impl PartialChain {
    /// Whether a barrier stays because of a test that the chain has already explained.
    fn comes_back_with(&self, barrier: &StoryBarrier) -> bool {
        match &barrier.impossible {
            Some(literal) => self.literals.iter().any(|seen| seen.test == literal.test),
            None => false,
        }
    }

    /// Describes how a barrier stops a helper, as the end of a sentence about that helper. It also
    /// makes the barrier the next one to explain, unless the chain would then go round in a circle.
    ///
    /// `is_own` is true if the barrier prevents the use of the helper itself, and false if it lies on
    /// the way to the helper. `previous` is the barrier that the helper would open.
    fn follow_barrier(
        &mut self,
        barrier: StoryBarrier,
        is_own: bool,
        previous: Option<&StoryBarrier>,
    ) -> String {
        if !is_own && previous.is_some_and(|previous| previous.subject.span == barrier.subject.span)
        {
            return "lies behind it".to_owned();
        }
        if !self.comes_back_with(&barrier) {
            self.next = Some(barrier);
            let ending = if is_own {
                "cannot be used"
            } else {
                "is out of reach"
            };
            return ending.to_owned();
        }
        let title = barrier.subject.title;
        if is_own {
            barrier.predicate
        } else if previous.is_some_and(|previous| previous.predicate == barrier.predicate) {
            format!("lies behind {title}, which is shut likewise")
        } else {
            format!("lies behind {title}, which {}", barrier.predicate)
        }
    }
}

impl<'a> Reasoner<'a> {
    pub(crate) fn new(possibilities: Possibilities<'a>) -> Self {
        Self {
            paths: BarredPaths::new(possibilities.world, possibilities.coverage),
            possibilities,
            walkable: OnceCell::new(),
        }
    }

    /// Why a condition that is written in a spec never holds.
    pub(crate) fn why_never(&self, condition: &Condition) -> Chain {
        let anywhere = MapInstance::anywhere();
        let cause;
        let mut partial = PartialChain::default();
        if let Some(literal) = self
            .possibilities
            .impossible_literal(condition, true, &anywhere)
        {
            cause = self.explain_literal(&literal, None, &mut partial);
        } else if condition.leaves().len() == 1 {
            cause = Cause::new("no play brings that about".to_owned());
        } else {
            cause = Cause::new("its parts never hold together".to_owned());
        }
        partial.chain.first_cause = Some(cause);
        self.complete(partial)
    }

    /// Why no walker follows a path.
    pub(crate) fn why_barred(&self, path: BarredPath) -> Chain {
        self.complete(PartialChain {
            next: barrier_to(&self.possibilities, path.first_move),
            ..PartialChain::default()
        })
    }

    /// What is in the way of an actor that no walker could come to, even if the story let them.
    pub(crate) fn why_cut_off(&self, actor: &CutOffActor) -> String {
        actor.obstacles(self.possibilities.world, self.walkable())
    }

    /// The cheapest path that would make an actor act. `None` if no path leads there.
    pub(crate) fn path_to(&self, actor: &Actor) -> Option<BarredPath> {
        let by_move = actor
            .moves
            .iter()
            .filter_map(|id| self.paths.ending_with(*id));
        let by_node = actor.nodes.iter().filter_map(|id| self.paths.to(*id));
        by_move.chain(by_node).min()
    }

    /// Explains one barrier after another, until none is left or the chain is long enough.
    fn complete(&self, mut partial: PartialChain) -> Chain {
        while let Some(barrier) = partial.next.take()
            && partial.chain.reasons.len() < LONGEST_CHAIN
        {
            let cause = match &barrier.impossible {
                Some(literal) => self.explain_literal(literal, Some(&barrier), &mut partial),
                None => bad_timing(&self.possibilities, &barrier.condition),
            };
            partial.chain.reasons.push(Reason { barrier, cause });
        }
        partial.chain
    }

    /// Why a literal is never met. If a further barrier is to blame, that barrier is put in
    /// `partial.next`. `previous` is the barrier that meeting the literal would open.
    fn explain_literal(
        &self,
        literal: &Literal,
        previous: Option<&StoryBarrier>,
        partial: &mut PartialChain,
    ) -> Cause {
        let possibilities = &self.possibilities;
        partial.literals.push(literal.clone());
        let mut helpers = possibilities.helpers(literal);
        helpers.retain(|helper| !possibilities.can_act(helper));
        // A helper that no path leads to comes last.
        let nearest = helpers.iter().min_by_key(|helper| {
            let path = self.path_to(helper);
            (path.is_none(), path)
        });
        let Some(helper) = nearest else {
            return no_helper(possibilities, literal, self.walkable());
        };

        let mut ending = "is out of reach".to_owned();
        if let Some(path) = self.path_to(helper) {
            partial.chain.first_way_out = partial.chain.first_way_out.or(path.first_way_out);
            if let Some(barrier) = barrier_to(possibilities, path.first_move) {
                let is_own = helper.moves.contains(&path.first_move);
                ending = partial.follow_barrier(barrier, is_own, previous);
            }
        }
        let title = helper_title(possibilities, literal, helper, helpers.len());
        Cause {
            text: format!("{title} {ending}"),
            span: Some(helper.mention.span),
        }
    }

    fn walkable(&self) -> &Reach {
        self.walkable.get_or_init(|| {
            let world = self.possibilities.world;
            let mut reach = Reach::empty(world.survey);
            for node in world.graph.nodes.keys() {
                reach.add_region(world.whereabouts(node).region);
            }
            reach
        })
    }
}
