//! All that can change the story: things, warps, zones, and keys that lie somewhere.

use indexmap::IndexMap;
use runtime::FlagChanges;
use rustc_hash::{FxBuildHasher, FxHashMap};
use source::{Name, Span};
use world::{KeyId, ThingId, WarpId};

use crate::proof::{Event, MapInstance, WorldGraph};
use crate::search::{MoveId, NodeId};
use crate::wording::warp_title;

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum ActorId {
    Thing(MapInstance, ThingId),
    Warp(MapInstance, WarpId),
    /// By its index among its map's zones.
    Zone(MapInstance, usize),
    LyingKey(KeyId),
}

pub(crate) struct Actor<'a> {
    pub id: ActorId,
    /// How a message names it.
    pub title: String,
    pub span: Span,
    pub flags: Option<&'a FlagChanges>,
    /// What happens only the first time that it acts.
    pub event: Option<Event>,
    pub works_once: bool,
    /// It acts when one of these moves is made, or when a walker comes to one of these nodes.
    pub moves: Vec<MoveId>,
    pub nodes: Vec<NodeId>,
}

/// The actors that the graph has, which are those that a walker could come to if the story let them.
pub(crate) struct Actors<'a> {
    all: IndexMap<ActorId, Actor<'a>, FxBuildHasher>,
    /// Indices into `all`, by the flags and keys that they change. No name is both.
    by_name: FxHashMap<Name, Vec<usize>>,
    by_event: FxHashMap<Event, usize>,
}

impl<'a> Actors<'a> {
    pub(crate) fn new(world: &WorldGraph<'a>) -> Self {
        let mut actors = Self {
            all: IndexMap::default(),
            by_name: FxHashMap::default(),
            by_event: FxHashMap::default(),
        };
        for node in world.graph.nodes.keys() {
            actors.add_lying_keys(world, node);
            actors.add_zones(world, node);
            for &id in &world.graph.nodes[node].moves {
                actors.add_move(world, id);
            }
        }
        actors
    }

    fn add_lying_keys(&mut self, world: &WorldGraph, node: NodeId) {
        let survey = world.survey;
        for &key in &world.lying_keys[node] {
            let name = survey.keys.name(key);
            let title = format!("the `{name}` in `{}`", survey.maps[world.map_of(node)].name);
            let actor = Actor {
                event: Some(Event::PickedUp(key)),
                works_once: true,
                ..Actor::new(ActorId::LyingKey(key), title, survey.story.keys[key].span)
            };
            self.add(actor, [name]).nodes.push(node);
        }
    }

    fn add_zones(&mut self, world: &WorldGraph<'a>, node: NodeId) {
        let whereabouts = world.whereabouts(node);
        let map = world.survey.maps[whereabouts.region.map];
        let class = world.survey.class_of(whereabouts.region);
        for &index in class.into_iter().flat_map(|class| &class.zones) {
            let zone = &map.zones[index];
            let id = ActorId::Zone(whereabouts.scope(), index);
            let title = format!("the zone `{}`", zone.id);
            let actor = Actor {
                flags: Some(&zone.flags),
                ..Actor::new(id, title, map.source.span(zone.entry))
            };
            self.add(actor, []).nodes.push(node);
        }
    }

    fn add_move(&mut self, world: &WorldGraph<'a>, id: MoveId) {
        let exit = world.exits[id];
        let map = world.survey.maps[exit.map];
        let scope = world.scope_of_exit(id);
        let mut actor = if let Some(thing_id) = exit.thing {
            let thing = &map.story.things[thing_id];
            let id = ActorId::Thing(scope, thing_id);
            Actor::new(id, format!("`{}`", thing.id), map.source.span(thing.entry))
        } else if let Some(warp_id) = exit.warp() {
            let warp = world.survey.warp(warp_id);
            let id = ActorId::Warp(scope, warp_id.warp);
            Actor::new(id, warp_title(map, warp), map.source.span(warp.entry))
        } else {
            return;
        };
        let terms = world.terms(id);
        let mut keys = Vec::new();
        actor.flags = terms.flags;
        if let Some(first) = terms.first_time {
            keys.extend(
                first
                    .gains
                    .iter()
                    .map(|(key, _)| world.survey.keys.name(*key)),
            );
            actor.event = Some(first.event);
            actor.works_once = first.is_last;
        }
        self.add(actor, keys).moves.push(id);
    }

    /// Adds an actor that changes some keys, unless it is known.
    fn add<'k>(
        &mut self,
        actor: Actor<'a>,
        keys: impl IntoIterator<Item = &'k Name>,
    ) -> &mut Actor<'a> {
        let index = self.all.len();
        self.all.entry(actor.id.clone()).or_insert_with(|| {
            let mut names: Vec<Name> = keys.into_iter().cloned().collect();
            if let Some(flags) = actor.flags {
                names.extend(
                    flags
                        .sets
                        .iter()
                        .chain(&flags.clears)
                        .chain(&flags.toggles)
                        .cloned(),
                );
            }
            for name in names {
                let indices = self.by_name.entry(name).or_default();
                if indices.last() != Some(&index) {
                    indices.push(index);
                }
            }
            if let Some(event) = &actor.event {
                self.by_event.insert(event.clone(), index);
            }
            actor
        })
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &Actor<'a>> {
        self.all.values()
    }

    /// Those that change a flag or a key.
    pub(super) fn of_name(&self, name: &Name) -> impl Iterator<Item = &Actor<'a>> {
        let indices = self.by_name.get(name).into_iter().flatten();
        indices.map(|index| &self.all[*index])
    }

    pub(super) fn of_event(&self, event: &Event) -> Option<&Actor<'a>> {
        Some(&self.all[*self.by_event.get(event)?])
    }
}

impl Actor<'_> {
    fn new(id: ActorId, title: String, span: Span) -> Self {
        Self {
            id,
            title,
            span,
            flags: None,
            event: None,
            works_once: false,
            moves: Vec::new(),
            nodes: Vec::new(),
        }
    }
}
