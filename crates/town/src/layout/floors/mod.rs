//! Making ground of the floors of buildings: walked roofs, and the rooms of cutaways.
//!
//! A floor's cells get letters and heights, and its building ceases to block them. What stands there is
//! then checked, and walked round, as it is anywhere else. A parapet is only a change of height: the roof
//! and its stair are at a height that nothing near them has, but for the stair's foot, which is stairs.

mod footing;
mod laying;
mod parapets;

use std::sync::Arc;

use kit::Catalog;
use runtime::{Cell, Grid, Height, Legend, Rect, Side};
use source::{Code, Diagnostics, Reported};
use world::{Floor, FloorKind, Map, Object};

use laying::{FloorArea, lay_areas};
use parapets::{Parapets, foot_of};

/// What the legend calls a floor's cells, and the letter that they have unless it is taken.
const ROOF: (&str, u8) = ("roof", b'R');
const STAIR: (&str, u8) = ("roof-stair", b'S');
const ROOM: (&str, u8) = ("floor", b'F');
const FACE: (&str, u8) = (Legend::FACE, b'A');

/// Call it after all that is placed by rule, which keeps off the floors while they are blocked.
pub(super) fn open_floors(
    map: &mut Map,
    edge_sides: &[Side],
    catalog: &Catalog,
    diagnostics: &mut Diagnostics,
) {
    if map.floors.is_empty() {
        return;
    }
    let floors = map.floors.clone();
    let levels = footing::levels_under(map, catalog, diagnostics);
    let mut letters = Letters::default();
    let mut areas = Vec::new();
    let mut is_sound = true;
    let mut legend = map.collision.legend.clone();
    let mut parapets = Parapets::new(map, edge_sides);
    for (floor, level) in floors.iter().zip(levels) {
        let building = &map.objects[floor.building];
        let mut letter = |kind| letters.get(kind, &mut legend, map, building, diagnostics);
        let surfaces = match &floor.kind {
            FloorKind::Room(_) => [letter(ROOM), letter(FACE)],
            FloorKind::Roof(_) => [letter(ROOF), letter(STAIR)],
        };
        let found = floor_areas(map, floor, level, surfaces, &mut parapets, diagnostics);
        is_sound &= found.is_ok();
        areas.extend(found.unwrap_or_default());
    }
    map.collision.legend = legend;
    map.source.unknowns.ground |= !is_sound;
    lay_areas(map, &areas);
    for floor in &floors {
        unblock(map, floor);
    }
    map.derive_collision();
}

/// The letter and the height of each part of a floor whose building stands at `level`.
fn floor_areas(
    map: &Map,
    floor: &Floor,
    level: Result<Height, Reported>,
    [own, other]: [Result<u8, Reported>; 2],
    parapets: &mut Parapets,
    diagnostics: &mut Diagnostics,
) -> Result<Vec<FloorArea>, Reported> {
    let level = level?;
    let area = |cells, letter, height| FloorArea {
        cells,
        letter,
        height,
        building: floor.building,
    };
    match &floor.kind {
        FloorKind::Room(room) => {
            let mut areas = vec![
                area(room.cells, own?, level),
                area(face_of(room.cells), other?, level),
            ];
            for doorway in &room.doorways {
                areas.push(area(doorway.cells, doorway.letter, level));
            }
            Ok(areas)
        }
        FloorKind::Roof(roof) => {
            let height = parapets.height_for(floor.building, roof, level, diagnostics)?;
            let column = map.objects[roof.stair].footprint;
            let flight = Rect {
                h: column.h - 1,
                ..column
            };
            Ok(vec![
                area(roof.cells, own?, height),
                area(flight, other?, height),
                area(Rect::of(foot_of(column)), other?, Height::STAIRS),
            ])
        }
    }
}

/// The lower row of a room's back wall, on which props may hang.
fn face_of(room: Rect) -> Rect {
    room.rim(Side::North, 1).moved(Cell::new(0, -1))
}

/// Takes a floor's cells out of its building's own.
fn unblock(map: &mut Map, floor: &Floor) {
    let mut open = Vec::new();
    match &floor.kind {
        FloorKind::Room(room) => {
            open.extend([room.cells, face_of(room.cells)]);
            open.extend(room.doorways.iter().map(|doorway| doorway.cells));
            map.objects[floor.building].doors = Box::default();
        }
        FloorKind::Roof(roof) => {
            open.push(roof.cells);
            let stair = &mut map.objects[roof.stair];
            stair.solid = Some(Arc::new(Grid::new(stair.footprint.size(), false)));
        }
    }
    let building = &mut map.objects[floor.building];
    let mut solid = Grid::new(building.footprint.size(), true);
    for cells in open {
        solid.fill(cells.moved(building.footprint.corner() * -1), false);
    }
    building.solid = Some(Arc::new(solid));
}

/// The letters that the map's floors have been given so far, by name.
#[derive(Default)]
struct Letters(Vec<(&'static str, u8)>);

impl Letters {
    /// A kit's terrains and a town's doors may have any letter, so a floor takes one that they leave.
    fn get(
        &mut self,
        (name, wanted): (&'static str, u8),
        legend: &mut Arc<Legend>,
        map: &Map,
        building: &Object,
        diagnostics: &mut Diagnostics,
    ) -> Result<u8, Reported> {
        if let Some((_, letter)) = self.0.iter().find(|(known, _)| *known == name) {
            return Ok(*letter);
        }
        let mut candidates = [wanted].into_iter().chain(Legend::all_letters());
        let Some(letter) = candidates.find(|letter| legend.get(*letter).is_none()) else {
            let message = format!("the kit and the doors leave no letter for a {name}");
            let span = map.source.span(building.entry);
            return Err(diagnostics.error(Code::Limit, span, message).reported());
        };
        Arc::make_mut(legend).define(letter, name, name != Legend::FACE);
        self.0.push((name, letter));
        Ok(letter)
    }
}
