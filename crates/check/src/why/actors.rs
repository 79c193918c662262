//! The *actors* of a world are all that can change the story: things, warps, zones, and *lying keys*,
//! which lie on a cell to be picked up.

use indexmap::IndexMap;
use runtime::FlagChanges;
use rustc_hash::{FxBuildHasher, FxHashMap};
use source::Name;
use world::{KeyId, ThingId, WarpId};

use crate::proof::{Event, MapInstance, WorldGraph};
use crate::search::{MoveId, NodeId};
use crate::wording::Mention;

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum ActorId {
    Thing(MapInstance, ThingId),
    Warp(MapInstance, WarpId),
    /// The number is an index into the map's zones.
    Zone(MapInstance, usize),
    /// A key that is picked up on a cell.
    LyingKey(KeyId),
}

/// Something that can change the story. It *acts* when it is used, taken, stepped on or picked up.
pub(crate) struct Actor<'a> {
    pub id: ActorId,
    pub mention: Mention,
    pub flags: Option<&'a FlagChanges>,
    /// What happens only the first time that it acts.
    pub event: Option<Event>,
    pub works_once: bool,
    /// The moves that make it act.
    pub moves: Vec<MoveId>,
    /// The nodes that make it act when a walker arrives on one.
    pub nodes: Vec<NodeId>,
}

impl Actor<'_> {
    fn new(id: ActorId, mention: Mention) -> Self {
        Self {
            id,
            mention,
            flags: None,
            event: None,
            works_once: false,
            moves: Vec::new(),
            nodes: Vec::new(),
        }
    }
}

/// The actors in the search's graph, which are those that a walker could reach if the story barred no
/// way.
pub(crate) struct Actors<'a> {
    all: IndexMap<ActorId, Actor<'a>, FxBuildHasher>,
    /// For each flag or key, the indices into `all` of the actors that change it. A flag and a key
    /// never share a name.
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

    pub(crate) fn iter(&self) -> impl Iterator<Item = &Actor<'a>> {
        self.all.values()
    }

    /// The actors that change the flag or key `name`.
    pub(super) fn changing(&self, name: &Name) -> impl Iterator<Item = &Actor<'a>> {
        self.by_name
            .get(name)
            .into_iter()
            .flatten()
            .map(|index| &self.all[*index])
    }

    /// The actor that makes an event happen.
    pub(super) fn causing(&self, event: &Event) -> Option<&Actor<'a>> {
        Some(&self.all[*self.by_event.get(event)?])
    }

    fn add_lying_keys(&mut self, world: &WorldGraph, node: NodeId) {
        let survey = world.survey;
        for &key in &world.lying_keys[node] {
            let name = survey.keys.name(key);
            let mention = Mention {
                title: format!("the `{name}` in `{}`", survey.maps[world.map_of(node)].name),
                span: survey.story.keys[key].span,
            };
            let actor = Actor {
                event: Some(Event::PickedUp(key)),
                works_once: true,
                ..Actor::new(ActorId::LyingKey(key), mention)
            };
            self.get_or_add(actor, &[name]).nodes.push(node);
        }
    }

    fn add_zones(&mut self, world: &WorldGraph<'a>, node: NodeId) {
        let whereabouts = world.whereabouts(node);
        let map = world.survey.maps[whereabouts.region.map];
        let Some(class) = world.survey.class_of(whereabouts.region) else {
            return;
        };
        for &index in &class.zones {
            let zone = &map.zones[index];
            let id = ActorId::Zone(whereabouts.scope(), index);
            let actor = Actor {
                flags: Some(&zone.flags),
                ..Actor::new(id, Mention::zone(map, zone))
            };
            self.get_or_add(actor, &[]).nodes.push(node);
        }
    }

    fn add_move(&mut self, world: &WorldGraph<'a>, id: MoveId) {
        let exit = world.exits[id];
        let map = world.survey.maps[exit.map];
        let scope = world.scope_of_exit(id);
        let mut actor = if let Some(thing) = exit.thing {
            let mention = Mention::thing(map, &map.story.things[thing]);
            Actor::new(ActorId::Thing(scope, thing), mention)
        } else if let Some(warp) = exit.warp() {
            let mention = Mention::warp(map, world.survey.warp(warp));
            Actor::new(ActorId::Warp(scope, warp.warp), mention)
        } else {
            return;
        };
        let terms = world.terms(id);
        let mut keys = Vec::new();
        actor.flags = terms.flags;
        if let Some(first_time) = terms.first_time {
            for (key, _) in first_time.gains {
                keys.push(world.survey.keys.name(key));
            }
            actor.event = Some(first_time.event);
            actor.works_once = first_time.is_last;
        }
        self.get_or_add(actor, &keys).moves.push(id);
    }

    /// Adds an actor unless one with its id is stored already, and returns the stored actor. `keys` are
    /// the keys whose counts the actor changes.
    fn get_or_add(&mut self, actor: Actor<'a>, keys: &[&Name]) -> &mut Actor<'a> {
        if let Some(index) = self.all.get_index_of(&actor.id) {
            return &mut self.all[index];
        }
        let index = self.all.len();
        let mut names = keys.to_vec();
        if let Some(flags) = actor.flags {
            names.extend(&flags.sets);
            names.extend(&flags.clears);
            names.extend(&flags.toggles);
        }
        for name in names {
            let indices = self.by_name.entry(name.clone()).or_default();
            if indices.last() != Some(&index) {
                indices.push(index);
            }
        }
        if let Some(event) = &actor.event {
            self.by_event.insert(event.clone(), index);
        }
        self.all.insert(actor.id.clone(), actor);
        &mut self.all[index]
    }
}
