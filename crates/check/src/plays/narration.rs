//! A play in words, as a list of [deeds](Deed) that name things by the designer's own ids.

use runtime::{Cell, FlagChanges, FlagStart, WarpTarget};
use source::Span;
use world::{KeyId, MapId, Thing};

use super::itinerary::PlayedMove;
use crate::proof::{Event, WorldGraph};
use crate::search::{Moment, NodeId, State};
use crate::wording::{quoted_list, warp_title};

/// One line of a play in words: something that the player does, such as opening a gate.
#[derive(Clone, Debug)]
pub(crate) struct Deed {
    /// What is done, in the imperative, such as "open `east-gate`".
    pub text: String,
    /// What it does to flags, such as "sets `trusted`".
    pub effect: Option<String>,
    /// Whether it changes the story, as opposed to only moving the walker.
    pub changes_story: bool,
    pub span: Span,
    pub map: MapId,
    pub cell: Cell,
}

impl Deed {
    /// Its text with its effect.
    pub(crate) fn line(&self) -> String {
        match &self.effect {
            Some(effect) => format!("{}, which {effect}", self.text),
            None => self.text.clone(),
        }
    }
}

/// The deeds with which a play begins: the start itself, and then what the first cell's keys and zones
/// do.
pub(crate) fn opening_deeds(world: &WorldGraph, first: &Moment, span: Span) -> Vec<Deed> {
    let new_game = world.graph.new_game();
    let mut text = format!("start in {}", place_name(world, first.node));
    let game_flags = changed_game_flags(world, &new_game, &first.state);
    if !game_flags.sets.is_empty() {
        text += &format!(" with {}", quoted_list(&game_flags.sets));
    }
    let mut deeds = vec![Deed {
        changes_story: !game_flags.is_empty(),
        ..deed_on(world, first.node, text, span)
    }];
    add_arrival_deeds(world, first.node, &new_game, &first.state, &mut deeds);
    deeds
}

/// The deed of a move itself, and then the deeds for the keys and zones on the node where it ends. A
/// plain step has no deed of its own.
pub(crate) fn deeds_of_move(world: &WorldGraph, played: &PlayedMove) -> Vec<Deed> {
    let mut deeds = Vec::from_iter(own_deed(world, played));
    let game_flags = changed_game_flags(world, played.before, played.after);
    if let Some(change) = effect_text(&game_flags)
        && let Some(deed) = deeds.last_mut()
    {
        deed.text += &format!(" as the game {change}");
        deed.changes_story = true;
    }
    let exit = world.exits[played.id];
    if exit.thing.is_none() || exit.warp().is_some() {
        add_arrival_deeds(world, played.to, played.before, played.after, &mut deeds);
    }
    deeds
}

/// The deed of the move itself: using a thing, taking a warp, jumping a ledge or crossing an edge.
/// `None` for a plain step.
fn own_deed(world: &WorldGraph, played: &PlayedMove) -> Option<Deed> {
    let survey = world.survey;
    let exit = world.exits[played.id];
    let map = survey.maps[exit.map];
    let terms = world.terms(played.id);
    let is_first_time = terms
        .first_time
        .is_some_and(|first| !world.variables.has_happened(&first.event, played.before));
    let effect = terms.flags.and_then(effect_text);
    let mut cell = exit.ledge.unwrap_or(exit.to());
    let (mut text, span) = if let Some(thing) = exit.thing {
        let thing = &map.story.things[thing];
        cell = thing.cells[0];
        (use_text(thing, is_first_time), map.source.span(thing.entry))
    } else if let Some(warp) = exit.warp() {
        let warp = survey.warp(warp);
        let verb = if is_first_time { "unlock" } else { "take" };
        let text = format!("{verb} {}", warp_title(map, warp));
        (text, map.source.span(warp.entry))
    } else if let Some(ledge) = exit.ledge {
        let text = format!("jump the ledge at {ledge} in `{}`", map.name);
        (text, map.source.ledge_span(ledge))
    } else {
        let edge = &survey.edges[exit.edge?];
        let side = exit.footholds[0].direction?;
        (format!("cross {side} into `{}`", map.name), edge.span)
    };
    if let Some(warp) = exit.warp() {
        let destination = match world.links.target(warp) {
            Ok(WarpTarget::External) => format!("`{}`", survey.warp(warp).to.text.trim()),
            _ => place_name(world, played.to),
        };
        text += &format!(" to {destination}");
    }
    Some(Deed {
        text,
        changes_story: exit.thing.is_some() || is_first_time || effect.is_some(),
        effect,
        span,
        map: exit.map,
        cell,
    })
}

fn use_text(thing: &Thing, is_first_time: bool) -> String {
    let Thing { id, rules, .. } = thing;
    let takes = quoted_list(&rules.takes);
    let gives = quoted_list(&rules.gives);
    match (rules.takes.is_empty(), rules.gives.is_empty()) {
        (false, false) => format!("give {takes} to `{id}` for {gives}"),
        (false, true) if thing.warp.is_some() => format!("pay {takes} for `{id}`"),
        (false, true) => format!("give {takes} to `{id}`"),
        (true, false) if rules.lock.is_some() => format!("open `{id}` for {gives}"),
        (true, false) => format!("take {gives} from `{id}`"),
        (true, true) if is_first_time => format!("open `{id}`"),
        (true, true) if thing.warp.is_some() => format!("take `{id}`"),
        (true, true) => format!("use `{id}`"),
    }
}

/// Adds a deed for each key that is picked up on a node, and for each zone there that changes a flag.
fn add_arrival_deeds(
    world: &WorldGraph,
    node: NodeId,
    before: &State,
    after: &State,
    deeds: &mut Vec<Deed>,
) {
    let survey = world.survey;
    for key in keys_picked_up(world, node, before, after) {
        let text = format!("pick up `{}`", survey.keys.name(key));
        deeds.push(deed_on(world, node, text, survey.story.keys[key].span));
    }
    let region = world.whereabouts(node).region;
    let map = survey.maps[region.map];
    let Some(class) = survey.class_of(region) else {
        return;
    };
    for (&index, trigger) in class.zones.iter().zip(&world.graph.nodes[node].triggers) {
        let zone = &map.zones[index];
        let has_changed = |variable| before.get(variable) != after.get(variable);
        if trigger.writes.variables().any(has_changed) {
            let text = format!("step on `{}`", zone.id);
            deeds.push(Deed {
                effect: effect_text(&zone.flags),
                ..deed_on(world, node, text, map.source.span(zone.entry))
            });
        }
    }
}

/// The keys that a walker picks up on coming to a node.
pub(crate) fn keys_picked_up(
    world: &WorldGraph,
    node: NodeId,
    before: &State,
    after: &State,
) -> Vec<KeyId> {
    let mut keys = world.lying_keys[node].clone();
    keys.retain(|key| {
        let event = Event::PickedUp(*key);
        world.variables.has_happened(&event, after) && !world.variables.has_happened(&event, before)
    });
    keys
}

/// A deed that changes the story, on some cell of a node.
fn deed_on(world: &WorldGraph, node: NodeId, text: String, span: Span) -> Deed {
    let region = world.whereabouts(node).region;
    let cell = world.survey.regions[region.map].cell_of(region.region);
    Deed {
        text,
        effect: None,
        changes_story: true,
        span,
        map: region.map,
        cell: cell.unwrap_or_default(),
    }
}

/// A node's map, with its instance if it has one.
fn place_name(world: &WorldGraph, node: NodeId) -> String {
    let map = &world.survey.maps[world.map_of(node)].name;
    match &world.whereabouts(node).visit.instance {
        Some(instance) => format!("`{map}:{instance}`"),
        None => format!("`{map}`"),
    }
}

/// The changes between two states to the `"game"` flags, which are the flags that the game's own code
/// sets.
pub(super) fn changed_game_flags(world: &WorldGraph, before: &State, after: &State) -> FlagChanges {
    let flags = &world.survey.story.flags;
    let mut changes = FlagChanges::default();
    if before == after {
        return changes;
    }
    for flag in flags.ids().filter(|flag| flags[*flag] == FlagStart::Game) {
        let name = flags.name(flag).clone();
        let old = world.variables.value(flag, before);
        let new = world.variables.value(flag, after);
        match (old, new) {
            (false, true) => changes.sets.push(name),
            (true, false) => changes.clears.push(name),
            _ => {}
        }
    }
    changes
}

/// Words such as "sets `a` and clears `b`". `None` if no flag changes.
fn effect_text(flags: &FlagChanges) -> Option<String> {
    let lists = [
        ("sets", &flags.sets),
        ("clears", &flags.clears),
        ("toggles", &flags.toggles),
    ];
    let mut parts = Vec::new();
    for (verb, names) in lists {
        if !names.is_empty() {
            parts.push(format!("{verb} {}", quoted_list(names)));
        }
    }
    if parts.is_empty() {
        return None;
    }
    Some(parts.join(" and "))
}
