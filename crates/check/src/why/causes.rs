//! The sentences that say why a condition does not hold.

use indexmap::IndexSet;
use runtime::Condition;
use source::{Name, Span, listed};

use super::actors::{Actor, ActorId};
use super::prospects::{Prospects, Wish};
use super::strangers::Stranger;
use crate::proof::Reach;

/// How many actors one sentence names.
const MOST_NAMED: usize = 3;

/// Why a barrier stays, or why a condition never holds.
pub(crate) struct Cause {
    pub text: String,
    /// Where the thing is written that would help, and that no walker can use.
    pub(super) span: Option<Span>,
}

impl Cause {
    pub(super) fn new(text: String) -> Self {
        Self { text, span: None }
    }
}

/// What helps a wish along, such as "sets `won`".
fn help_for(wish: &Wish) -> String {
    match (&wish.test, wish.value) {
        (Condition::Flag(flag), true) => format!("sets `{flag}`"),
        (Condition::Flag(flag), false) => format!("clears `{flag}`"),
        (Condition::AtLeast(key, _), true) => format!("gives `{key}`"),
        (Condition::AtLeast(key, _), false) => format!("takes `{key}`"),
        _ => "opens it".to_owned(),
    }
}

/// Names one of `count` actors that could make a wish come true, as the subject of a sentence.
pub(super) fn helper_title(
    prospects: &Prospects,
    wish: &Wish,
    actor: &Actor,
    count: usize,
) -> String {
    let title = &actor.title;
    let toggles = |flag| {
        actor
            .flags
            .is_some_and(|flags| flags.toggles.contains(flag))
    };
    match &wish.test {
        Condition::Flag(flag) if toggles(flag) => format!("{title}, which toggles `{flag}`,"),
        Condition::Used(_) => title.clone(),
        Condition::AtLeast(..) if matches!(actor.id, ActorId::LyingKey(_)) => title.clone(),
        Condition::AtLeast(key, _) if wish.value => {
            let only = if count == 1 { "only" } else { "nearest" };
            let other = if has_had(prospects, key) {
                " other"
            } else {
                ""
            };
            format!("the {only}{other} `{key}`, from {title},")
        }
        _ => format!("{title}, which {},", help_for(wish)),
    }
}

/// Whether a walker has, has had or can have one of a key.
fn has_had(prospects: &Prospects, key: &Name) -> bool {
    let mut actors = prospects.actors.of_name(key);
    prospects.extreme_count(key, true) > 0 || actors.any(|actor| prospects.is_done(actor))
}

/// Why a wish never comes true, when no actor is left that could help. `walkable` is where walkers
/// could be if the story barred no way.
pub(super) fn no_helper(prospects: &Prospects, wish: &Wish, walkable: &Reach) -> Cause {
    let actors = name_of(&wish.test)
        .into_iter()
        .flat_map(|name| prospects.actors.of_name(name));
    let known: Vec<Span> = actors.map(|actor| actor.span).collect();
    if let Some(stranger) = Stranger::find(prospects.world, wish, &known) {
        let obstacles = stranger.obstacles(prospects.world, walkable);
        let title = &stranger.title;
        let role = if stranger.is_a_key {
            String::new()
        } else {
            format!(", which {},", help_for(wish))
        };
        return Cause {
            text: format!("{title}{role} is out of reach: {obstacles}"),
            span: Some(stranger.span),
        };
    }
    Cause::new(match &wish.test {
        Condition::AtLeast(key, _) if wish.value && has_had(prospects, key) => {
            match prospects.extreme_count(key, true) {
                ..=0 => format!("no `{key}` is left"),
                most => format!("a walker can have only {most} `{key}`"),
            }
        }
        Condition::AtLeast(key, _) if !wish.value => {
            let fewest = prospects.extreme_count(key, false);
            format!("a walker always has at least {fewest} `{key}`")
        }
        _ => format!("nothing {}", help_for(wish)),
    })
}

fn name_of(test: &Condition) -> Option<&Name> {
    match test {
        Condition::Flag(name) | Condition::AtLeast(name, _) => Some(name),
        _ => None,
    }
}

/// Adds to `text` what bears on a condition that fails just when it is needed, though each of its
/// parts can hold.
pub(super) fn bad_timing(prospects: &Prospects, condition: &Condition, text: String) -> Cause {
    if *condition == Condition::NEVER {
        return Cause::new("it has been used".to_owned());
    }
    let mut takers = IndexSet::new();
    let mut others = IndexSet::new();
    for name in condition.leaves().into_iter().filter_map(name_of) {
        for actor in prospects.actors.of_name(name) {
            if !prospects.can_act(actor) {
                continue;
            }
            let is_a_key = prospects.world.survey.keys.contains(name);
            if is_a_key && prospects.gain(actor, name) < 0 {
                takers.insert(actor.title.clone());
            } else {
                others.insert(actor.title.clone());
            }
        }
    }
    let named = |titles: IndexSet<String>| {
        listed(&titles.into_iter().take(MOST_NAMED).collect::<Vec<String>>())
    };
    Cause::new(if !takers.is_empty() {
        format!("{text}, which {} can use up", named(takers))
    } else if !others.is_empty() {
        format!("{text}; look at the way there from {}", named(others))
    } else {
        text
    })
}
