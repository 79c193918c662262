//! What it is that keeps walkers from making a move.

use std::sync::Arc;

use runtime::{Cell, Condition};
use source::Span;
use world::{Change, condition_text};

use super::prospects::{Prospects, Wish};
use crate::proof::{Event, MapInstance, Need, Requirement};
use crate::search::MoveId;
use crate::wording::warp_title;

/// One sentence, such as "`altar` needs `gem`", and what the sentence leaves to be explained.
#[derive(Clone)]
pub(crate) struct Barrier {
    pub subject: String,
    pub predicate: String,
    pub span: Span,
    /// What would have to hold for the way to open.
    pub(super) condition: Arc<Condition>,
    /// The part of that which never does. `None` if each part does, at other times.
    pub(super) wish: Option<Wish>,
}

impl Barrier {
    pub(crate) fn text(&self) -> String {
        format!("{} {}", self.subject, self.predicate)
    }

    pub(super) fn new(
        prospects: &Prospects,
        (subject, span): (String, Span),
        predicate: String,
        condition: Arc<Condition>,
        scope: MapInstance,
    ) -> Self {
        Self {
            subject,
            predicate,
            span,
            wish: prospects.hopeless_wish(&condition, true, &scope),
            condition,
        }
    }
}

/// The barrier to a move that begins where walkers get to, and that never brings one to stand at its
/// end. `None` if the story has no say in it.
pub(super) fn barrier_to(prospects: &Prospects, id: MoveId) -> Option<Barrier> {
    let world = prospects.world;
    let terms = world.terms(id);
    let first_time = terms.first_time.as_ref();
    let is_done =
        first_time.is_some_and(|first| world.variables.has_happened(&first.event, &prospects.now));
    if is_done && first_time.is_some_and(|first| first.is_last) {
        let predicate = "works only once".to_owned();
        let never = Arc::new(Condition::NEVER);
        let scope = world.scope_of_exit(id);
        return Some(Barrier::new(
            prospects,
            title(prospects, id),
            predicate,
            never,
            scope,
        ));
    }
    let mut barriers = Vec::new();
    if prospects.coverage.is_taken[id] {
        let node = world.graph.moves[id].next_node()?;
        let whereabouts = world.whereabouts(node);
        let region = whereabouts.region;
        let requirement = Requirement {
            need: Need::Ground,
            condition: world.survey.class_of(region)?.bears()?,
            scope: whereabouts.scope(),
        };
        let cell = world.survey.regions[region.map].cell_of(region.region)?;
        return Some(obstacle(prospects, requirement, &[cell]));
    }
    for requirement in terms.requirements {
        if !(requirement.need == Need::Lock && is_done) {
            barriers.push(barrier_of(prospects, id, requirement));
        }
    }
    let hopeless = barriers.iter().position(|barrier| barrier.wish.is_some());
    barriers.into_iter().nth(hopeless.unwrap_or(0))
}

fn barrier_of(prospects: &Prospects, id: MoveId, requirement: Requirement) -> Barrier {
    let world = prospects.world;
    let exit = world.exits[id];
    let text = condition_text(&requirement.condition);
    let mut subject = title(prospects, id);
    let predicate = match requirement.need {
        Need::Ground => {
            let cells: Vec<Cell> = exit.ledge.into_iter().chain([exit.to()]).collect();
            return obstacle(prospects, requirement, &cells);
        }
        Need::Presence => format!("is there only while `{text}`"),
        Need::Lock => "can never be opened".to_owned(),
        Need::Needs => format!("needs `{text}`"),
        Need::Crossing => {
            subject = edge_title(prospects, id);
            format!("needs `{text}`")
        }
    };
    let Requirement {
        condition, scope, ..
    } = requirement;
    Barrier::new(prospects, subject, predicate, condition, scope)
}

/// How a message names the thing, warp or edge of a move, and where that is written.
fn title(prospects: &Prospects, id: MoveId) -> (String, Span) {
    let survey = prospects.world.survey;
    let exit = prospects.world.exits[id];
    let map = survey.maps[exit.map];
    if let Some(thing) = exit.thing.map(|thing| &map.story.things[thing]) {
        (format!("`{}`", thing.id), map.source.span(thing.entry))
    } else if let Some(warp) = exit.warp().map(|warp| survey.warp(warp)) {
        (warp_title(map, warp), map.source.span(warp.entry))
    } else {
        edge_title(prospects, id)
    }
}

fn edge_title(prospects: &Prospects, id: MoveId) -> (String, Span) {
    let survey = prospects.world.survey;
    let exit = prospects.world.exits[id];
    let map = survey.maps[exit.map];
    let span = exit
        .edge
        .map_or(map.source.top(), |edge| survey.edges[edge].span);
    (format!("the way into `{}`", map.name), span)
}

/// The object, warp or ground on one of `cells` that keeps a requirement from being met.
fn obstacle(prospects: &Prospects, requirement: Requirement, cells: &[Cell]) -> Barrier {
    let Requirement {
        condition, scope, ..
    } = requirement;
    let map = prospects.world.survey.maps[scope.map];
    let ground = &prospects.world.survey.regions[scope.map].ground;
    let mut candidates = Vec::new();
    let mut span = map.source.top();
    for &cell in cells {
        let class = ground.classes.at(cell);
        for &index in class.into_iter().flat_map(|class| &class.changes).rev() {
            let change = &ground.classes.changes[index];
            span = map.source.span(change.entry);
            if !map.collision.legend.walks(change.letter) {
                candidates.extend(blocker(prospects, change, cell, &scope));
            }
        }
    }
    let predicate = format!("can be passed only while `{}`", condition_text(&condition));
    let cell = cells[0];
    let subject = format!("the {} at {cell} in `{}`", map.terrain_name(cell), map.name);
    let general = Barrier::new(prospects, (subject, span), predicate, condition, scope);
    let hopeless = candidates.iter().position(|barrier| barrier.wish.is_some());
    match hopeless {
        Some(index) => candidates.swap_remove(index),
        None if general.wish.is_none() && !candidates.is_empty() => candidates.swap_remove(0),
        None => general,
    }
}

/// A change that blocks a cell, as a barrier. For a thing with a lock, that is why it is never opened.
fn blocker(
    prospects: &Prospects,
    change: &Change,
    cell: Cell,
    scope: &MapInstance,
) -> Option<Barrier> {
    let map = prospects.world.survey.maps[scope.map];
    let object = change.object.map(|id| &map.objects[id]);
    let present = change.when.as_ref()?;
    let is_gone = Arc::new(present.negated());
    if let Some(thing) = object.and_then(|object| object.opens_with.as_ref())
        && prospects.hopeless_wish(&is_gone, true, scope).is_some()
        && let Some(actor) = (prospects.actors).of_event(&Event::Used(scope.clone(), thing.clone()))
    {
        let is_near =
            |id: &&MoveId| prospects.coverage.is_reached[prospects.world.graph.moves[**id].from];
        let mut uses = actor.moves.iter().filter(is_near);
        if let Some(&id) = uses.find(|id| prospects.world.exits[**id].when.is_none()) {
            return barrier_to(prospects, id);
        }
    }
    let predicate = format!("is in the way while `{}`", condition_text(present));
    let subject = (
        blocker_title(map, change, cell),
        map.source.span(change.entry),
    );
    Some(Barrier::new(
        prospects,
        subject,
        predicate,
        is_gone,
        scope.clone(),
    ))
}

/// How a message names what a change puts on a cell.
pub(crate) fn blocker_title(map: &world::Map, change: &Change, cell: Cell) -> String {
    match change.object.map(|id| &map.objects[id]) {
        Some(object) => match &object.id {
            Some(id) => format!("`{id}`"),
            None => object.title(),
        },
        None => {
            let ground = map.collision.legend.get(change.letter);
            format!(
                "the {} at {cell}",
                ground.map_or("ground", |entry| &entry.is)
            )
        }
    }
}
