//! The sentences that say why a condition does not hold.
//!
//! A [literal](Literal) is a test of one flag, key or thing, with the result that the condition needs.
//! A *helper* is an [actor](Actor) that would help to bring that result about. A *barrier* is whatever
//! in the story bars a move.

use indexmap::IndexSet;
use runtime::Condition;
use source::{Name, Span, listed};
use world::condition_text;

use super::actors::{Actor, ActorId};
use super::cut_off::CutOffActor;
use super::possibilities::{Literal, Possibilities};
use crate::proof::Reach;

/// How many actors one sentence names.
const MOST_NAMED: usize = 3;

/// Why a barrier stays shut, or why a condition never holds.
pub(crate) struct Cause {
    pub text: String,
    /// Where the helper that no walker can use is written, if the text names one.
    pub(super) span: Option<Span>,
}

impl Cause {
    pub(super) fn new(text: String) -> Self {
        Self { text, span: None }
    }
}

/// What a helper does to meet a literal, such as "sets `won`".
fn helper_effect(literal: &Literal) -> String {
    match (&literal.test, literal.value) {
        (Condition::Flag(flag), true) => format!("sets `{flag}`"),
        (Condition::Flag(flag), false) => format!("clears `{flag}`"),
        (Condition::AtLeast(key, _), true) => format!("gives `{key}`"),
        (Condition::AtLeast(key, _), false) => format!("takes `{key}`"),
        _ => "opens it".to_owned(),
    }
}

/// Names one of a literal's helpers, as the subject of a sentence.
pub(super) fn helper_title(
    possibilities: &Possibilities,
    literal: &Literal,
    helper: &Actor,
    helper_count: usize,
) -> String {
    let title = &helper.mention.title;
    let toggles = |flag| {
        helper
            .flags
            .is_some_and(|flags| flags.toggles.contains(flag))
    };
    match &literal.test {
        Condition::Flag(flag) if toggles(flag) => format!("{title}, which toggles `{flag}`,"),
        Condition::Used(_) => title.clone(),
        Condition::AtLeast(..) if matches!(helper.id, ActorId::LyingKey(_)) => title.clone(),
        Condition::AtLeast(key, _) if literal.value => {
            let which = if helper_count == 1 { "only" } else { "nearest" };
            if is_ever_held(possibilities, key) {
                format!("the {which} other `{key}`, from {title},")
            } else {
                format!("the {which} `{key}`, from {title},")
            }
        }
        _ => format!("{title}, which {},", helper_effect(literal)),
    }
}

/// Whether a walker has, has had or can have one of a key.
fn is_ever_held(possibilities: &Possibilities, key: &Name) -> bool {
    possibilities.highest_count(key) > 0
        || possibilities
            .actors
            .changing(key)
            .any(|actor| possibilities.has_acted(actor))
}

/// Why a literal is never met, in the case that the search's graph has no helper left to blame: it has
/// none at all, or walkers can use all that it has. `walkable` is where walkers could be if the story
/// barred no way.
pub(super) fn no_helper(
    possibilities: &Possibilities,
    literal: &Literal,
    walkable: &Reach,
) -> Cause {
    let mut in_graph = Vec::new();
    if let Some(name) = tested_name(&literal.test) {
        for actor in possibilities.actors.changing(name) {
            in_graph.push(actor.mention.span);
        }
    }
    if let Some(helper) = CutOffActor::find_helper(possibilities.world, literal, &in_graph) {
        let obstacles = helper.obstacles(possibilities.world, walkable);
        let title = &helper.mention.title;
        let text = if helper.is_lying_key {
            format!("{title} is out of reach: {obstacles}")
        } else {
            format!(
                "{title}, which {}, is out of reach: {obstacles}",
                helper_effect(literal)
            )
        };
        return Cause {
            text,
            span: Some(helper.mention.span),
        };
    }
    let text = match &literal.test {
        Condition::AtLeast(key, _) if literal.value && is_ever_held(possibilities, key) => {
            match possibilities.highest_count(key) {
                ..=0 => format!("no `{key}` is left"),
                most => format!("a walker can have only {most} `{key}`"),
            }
        }
        Condition::AtLeast(key, _) if !literal.value => {
            let fewest = possibilities.lowest_count(key);
            format!("a walker always has at least {fewest} `{key}`")
        }
        _ => format!("nothing {}", helper_effect(literal)),
    };
    Cause::new(text)
}

/// The flag or key that a test asks about.
fn tested_name(test: &Condition) -> Option<&Name> {
    match test {
        Condition::Flag(name) | Condition::AtLeast(name, _) => Some(name),
        _ => None,
    }
}

/// Why a barrier stays shut though each part of its condition can be met: the condition is false
/// whenever a walker is at the barrier. The sentence names the actors that affect the condition.
pub(super) fn bad_timing(possibilities: &Possibilities, condition: &Condition) -> Cause {
    if *condition == Condition::NEVER {
        return Cause::new("it has been used".to_owned());
    }
    let mut key_takers = IndexSet::new();
    let mut others = IndexSet::new();
    for name in condition.leaves().into_iter().filter_map(tested_name) {
        let is_key = possibilities.world.survey.keys.contains(name);
        for actor in possibilities.actors.changing(name) {
            if !possibilities.can_act(actor) {
                continue;
            }
            if is_key && possibilities.gain(actor, name) < 0 {
                key_takers.insert(actor.mention.title.clone());
            } else {
                others.insert(actor.mention.title.clone());
            }
        }
    }
    let mut text = format!(
        "no walker comes to it while `{}`",
        condition_text(condition)
    );
    if !key_takers.is_empty() {
        text += &format!(", which {} can use up", first_few(key_takers));
    } else if !others.is_empty() {
        text += &format!("; look at the way there from {}", first_few(others));
    }
    Cause::new(text)
}

fn first_few(titles: IndexSet<String>) -> String {
    let named: Vec<String> = titles.into_iter().take(MOST_NAMED).collect();
    listed(&named)
}
