//! Why something never happens: a barrier, its cause, the barrier to that, and so on.

use runtime::Condition;
use source::{Diagnostic, Name, Span, listed};
use world::condition_text;

use super::actors::{Actor, ActorId};
use super::barrier::{Barrier, barrier_to};
use super::frontier::{Frontier, Way};
use super::prospects::{Prospects, Wish};
use crate::proof::MapInstance;
use crate::search::MoveId;

/// How many barriers a chain follows.
const LONGEST_CHAIN: usize = 12;
/// How many actors one sentence names.
const MOST_NAMED: usize = 3;

/// Why a barrier stays, or why a condition never holds.
pub(crate) struct Cause {
    pub text: String,
    span: Option<Span>,
}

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
        }
    }

    /// Why a condition that is written in a spec never holds.
    pub(crate) fn why_never(&self, condition: &Condition) -> Chain {
        let scope = MapInstance::anywhere();
        let mut chain = Chain::default();
        let wish = self.prospects.hopeless_wish(condition, true, &scope);
        let (cause, next) = match &wish {
            Some(wish) => self.cause_of(wish, &mut chain, std::slice::from_ref(wish)),
            None => (
                self.bad_timing(condition, &scope, "its parts never hold together"),
                None,
            ),
        };
        chain.opening = Some(cause);
        self.follow(chain, next, wish.into_iter().collect())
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
            if let Some(wish) = barrier.wish.clone() {
                wishes.push(wish.clone());
                let placeholder = Cause::new(String::new());
                chain.links.push((barrier.clone(), placeholder));
                (cause, next) = self.cause_of(&wish, &mut chain, &wishes);
                chain.links.pop();
            } else {
                let wanted = condition_text(&barrier.condition);
                let otherwise = &format!("no walker can come to it while `{wanted}`");
                cause = self.bad_timing(&barrier.condition, &barrier.scope, otherwise);
            }
            chain.links.push((barrier, cause));
        }
        chain
    }

    /// Why a wish never comes true, and the barrier behind that unless it leads back to `wishes`.
    fn cause_of(
        &self,
        wish: &Wish,
        chain: &mut Chain,
        wishes: &[Wish],
    ) -> (Cause, Option<Barrier>) {
        let prospects = &self.prospects;
        let mut helpers = prospects.helpers(wish);
        helpers.retain(|actor| !prospects.can_act(actor));
        let nearest = helpers.iter().min_by_key(|actor| {
            let way = self.way_to(actor);
            (way.is_none(), way)
        });
        let Some(actor) = nearest else {
            return (Cause::new(self.no_helper_text(wish)), None);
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
        let last_span = chain.links.last().map(|(last, _)| last.span);
        let last_predicate = chain.links.last().map(|(last, _)| &last.predicate);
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
            text: format!("{} {ending}", self.helper_title(wish, actor, helpers.len())),
            span: Some(actor.span),
        };
        (cause, next)
    }

    /// Names one of `count` actors that could make a wish come true, as the subject of a sentence.
    fn helper_title(&self, wish: &Wish, actor: &Actor, count: usize) -> String {
        let title = &actor.title;
        let toggles = |flag| {
            actor
                .flags
                .is_some_and(|flags| flags.toggles.contains(flag))
        };
        let (verb, name) = match (&wish.test, wish.value) {
            (Condition::Flag(flag), _) if toggles(flag) => ("toggles", flag),
            (Condition::Flag(flag), true) => ("sets", flag),
            (Condition::Flag(flag), false) => ("clears", flag),
            (Condition::AtLeast(key, _), false) => ("takes", key),
            (Condition::AtLeast(key, _), true) => {
                let only = if count == 1 { "only" } else { "nearest" };
                let other = if self.has_had(key) { " other" } else { "" };
                return match actor.id {
                    ActorId::LyingKey(_) => title.clone(),
                    _ => format!("the {only}{other} `{key}`, from {title},"),
                };
            }
            _ => return title.clone(),
        };
        format!("{title}, which {verb} `{name}`,")
    }

    /// Whether a walker has, has had or can have one of a key.
    fn has_had(&self, key: &Name) -> bool {
        let prospects = &self.prospects;
        prospects.extreme_count(key, true) > 0
            || prospects
                .actors
                .of_name(key)
                .any(|actor| prospects.is_done(actor))
    }

    fn no_helper_text(&self, wish: &Wish) -> String {
        let verb = match (&wish.test, wish.value) {
            (Condition::Flag(flag), true) => format!("sets `{flag}`"),
            (Condition::Flag(flag), false) => format!("clears `{flag}`"),
            (Condition::AtLeast(key, _), true) if self.has_had(key) => {
                return match self.prospects.extreme_count(key, true) {
                    ..=0 => format!("no `{key}` is left"),
                    most => format!("a walker can have only {most} `{key}`"),
                };
            }
            (Condition::AtLeast(key, _), true) => format!("gives `{key}`"),
            (Condition::AtLeast(key, _), false) => format!("takes enough `{key}` away"),
            (Condition::Used(thing), _) => format!("changes `{thing}`"),
            _ => "changes that".to_owned(),
        };
        if self.prospects.is_helped_out_of_reach(wish) {
            return format!("no way leads to what {verb}");
        }
        format!("nothing {verb}")
    }

    /// Why a condition fails just when it is needed, though each of its parts can hold.
    fn bad_timing(&self, condition: &Condition, scope: &MapInstance, otherwise: &str) -> Cause {
        if *condition == Condition::NEVER {
            return Cause::new("it has been used".to_owned());
        }
        for test in condition.conjuncts() {
            let Condition::AtLeast(key, _) = test else {
                continue;
            };
            let wish = Wish {
                test: test.clone(),
                value: false,
                scope: scope.clone(),
            };
            let mut takers = self.prospects.helpers(&wish);
            takers.retain(|actor| self.prospects.can_act(actor));
            if !takers.is_empty() {
                let titles = takers
                    .iter()
                    .take(MOST_NAMED)
                    .map(|actor| actor.title.clone());
                let titles = listed(&titles.collect::<Vec<String>>());
                return Cause::new(format!("`{key}` is used up on the way there, by {titles}"));
            }
        }
        Cause::new(otherwise.to_owned())
    }
}

impl Cause {
    fn new(text: String) -> Self {
        Self { text, span: None }
    }
}
