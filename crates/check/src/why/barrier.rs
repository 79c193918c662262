//! Finds the *barrier* to a move: whatever in the story keeps walkers from making it.

use std::sync::Arc;

use runtime::{Cell, Condition};
use world::{Change, condition_text};

use super::obstacles::change_title;
use super::possibilities::{Literal, Possibilities};
use crate::proof::{Event, MapInstance, Need, Requirement, WorldGraph};
use crate::search::MoveId;
use crate::wording::Mention;

/// What bars a move, as one sentence such as "`altar` needs `gem`".
#[derive(Clone)]
pub(crate) struct StoryBarrier {
    pub subject: Mention,
    /// The rest of the sentence.
    pub predicate: String,
    /// What would have to hold for the way to open.
    pub(super) condition: Arc<Condition>,
    /// The part of `condition` that can never be met. `None` if each part can be met at some time.
    pub(super) impossible: Option<Literal>,
}

impl StoryBarrier {
    fn new(
        possibilities: &Possibilities,
        subject: Mention,
        predicate: String,
        condition: Arc<Condition>,
        scope: &MapInstance,
    ) -> Self {
        Self {
            subject,
            predicate,
            impossible: possibilities.impossible_literal(&condition, true, scope),
            condition,
        }
    }

    pub(super) fn text(&self) -> String {
        format!("{} {}", self.subject.title, self.predicate)
    }

    fn can_never_open(&self) -> bool {
        self.impossible.is_some()
    }
}

/// The barrier to a move whose start walkers reach, and that they either cannot make, or make only to
/// be stuck on a blocked cell. `None` if the move does not depend on the story.
pub(super) fn barrier_to(possibilities: &Possibilities, id: MoveId) -> Option<StoryBarrier> {
    let world = possibilities.world;
    let terms = world.terms(id);
    let mut was_made_before = false;
    if let Some(first_time) = &terms.first_time {
        was_made_before = possibilities.has_happened(&first_time.event);
        if was_made_before && first_time.is_last {
            return Some(StoryBarrier::new(
                possibilities,
                mention_move(world, id),
                "works only once".to_owned(),
                Arc::new(Condition::NEVER),
                &world.scope_of_exit(id),
            ));
        }
    }
    if possibilities.coverage.is_taken[id] {
        return barrier_on_arrival(possibilities, id);
    }
    let mut barriers = Vec::new();
    for requirement in terms.requirements {
        let is_open_lock = requirement.need == Need::Lock && was_made_before;
        if !is_open_lock {
            barriers.push(requirement_barrier(possibilities, id, requirement));
        }
    }
    let never_open = barriers.iter().position(StoryBarrier::can_never_open);
    barriers.into_iter().nth(never_open.unwrap_or(0))
}

/// The barrier to a move that walkers do make, but that always leaves them stuck on a blocked cell.
fn barrier_on_arrival(possibilities: &Possibilities, id: MoveId) -> Option<StoryBarrier> {
    let world = possibilities.world;
    let node = world.graph.moves[id].next_node()?;
    let whereabouts = world.whereabouts(node);
    let region = whereabouts.region;
    let condition = world.survey.class_of(region)?.bears()?;
    let cell = world.survey.regions[region.map].cell_of(region.region)?;
    Some(ground_barrier(
        possibilities,
        condition,
        &whereabouts.scope(),
        &[cell],
    ))
}

/// One requirement of a move, as a barrier.
fn requirement_barrier(
    possibilities: &Possibilities,
    id: MoveId,
    requirement: Requirement,
) -> StoryBarrier {
    let world = possibilities.world;
    let Requirement {
        need,
        condition,
        scope,
    } = requirement;
    let predicate = match need {
        Need::Ground => {
            let exit = world.exits[id];
            let mut cells = Vec::from_iter(exit.ledge);
            cells.push(exit.to());
            return ground_barrier(possibilities, condition, &scope, &cells);
        }
        Need::Presence => format!("is there only while `{}`", condition_text(&condition)),
        Need::Lock => "can never be opened".to_owned(),
        Need::Needs | Need::Crossing => format!("needs `{}`", condition_text(&condition)),
    };
    let subject = if need == Need::Crossing {
        mention_edge(world, id)
    } else {
        mention_move(world, id)
    };
    StoryBarrier::new(possibilities, subject, predicate, condition, &scope)
}

/// The thing, doorway, warp or edge of a move.
fn mention_move(world: &WorldGraph, id: MoveId) -> Mention {
    let exit = world.exits[id];
    let map = world.survey.maps[exit.map];
    if let Some(thing) = exit.thing {
        Mention::thing(map, &map.story.things[thing])
    } else if let Some(doorway) = exit.doorway() {
        let door = world.survey.doorway(doorway);
        Mention::doorway(map, door)
    } else if let Some(warp) = exit.warp() {
        Mention::warp(map, world.survey.warp(warp))
    } else {
        mention_edge(world, id)
    }
}

fn mention_edge(world: &WorldGraph, id: MoveId) -> Mention {
    let exit = world.exits[id];
    let map = world.survey.maps[exit.map];
    let span = match exit.edge {
        Some(edge) => world.survey.edges[edge].span,
        None => map.source.top(),
    };
    Mention {
        title: format!("the way into `{}`", map.name),
        span,
    }
}

/// The object or ground that is in the way on `cells`, which can be passed only while `condition`
/// holds. Of several candidates, a barrier that can never open is preferred, and failing that, an
/// object rather than the terrain.
fn ground_barrier(
    possibilities: &Possibilities,
    condition: Arc<Condition>,
    scope: &MapInstance,
    cells: &[Cell],
) -> StoryBarrier {
    let survey = possibilities.world.survey;
    let map = survey.maps[scope.map];
    let classes = &survey.regions[scope.map].ground.classes;
    let mut blockers = Vec::new();
    let mut span = map.source.top();
    for &cell in cells {
        let Some(class) = classes.at(cell) else {
            continue;
        };
        for &index in class.changes.iter().rev() {
            let change = &classes.changes[index];
            span = map.source.span(change.entry);
            if !map.collision.legend.walks(change.letter) {
                blockers.extend(change_barrier(possibilities, change, cell, scope));
            }
        }
    }
    if let Some(index) = blockers.iter().position(StoryBarrier::can_never_open) {
        return blockers.swap_remove(index);
    }

    let cell = cells[0];
    let subject = Mention {
        title: format!("the {} at {cell} in `{}`", map.terrain_name(cell), map.name),
        span,
    };
    let predicate = format!("can be passed only while `{}`", condition_text(&condition));
    let terrain = StoryBarrier::new(possibilities, subject, predicate, condition, scope);
    if terrain.can_never_open() || blockers.is_empty() {
        terrain
    } else {
        blockers.swap_remove(0)
    }
}

/// The barrier for an object or area that the story puts on a cell and that blocks it. If the object is
/// a locked thing that is never opened, the result is instead whatever keeps walkers from opening it.
fn change_barrier(
    possibilities: &Possibilities,
    change: &Change,
    cell: Cell,
    scope: &MapInstance,
) -> Option<StoryBarrier> {
    let map = possibilities.world.survey.maps[scope.map];
    let is_present = change.when.as_ref()?;
    let barrier = StoryBarrier::new(
        possibilities,
        Mention {
            title: change_title(map, change, cell),
            span: map.source.span(change.entry),
        },
        format!("is in the way while `{}`", condition_text(is_present)),
        Arc::new(is_present.negated()),
        scope,
    );
    if barrier.can_never_open()
        && let Some(object) = change.object
        && let Some(thing) = &map.objects[object].opens_with
        && let Some(id) = move_to_cause(possibilities, &Event::Used(scope.clone(), thing.clone()))
    {
        return barrier_to(possibilities, id);
    }
    Some(barrier)
}

/// A move that would cause an event, that begins on a reached node, and that has nothing in its way.
fn move_to_cause(possibilities: &Possibilities, event: &Event) -> Option<MoveId> {
    let world = possibilities.world;
    let actor = possibilities.actors.causing(event)?;
    actor.moves.iter().copied().find(|&id| {
        possibilities.coverage.is_reached[world.graph.moves[id].from]
            && world.exits[id].when.is_none()
    })
}
