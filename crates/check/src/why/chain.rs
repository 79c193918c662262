//! Why something never happens: a barrier, its cause, the barrier to that, and so on.

use std::cell::OnceCell;

use runtime::Condition;
use source::Diagnostic;
use world::condition_text;

use super::actors::Actor;
use super::barrier::{Barrier, barrier_to};
use super::causes::{Cause, bad_timing, helper_title, no_helper};
use super::frontier::{Frontier, Way};
use super::prospects::{Prospects, Wish};
use super::strangers::Stranger;
use crate::proof::{MapInstance, Reach};
use crate::search::MoveId;

/// How many barriers a chain follows.
const LONGEST_CHAIN: usize = 12;

/// Each barrier is why the cause before it holds.
#[derive(Default)]
pub(crate) struct Chain {
    /// For a chain that begins with a condition, why that never holds.
    pub opening: Option<Cause>,
    pub links: Vec<(Barrier, Cause)>,
    /// The first warp or edge that is in the way of some cause.
    pub behind: Option<MoveId>,
}

/// Answers why not, for one state of the story.
pub(crate) struct Reasoner<'a> {
    pub prospects: Prospects<'a>,
    pub frontier: Frontier<'a>,
    /// Where walkers could be if the story barred no way.
    walkable: OnceCell<Reach>,
}

impl Chain {
    /// The last barrier and its cause, or else the only cause.
    pub(crate) fn root(&self, joint: &str) -> Option<String> {
        match self.links.last() {
            Some((barrier, cause)) => Some(format!("{}{joint}{}", barrier.text(), cause.text)),
            None => Some(self.opening.as_ref()?.text.clone()),
        }
    }

    /// Points at what the last barrier and its cause name. A longer chain is told in full.
    pub(crate) fn add_to(&self, diagnostic: &mut Diagnostic) {
        let mut lines: Vec<String> = self
            .opening
            .iter()
            .map(|cause| cause.text.clone())
            .collect();
        for (barrier, cause) in &self.links {
            lines.extend([barrier.text(), cause.text.clone()]);
        }
        if lines.len() > 2 {
            diagnostic.note(format!("the reasons, in turn:\n{}", lines.join("\n")));
        }
        let mut labels = Vec::new();
        let mut last_cause = self.opening.as_ref();
        if let Some((barrier, cause)) = self.links.last() {
            labels.push((barrier.span, "this bars the way"));
            last_cause = Some(cause);
        }
        if let Some(span) = last_cause.and_then(|cause| cause.span) {
            labels.push((span, "this is out of reach"));
        }
        labels.dedup_by_key(|(span, _)| *span);
        for (span, label) in labels {
            if span != diagnostic.span {
                diagnostic.also(span, label);
            }
        }
    }
}

impl<'a> Reasoner<'a> {
    pub(crate) fn new(prospects: Prospects<'a>) -> Self {
        Self {
            frontier: Frontier::new(prospects.world, prospects.coverage),
            prospects,
            walkable: OnceCell::new(),
        }
    }

    /// Why a condition that is written in a spec never holds.
    pub(crate) fn why_never(&self, condition: &Condition) -> Chain {
        let mut chain = Chain::default();
        let anywhere = MapInstance::anywhere();
        let Some(wish) = self.prospects.hopeless_wish(condition, true, &anywhere) else {
            let text = match condition.leaves().len() {
                1 => "no play brings that about",
                _ => "its parts never hold together",
            };
            chain.opening = Some(Cause::new(text.to_owned()));
            return chain;
        };
        let wishes = vec![wish];
        let (cause, next) = self.cause_of(&wishes, None, &mut chain);
        chain.opening = Some(cause);
        self.follow(chain, next, wishes)
    }

    /// Why no walker goes a way.
    pub(crate) fn why_barred(&self, way: Way) -> Chain {
        self.follow(
            Chain::default(),
            barrier_to(&self.prospects, way.first),
            Vec::new(),
        )
    }

    /// The cheapest way to make an actor act. `None` if nothing leads there.
    pub(crate) fn way_to(&self, actor: &Actor) -> Option<Way> {
        let by_move = actor.moves.iter().map(|id| self.frontier.through(*id));
        let by_node = actor.nodes.iter().map(|id| self.frontier.to(*id));
        by_move.chain(by_node).flatten().min()
    }

    /// `wishes` are those that the chain is explaining already.
    fn follow(&self, mut chain: Chain, mut next: Option<Barrier>, mut wishes: Vec<Wish>) -> Chain {
        while let Some(barrier) = next.take()
            && chain.links.len() < LONGEST_CHAIN
        {
            let cause;
            if let Some(wish) = &barrier.wish {
                wishes.push(wish.clone());
                (cause, next) = self.cause_of(&wishes, Some(&barrier), &mut chain);
            } else {
                let wanted = condition_text(&barrier.condition);
                let text = format!("no walker comes to it while `{wanted}`");
                cause = bad_timing(&self.prospects, &barrier.condition, text);
            }
            chain.links.push((barrier, cause));
        }
        chain
    }

    /// Why the last of `wishes` never comes true, and the barrier behind that unless it leads back to
    /// one of them. `last` is the barrier that the wish would open.
    fn cause_of(
        &self,
        wishes: &[Wish],
        last: Option<&Barrier>,
        chain: &mut Chain,
    ) -> (Cause, Option<Barrier>) {
        let prospects = &self.prospects;
        let wish = &wishes[wishes.len() - 1];
        let mut helpers = prospects.helpers(wish);
        helpers.retain(|actor| !prospects.can_act(actor));
        let nearest = helpers.iter().min_by_key(|actor| {
            let way = self.way_to(actor);
            (way.is_none(), way)
        });
        let Some(actor) = nearest else {
            return (no_helper(prospects, wish, self.walkable()), None);
        };
        let way = self.way_to(actor);
        if let Some(way) = way {
            chain.behind = chain.behind.or(way.first_way_out);
        }
        let barrier = way.and_then(|way| barrier_to(prospects, way.first));
        let is_own = way.is_some_and(|way| actor.moves.contains(&way.first));
        let leads_back = |barrier: &Barrier| {
            let wish = barrier.wish.as_ref();
            wish.is_some_and(|wish| wishes.iter().any(|other| other.test == wish.test))
        };
        let last_span = last.map(|last| last.span);
        let last_predicate = last.map(|last| &last.predicate);
        let (ending, next) = match barrier {
            None => ("is out of reach".to_owned(), None),
            Some(barrier) if Some(barrier.span) == last_span && !is_own => {
                ("lies behind it".to_owned(), None)
            }
            Some(barrier) if leads_back(&barrier) && is_own => (barrier.predicate, None),
            Some(barrier) if leads_back(&barrier) && last_predicate == Some(&barrier.predicate) => {
                (
                    format!("lies behind {}, which is shut likewise", barrier.subject),
                    None,
                )
            }
            Some(barrier) if leads_back(&barrier) => {
                let Barrier {
                    subject, predicate, ..
                } = barrier;
                (format!("lies behind {subject}, which {predicate}"), None)
            }
            Some(barrier) if is_own => ("cannot be used".to_owned(), Some(barrier)),
            Some(barrier) => ("is out of reach".to_owned(), Some(barrier)),
        };
        let cause = Cause {
            text: format!(
                "{} {ending}",
                helper_title(prospects, wish, actor, helpers.len())
            ),
            span: Some(actor.span),
        };
        (cause, next)
    }

    /// Why no walker could come to something, even if the story let them.
    pub(crate) fn obstacles(&self, stranger: &Stranger) -> String {
        stranger.obstacles(self.prospects.world, self.walkable())
    }

    fn walkable(&self) -> &Reach {
        self.walkable.get_or_init(|| {
            let world = self.prospects.world;
            let mut reach = Reach::empty(world.survey);
            for node in world.graph.nodes.keys() {
                reach.add_region(world.whereabouts(node).region);
            }
            reach
        })
    }
}
