//! The things, warps, zones and keys that are *cut off*: no walker could reach them, even if the story
//! barred no way. The search's graph leaves them out, so they are looked for on the maps.
//!
//! A [`Literal`] is a test of one flag, key or thing, with the result that is wanted. A *helper* is an
//! actor that would help to bring that result about.

use runtime::{Cell, Condition};
use source::Span;
use world::{Map, MapId, Thing};

use super::detours::{Goal, cells_beside, find_detours};
use super::obstacles::{in_the_way, obstacle_titles};
use super::possibilities::Literal;
use crate::names::KeyPlace;
use crate::proof::{Reach, WorldGraph};
use crate::wording::Mention;

/// Something that could change the story, if the map let a walker come to it.
pub(crate) struct CutOffActor {
    pub(super) mention: Mention,
    /// Whether the actor is a key that lies on a cell to be picked up.
    pub(super) is_lying_key: bool,
    map: MapId,
    /// A walker would have to come to one of these cells.
    cells: Vec<Cell>,
}

impl CutOffActor {
    fn new(mention: Mention, map: MapId, cells: Vec<Cell>) -> Self {
        Self {
            mention,
            is_lying_key: false,
            map,
            cells,
        }
    }

    pub(crate) fn thing(id: MapId, map: &Map, thing: &Thing) -> Self {
        Self::new(Mention::thing(map, thing), id, cells_beside(thing))
    }

    /// The first helper of a literal that is cut off. `in_graph` has the spans of the actors that are
    /// not cut off.
    pub(super) fn find_helper(
        world: &WorldGraph,
        literal: &Literal,
        in_graph: &[Span],
    ) -> Option<Self> {
        let survey = world.survey;
        let mut helpers = Vec::new();
        if literal.value
            && let Condition::AtLeast(key, _) = &literal.test
            && let Some(KeyPlace::Lies(place)) = survey.keys.get(key)
        {
            let map = survey.maps[place.value.map];
            let cell = map.source.cell_in_file(place.value.cell);
            helpers.push(Self {
                mention: Mention {
                    title: format!("the `{key}` at {cell} in `{}`", map.name),
                    span: survey.story.keys.get(key)?.span,
                },
                is_lying_key: true,
                map: place.value.map,
                cells: vec![place.value.cell],
            });
        }
        for (id, map) in survey.maps.iter_enumerated() {
            helpers.extend(helpers_on(id, map, literal));
        }
        helpers
            .into_iter()
            .find(|helper| !in_graph.contains(&helper.mention.span))
    }

    /// A clause that names the obstacles between the cells in `reach` and this actor.
    pub(super) fn obstacles(&self, world: &WorldGraph, reach: &Reach) -> String {
        let map = world.survey.maps[self.map];
        let goal = Goal::ground(self.cells.clone());
        let detour = find_detours(world.survey, reach, self.map, &[goal]).remove(0);
        match detour {
            Some(detour) => in_the_way(&obstacle_titles(map, &detour))
                .unwrap_or_else(|| "the ground beside it is at another height".to_owned()),
            None => format!("no way leads to `{}`", map.name),
        }
    }
}

/// The things, zones and warps of one map that would help to meet a literal, cut off or not.
fn helpers_on(id: MapId, map: &Map, literal: &Literal) -> Vec<CutOffActor> {
    let mut helpers = Vec::new();
    for thing in &map.story.things {
        let helps = match &literal.test {
            Condition::AtLeast(key, _) if literal.value => thing.rules.gives.contains(key),
            Condition::AtLeast(key, _) => thing.rules.takes.contains(key),
            _ => literal.can_be_met_by(&thing.rules.flags),
        };
        if helps {
            helpers.push(CutOffActor::thing(id, map, thing));
        }
    }
    for zone in &map.zones {
        if literal.can_be_met_by(&zone.flags) {
            let mention = Mention::zone(map, zone);
            helpers.push(CutOffActor::new(mention, id, zone.cells.clone()));
        }
    }
    for warp in &map.warps {
        if literal.can_be_met_by(&warp.flags) {
            let mention = Mention::warp(map, warp);
            helpers.push(CutOffActor::new(mention, id, warp.cells.clone()));
        }
    }
    helpers
}
