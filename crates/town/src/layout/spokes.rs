//! `spokes`: a shortest way from every door to a road.

use std::collections::VecDeque;

use ground::{OverlayLetters, Spokes};
use kit::{Catalog, TerrainId};
use reader::Field;
use runtime::{Cell, Collision, Grid, Height, Side};
use rustc_hash::FxHashSet;
use source::{Code, Diagnostics};
use world::{Floor, GroundChange, Map};

/// The distance of a cell from which no road was found.
const UNREACHED: u32 = u32::MAX;
/// The distance of a cell that no spoke may cross.
const BLOCKED: u32 = u32::MAX - 1;

/// Lays the spokes on the map's letters and on `terrain`, under whatever stands there.
///
/// [`Map::block_what_changes`] must have been called on the map. The cells that the story changes are
/// still blocked when this returns.
pub(super) fn add_spokes(
    map: &mut Map,
    terrain: &mut Grid<TerrainId>,
    key: &Field<Option<String>>,
    catalog: &Catalog,
    diagnostics: &mut Diagnostics,
) -> Option<Spokes> {
    let spoke_terrain = resolve_terrain(key, catalog, diagnostics)?;
    let mut cells = Vec::new();
    let mut doors: Vec<Cell> = map
        .warps
        .iter()
        .filter(|warp| warp.is_door())
        .flat_map(|warp| warp.cells.iter().copied())
        .collect();
    for room in map.floors.iter().filter_map(Floor::room) {
        doors.extend(room.doorways.iter().flat_map(|door| door.cells.cells()));
    }
    let has_changes = map.has_changes();
    if has_changes {
        // Spokes first try to go round all that the story changes. The doors that have no such way,
        // such as a door behind a guard, are traced again below with those cells open.
        doors = trace_spokes(map, &doors, &mut cells);
        map.derive_collision();
    }
    if let Some(span) = key.span()
        && doors.iter().any(|door| has_open_doorstep(map, *door))
        && !map.source.unknowns.ground
        && !has_open_road(map)
    {
        diagnostics.warning(
            Code::NoEffect,
            span,
            "this town has no road for spokes to lead to",
        );
    }
    trace_spokes(map, &doors, &mut cells);

    let overlays = OverlayLetters::new(catalog);
    cells.retain(|cell| overlays.get(map.terrain[*cell]).is_none());
    let spokes = Spokes {
        terrain: spoke_terrain,
        cells: cells
            .into_iter()
            .map(|cell| (cell, map.terrain[cell]))
            .collect(),
    };
    if !spokes.cells.is_empty() {
        spokes.paint(&mut map.terrain, terrain, catalog);
        paint_over_changes(map, &spokes, catalog);
        map.derive_collision();
    }
    if has_changes {
        map.block_what_changes();
    }
    Some(spokes)
}

/// Adds the spoke of each door to `cells`. Gives the doors from which no road was found.
fn trace_spokes(map: &Map, doors: &[Cell], cells: &mut Vec<Cell>) -> Vec<Cell> {
    let (open, mut cut_off): (Vec<Cell>, Vec<Cell>) = doors
        .iter()
        .partition(|door| has_open_doorstep(map, **door));
    if open.is_empty() {
        return cut_off;
    }
    let distances = distances_to_roads(map, &open);
    for door in open {
        if matches!(distances[doorstep(door)], UNREACHED | BLOCKED) {
            cut_off.push(door);
        } else {
            cells.extend(trace_spoke(map, &distances, door));
        }
    }
    cut_off
}

/// Lays the spokes over the map's changes of ground too, and drops the changes that then make no difference.
fn paint_over_changes(map: &mut Map, spokes: &Spokes, catalog: &Catalog) {
    if map.story.ground.is_empty() {
        return;
    }
    let letter = catalog.terrain[spokes.terrain].letter;
    let on_spoke: FxHashSet<Cell> = spokes.cells.iter().map(|(cell, _)| *cell).collect();
    let mut changes = Vec::new();
    for mut change in std::mem::take(&mut map.story.ground) {
        if Spokes::can_lie_on(change.letter, catalog) {
            let cells = change
                .cells
                .extract_if(.., |cell| on_spoke.contains(cell))
                .collect();
            changes.push(GroundChange {
                when: change.when.clone(),
                letter,
                cells,
                ..change
            });
        }
        changes.push(change);
    }
    for change in &mut changes {
        let changed = (change.letter, change.height);
        change
            .cells
            .retain(|cell| changed != (map.terrain[*cell], map.collision.height(*cell)));
    }
    changes.retain(|change| !change.cells.is_empty());
    map.story.ground = changes;
}

/// The terrain of the spokes. `None` if the town is to have no spokes, whether by choice or because of
/// an error.
fn resolve_terrain(
    key: &Field<Option<String>>,
    catalog: &Catalog,
    diagnostics: &mut Diagnostics,
) -> Option<TerrainId> {
    let terrains = &catalog.terrain;
    let name = match key {
        Field::Unset => return catalog.default_road.filter(|road| terrains[*road].walk),
        Field::Bad => return None,
        Field::Set(name) => name.with(name.value.clone()?),
    };
    let id = terrains.find(&name, "terrain", diagnostics)?;
    if !terrains[id].walk || terrains[id].overlay.is_some() {
        let message = format!(
            "spokes cannot be {}: that would change where feet may go",
            terrains.name(id)
        );
        diagnostics.error(Code::BadSpec, name.span, message);
        return None;
    }
    Some(id)
}

fn doorstep(door: Cell) -> Cell {
    door.toward(Side::South)
}

fn has_open_doorstep(map: &Map, door: Cell) -> bool {
    map.collision.stand(doorstep(door)).is_some()
}

fn has_open_road(map: &Map) -> bool {
    let letters = map.collision.letters.values();
    letters.iter().any(|letter| map.roads.contains(letter))
}

/// Each cell's number of steps to the nearest road. The search stops once it has reached every door.
fn distances_to_roads(map: &Map, doors: &[Cell]) -> Grid<u32> {
    let mut distances = first_distances(map);
    let mut queue: VecDeque<Cell> = distances.find(|distance| distance == 0).collect();
    let is_flat = map.collision.heights.is_none();
    let mut waiting_doors = doors;
    while let Some(cell) = queue.pop_front() {
        while let [door, rest @ ..] = waiting_doors
            && distances[doorstep(*door)] != UNREACHED
        {
            waiting_doors = rest;
        }
        if waiting_doors.is_empty() {
            break;
        }
        for side in Side::ALL {
            let next = cell.toward(side);
            if distances.get(next) == Some(UNREACHED)
                && (is_flat || can_step_both_ways(&map.collision, cell, side))
            {
                distances[next] = distances[cell] + 1;
                queue.push_back(next);
            }
        }
    }
    distances
}

/// Each cell's distance before the search: 0 on a road, and else `BLOCKED` or `UNREACHED`.
fn first_distances(map: &Map) -> Grid<u32> {
    let mut of_letter = [BLOCKED; 256];
    for (letter, entry) in map.collision.legend.iter() {
        if entry.footing(Height(0)).bears() {
            of_letter[usize::from(letter)] = UNREACHED;
        }
    }
    for &letter in &map.roads {
        of_letter[usize::from(letter)] = 0;
    }
    let letters = &map.collision.letters;
    let mut distances = letters.map(|letter| of_letter[usize::from(*letter)]);
    for warp in &map.warps {
        for &cell in &warp.cells {
            distances[cell] = BLOCKED;
        }
    }
    distances
}

/// The cells from a door up to the nearest road. It goes straight on wherever it can.
fn trace_spoke(map: &Map, distances: &Grid<u32>, door: Cell) -> Vec<Cell> {
    let mut cells = Vec::new();
    let mut cell = doorstep(door);

    // The spoke also runs under the door, or its border would be drawn with a rounded end short of the door.
    if !map.roads.contains(&map.terrain[door]) {
        cells.push(door);
    }
    let mut heading = Side::South;
    while distances[cell] > 0 {
        cells.push(cell);
        let leads_nearer = |side: &Side| {
            can_step_both_ways(&map.collision, cell, *side)
                && distances[cell.toward(*side)] < distances[cell]
        };
        let preferences = [heading, Side::South, Side::East, Side::West, Side::North];
        let Some(side) = preferences.into_iter().find(leads_nearer) else {
            break;
        };
        heading = side;
        cell = cell.toward(side);
    }
    cells
}

/// Whether a walker can step from a cell to the next and back.
#[inline]
fn can_step_both_ways(collision: &Collision, cell: Cell, side: Side) -> bool {
    let next = cell.toward(side);
    collision.stand(next).is_some()
        && collision
            .enter(next, side, collision.height(cell), |_| false)
            .is_some()
}
