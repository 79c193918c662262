//! An interior's letters: those of its plan, and those of the kit's terrains beside them.
//!
//! Both may use a letter, as for floor and grass. The plan keeps it, and the terrain takes a spare one.
//! The ground is worked out in the kit's letters, and put into the room's at the end.

use std::sync::Arc;

use indexmap::IndexMap;
use kit::{Catalog, TerrainId};
use runtime::{Cell, Grid, Legend, LegendEntry};
use source::{Code, Diagnostics, Reported, Span, fold};
use world::{GroundChange, Map};

use crate::placed::floor::FLOOR;
use crate::placed::room::Room;

/// Why a terrain has no letter in a room.
#[derive(Clone, Copy)]
enum Unlettered {
    /// The plan has this letter, which means something else, under the terrain's name.
    NameTaken(u8),
    NoneLeft,
}

/// The plan of a room, and the letter that each of the kit's has there.
pub(super) struct RoomLetters {
    plan: Grid<u8>,
    legend: Legend,
    by_kit_letter: Vec<Result<u8, Unlettered>>,
}

impl RoomLetters {
    /// `map` has the letters and the legend of its plan. `reserved` are those that do more than their
    /// entries say, such as the mat's, so that no terrain may share them.
    pub(super) fn new(map: &Map, reserved: &[u8], catalog: &Catalog) -> Self {
        let of_plan = &map.collision.legend;
        let mut legend = Legend::clone(of_plan);
        let mut by_kit_letter: Vec<_> = (0..=u8::MAX).map(Ok).collect();
        let is_spare = |letter: &u8| {
            of_plan
                .get(*letter)
                .or(catalog.legend.get(*letter))
                .is_none()
        };
        let mut spares = Legend::all_letters().filter(is_spare);
        for (letter, entry) in catalog.legend.iter() {
            if catalog.terrain_by_letter(letter).is_none() {
                continue;
            }
            let name = fold(&entry.is);
            let has_name = |(_, other): &(u8, &LegendEntry)| *other.is == *name;
            let found = match of_plan.iter().find(has_name) {
                Some((same, other)) if other == entry && !reserved.contains(&same) => Ok(same),
                Some((other, _)) => Err(Unlettered::NameTaken(other)),
                None if of_plan.get(letter).is_none() => Ok(letter),
                None => spares.next().ok_or(Unlettered::NoneLeft),
            };
            if let Ok(own) = found {
                legend.define(own, &entry.is, entry.walk).jump = entry.jump;
            }
            by_kit_letter[usize::from(letter)] = found;
        }
        Self {
            plan: map.terrain.clone(),
            legend,
            by_kit_letter,
        }
    }

    /// Reports a terrain that has no letter in a room. `span` is where it is named.
    pub(super) fn check(
        &self,
        id: TerrainId,
        span: Span,
        catalog: &Catalog,
        diagnostics: &mut Diagnostics,
    ) -> Result<(), Reported> {
        let letter = catalog.terrain[id].letter;
        let name = catalog.terrain.name(catalog.terrain[id].like.unwrap_or(id));
        match self.by_kit_letter[usize::from(letter)] {
            Ok(_) => Ok(()),
            Err(Unlettered::NameTaken(taken)) => {
                let taken = char::from(taken);
                let message =
                    format!("indoors, `{name}` is the name of the plan's letter `{taken}`");
                Err(diagnostics
                    .error(Code::BadSpec, span, message)
                    .help("give the terrain another name in your kit")
                    .reported())
            }
            Err(Unlettered::NoneLeft) => {
                let message = format!("the kit and the plan leave no letter for {name}");
                Err(diagnostics.error(Code::Limit, span, message).reported())
            }
        }
    }

    /// Turns the kit's letters on a map, and in its changes, into the room's. Returns the bare ground as
    /// it was.
    pub(super) fn translate(self, map: &mut Map, room: &Room) -> Grid<u8> {
        let own_letter = |cell: Cell, letter: u8| match self.by_kit_letter[usize::from(letter)] {
            Ok(own) if room.cells[cell].is_floor() && letter != FLOOR.letter => own,
            _ => self.plan[cell],
        };
        let terrain = Grid::from_fn(map.size(), |cell| own_letter(cell, map.terrain[cell]));
        for change in std::mem::take(&mut map.story.ground) {
            let mut cells_by_letter: IndexMap<u8, Vec<Cell>> = IndexMap::new();
            for &cell in &change.cells {
                let letter = own_letter(cell, change.letter);
                if letter != terrain[cell] || change.height != map.collision.height(cell) {
                    cells_by_letter.entry(letter).or_default().push(cell);
                }
            }
            for (letter, cells) in cells_by_letter {
                map.story.ground.push(GroundChange {
                    when: change.when.clone(),
                    letter,
                    cells,
                    ..change
                });
            }
        }
        let of_kit = std::mem::replace(&mut map.terrain, terrain);
        map.collision.legend = Arc::new(self.legend);
        map.derive_collision();
        of_kit
    }
}
