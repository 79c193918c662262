//! Describes a trap in a world with a story: what the player does, and what can then never be done.
//!
//! A [`Deed`] is one action of the player in words, such as "open `east-gate`".

use world::condition_text;

use super::stuck::{StuckWalker, last_cell};
use super::trap_text::{TrapText, last_lines};
use crate::plays::{Deed, Itinerary, deeds_of_move, opening_deeds};
use crate::proof::WorldGraph;
use crate::search::{Aim, Coverage, Plan};
use crate::why::{Actors, Chain, Possibilities, Reasoner};

/// How many deeds the main message lists. A note lists more of the play.
const TOLD_DEEDS: usize = 4;

/// How the play into a trap ends.
pub(super) enum Ending<'a> {
    /// The walker's own cell is blocked.
    Stuck,
    /// The walker can go on, but cannot finish. No reason is to be given.
    Lost,
    /// Like `Lost`, with the data that is needed to say why. `coverage` has the nodes and moves that
    /// the walker can still reach.
    LostWithReasons {
        actors: &'a Actors<'a>,
        coverage: &'a Coverage,
    },
}

pub(super) fn describe_story_trap(
    world: &WorldGraph,
    plan: &Plan,
    itinerary: &Itinerary,
    homes: &[Aim],
    ending: Ending,
) -> TrapText {
    let mut deeds = opening_deeds(world, &plan.first, world.start_of(plan.root).span);
    for played in &itinerary.moves {
        deeds.extend(deeds_of_move(world, played));
    }
    let mut chain = None;
    let mut blocker = None;
    let outcome = match ending {
        Ending::Stuck => {
            let stuck = StuckWalker::new(world, plan.last(), last_cell(world, plan, itinerary));
            blocker = stuck.blocker;
            stuck.text
        }
        Ending::Lost => loss_text(world),
        Ending::LostWithReasons { actors, coverage } => {
            let now = plan.last().state.clone();
            let reasoner = Reasoner::new(Possibilities::new(world, actors, coverage, now));
            let reasons = why_lost(&reasoner, homes);
            let text = explained_loss_text(world, &reasons);
            chain = Some(reasons);
            text
        }
    };
    let fatal = deeds.last().expect("a play has at least its start");
    let lines = deeds.iter().map(Deed::line).collect();
    TrapText {
        message: format!("{}, and now {outcome}", told_deeds(&deeds)),
        fatal_step: fatal.text.clone(),
        span: fatal.span,
        map: fatal.map,
        cell: fatal.cell,
        route: format!(
            "the play, whose last step cannot be undone:\n{}",
            last_lines(lines)
        ),
        chain,
        blocker,
        help: None,
    }
}

/// Lists the last few deeds that changed the story, and then the final deed, which cannot be undone. If
/// there are too many, the deeds on the same map as the final deed are preferred.
fn told_deeds(all: &[Deed]) -> String {
    let Some((fatal, earlier)) = all.split_last() else {
        return String::new();
    };
    let mut told: Vec<&Deed> = earlier.iter().filter(|deed| deed.changes_story).collect();
    if told.len() >= TOLD_DEEDS && told.iter().any(|deed| deed.map == fatal.map) {
        told.retain(|deed| deed.map == fatal.map);
    }
    told.push(fatal);
    let last = &told[told.len().saturating_sub(TOLD_DEEDS)..];
    let texts: Vec<&str> = last.iter().map(|deed| deed.text.as_str()).collect();
    texts.join(", ")
}

/// Why the goal cannot be met any more or, with no goal, why the nearest home cannot be reached.
fn why_lost(reasoner: &Reasoner, homes: &[Aim]) -> Chain {
    if let Some(goal) = &reasoner.possibilities.world.survey.story.goal {
        return reasoner.why_never(&goal.value);
    }
    let path_to = |home: &Aim| match *home {
        Aim::Node(node) => reasoner.paths.to(node),
        Aim::Move(id) => reasoner.paths.ending_with(id),
    };
    match homes.iter().filter_map(path_to).min() {
        Some(path) => reasoner.why_barred(path),
        None => Chain::default(),
    }
}

fn loss_text(world: &WorldGraph) -> String {
    match &world.survey.story.goal {
        Some(goal) => format!("the goal `{}` cannot be met", condition_text(&goal.value)),
        None => "there is no way home".to_owned(),
    }
}

/// Says what is now out of reach, and why. If a barrier keeps the walker from the goal, the text names
/// only that barrier and its cause.
fn explained_loss_text(world: &WorldGraph, chain: &Chain) -> String {
    if world.survey.story.goal.is_some()
        && !chain.reasons.is_empty()
        && let Some(cause) = chain.root_cause(": ")
    {
        return cause;
    }
    match chain.root_cause(", and ") {
        Some(cause) => format!("{}: {cause}", loss_text(world)),
        None => loss_text(world),
    }
}
