//! What could help the story on, but lies where no walker could come even if the story let them.

use runtime::{Cell, Condition, FlagChanges, Side};
use source::Span;
use world::{Map, MapId, Thing};

use super::detours::{Goal, find_detours};
use super::obstacles::{in_the_way, obstacle_titles};
use super::prospects::{Wish, can_make};
use crate::names::KeyPlace;
use crate::proof::{Reach, WorldGraph};
use crate::wording::warp_title;

pub(crate) struct Stranger {
    /// How a message names it.
    pub title: String,
    pub span: Span,
    /// Whether it is itself the key that is wanted.
    pub is_a_key: bool,
    map: MapId,
    /// A walker would have to come to one of these.
    cells: Vec<Cell>,
}

/// The cells from which a thing is used, counters aside.
pub(crate) fn cells_beside(thing: &Thing) -> Vec<Cell> {
    let beside = |cell: &Cell| Side::ALL.map(|side| cell.toward(side));
    thing.cells.iter().flat_map(beside).collect()
}

impl Stranger {
    pub(crate) fn thing(id: MapId, map: &Map, thing: &Thing) -> Self {
        Self {
            title: format!("`{}`", thing.id),
            span: map.source.span(thing.entry),
            is_a_key: false,
            map: id,
            cells: cells_beside(thing),
        }
    }

    /// The first that would help a wish along. Those in `known` are no strangers.
    pub(super) fn find(world: &WorldGraph, wish: &Wish, known: &[Span]) -> Option<Self> {
        let mut all = Vec::new();
        if let (Condition::AtLeast(key, _), true) = (&wish.test, wish.value)
            && let Some(KeyPlace::Lies(place)) = world.survey.keys.get(key)
        {
            let map = world.survey.maps[place.value.map];
            let cell = map.source.cell_in_file(place.value.cell);
            all.push(Self {
                title: format!("the `{key}` at {cell} in `{}`", map.name),
                span: world.survey.story.keys.get(key)?.span,
                is_a_key: true,
                map: place.value.map,
                cells: vec![place.value.cell],
            });
        }
        for (id, map) in world.survey.maps.iter_enumerated() {
            all.extend(helpers_on(id, map, wish));
        }
        all.into_iter().find(|one| !known.contains(&one.span))
    }

    /// What keeps walkers from it, as a clause.
    pub(crate) fn obstacles(&self, world: &WorldGraph, reach: &Reach) -> String {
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

fn helpers_on(id: MapId, map: &Map, wish: &Wish) -> Vec<Stranger> {
    let helps = |flags: &FlagChanges| match &wish.test {
        Condition::Flag(flag) => can_make(flags, flag, wish.value),
        _ => false,
    };
    let mut helpers = Vec::new();
    for thing in &map.story.things {
        let keys = if wish.value {
            &thing.rules.gives
        } else {
            &thing.rules.takes
        };
        let has_key = matches!(&wish.test, Condition::AtLeast(key, _) if keys.contains(key));
        if has_key || helps(&thing.rules.flags) {
            helpers.push(Stranger::thing(id, map, thing));
        }
    }
    let mut add = |title, entry, cells: &[Cell]| {
        helpers.push(Stranger {
            title,
            span: map.source.span(entry),
            is_a_key: false,
            map: id,
            cells: cells.to_vec(),
        });
    };
    for zone in map.zones.iter().filter(|zone| helps(&zone.flags)) {
        add(format!("the zone `{}`", zone.id), zone.entry, &zone.cells);
    }
    for warp in map.warps.iter().filter(|warp| helps(&warp.flags)) {
        add(warp_title(map, warp), warp.entry, &warp.cells);
    }
    helpers
}
