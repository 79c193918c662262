//! A trap as a few lines of story: what the player does, and what can then never be done.

use runtime::Cell;
use source::Span;
use world::{MapId, condition_text};

use super::stuck::{Stuck, last_cell};
use crate::plays::{Deed, Itinerary, deeds, opening_deeds};
use crate::proof::WorldGraph;
use crate::search::{Aim, Coverage, Plan};
use crate::why::{Actors, Chain, Prospects, Reasoner};

/// How many of a route's last steps a note shows.
pub(super) const SHOWN_STEPS: usize = 10;
/// How many deeds the message itself tells.
const TOLD_DEEDS: usize = 4;

/// All that is said of one trap.
pub(super) struct TrapText {
    pub message: String,
    /// The step that cannot be undone: its words, where it is written, and where it is.
    pub fatal: String,
    pub span: Span,
    pub map: MapId,
    pub cell: Cell,
    pub route: String,
    pub chain: Option<Chain>,
    /// What a stuck walker is stuck in.
    pub blocker: Option<Span>,
    pub help: Option<&'static str>,
}

/// `facts` say what can still happen at the plan's end. Without them no reason is given.
pub(super) fn tell_story(
    world: &WorldGraph,
    plan: &Plan,
    itinerary: &Itinerary,
    homes: &[Aim],
    is_stuck: bool,
    facts: Option<(&Actors, &Coverage)>,
) -> TrapText {
    let mut all = opening_deeds(world, &plan.first, world.start_of(plan.root).span);
    for played in &itinerary.moves {
        all.extend(deeds(world, played));
    }
    let mut chain = None;
    let mut blocker = None;
    let outcome = if is_stuck {
        let stuck = Stuck::new(world, plan.last(), last_cell(world, plan, itinerary));
        blocker = stuck.span;
        stuck.text
    } else {
        if let Some((actors, coverage)) = facts {
            let now = plan.last().state.clone();
            let reasoner = Reasoner::new(Prospects::new(world, actors, coverage, now));
            chain = Some(why_lost(&reasoner, homes));
        }
        lost_text(world, chain.as_ref())
    };
    let fatal = all.last().expect("a play has at least its start");
    let lines = all.iter().map(Deed::line).collect();
    TrapText {
        message: format!("{}, and now {outcome}", told_deeds(&all)),
        fatal: fatal.text.clone(),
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

/// The last few of some lines, as one text.
pub(super) fn last_lines(mut lines: Vec<String>) -> String {
    if lines.len() > SHOWN_STEPS {
        lines.splice(..lines.len() - SHOWN_STEPS, ["(earlier steps)".to_owned()]);
    }
    lines.join("\n")
}

/// The fatal deed, after the last few that changed the story on its map, or else anywhere.
fn told_deeds(all: &[Deed]) -> String {
    let Some((fatal, earlier)) = all.split_last() else {
        return String::new();
    };
    let mut told: Vec<&Deed> = earlier.iter().filter(|deed| deed.is_story).collect();
    if told.len() >= TOLD_DEEDS && told.iter().any(|deed| deed.map == fatal.map) {
        told.retain(|deed| deed.map == fatal.map);
    }
    told.push(fatal);
    let last = &told[told.len().saturating_sub(TOLD_DEEDS)..];
    let texts: Vec<&str> = last.iter().map(|deed| deed.text.as_str()).collect();
    texts.join(", ")
}

fn why_lost(reasoner: &Reasoner, homes: &[Aim]) -> Chain {
    if let Some(goal) = &reasoner.prospects.world.survey.story.goal {
        return reasoner.why_never(&goal.value);
    }
    let ways = homes.iter().filter_map(|home| match *home {
        Aim::Node(node) => reasoner.frontier.to(node),
        Aim::Move(id) => reasoner.frontier.through(id),
    });
    ways.min()
        .map(|way| reasoner.why_barred(way))
        .unwrap_or_default()
}

fn lost_text(world: &WorldGraph, chain: Option<&Chain>) -> String {
    let loss = match &world.survey.story.goal {
        Some(goal) => format!("the goal `{}` cannot be met", condition_text(&goal.value)),
        None => "there is no way home".to_owned(),
    };
    let has_goal = world.survey.story.goal.is_some();
    match chain {
        Some(chain) if has_goal && !chain.links.is_empty() => chain.root(": "),
        Some(chain) => chain.root(", and ").map(|root| format!("{loss}: {root}")),
        None => None,
    }
    .unwrap_or(loss)
}
