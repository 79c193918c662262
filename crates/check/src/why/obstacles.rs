//! How messages name and show what is in the way.
//!
//! A *detour* is the way to an unreachable cell that passes the fewest obstacles.

use runtime::Cell;
use source::{Code, Diagnostic, listed};
use world::{Change, Map, Warp};

use super::detours::{Detour, Obstacle};
use crate::wording::excerpt;

/// The code for a warp that cannot be taken.
pub(crate) fn unreachable_code(warp: &Warp) -> Code {
    if warp.is_door() {
        Code::UnreachableDoor
    } else {
        Code::UnreachableWarp
    }
}

/// How a message names an obstacle on a cell, such as "the water at [3, 4]".
pub(crate) fn obstacle_title(map: &Map, obstacle: Obstacle, cell: Cell) -> String {
    let cell = map.source.cell_in_file(cell);
    match obstacle {
        Obstacle::Object(object) => map.objects[object].title(),
        Obstacle::Terrain(_) if !map.policy.has_named_terrain => format!("a solid cell at {cell}"),
        Obstacle::Terrain(letter) => terrain_title(map, letter, cell),
        Obstacle::Warp(_) => format!("the warp at {cell}"),
        Obstacle::HeightChange => format!("the change of height at {cell}"),
    }
}

/// How a message names the object or terrain that a change of the story puts on a cell.
pub(crate) fn change_title(map: &Map, change: &Change, cell: Cell) -> String {
    let Some(object) = change.object else {
        return terrain_title(map, change.letter, cell);
    };
    let object = &map.objects[object];
    match &object.id {
        Some(id) => format!("`{id}`"),
        None => object.title(),
    }
}

fn terrain_title(map: &Map, letter: u8, cell: Cell) -> String {
    match map.collision.legend.get(letter) {
        Some(_) => format!("the {} at {cell}", map.letter_name(letter)),
        None => format!("the ground at {cell}"),
    }
}

/// The titles of a detour's obstacles, nearest to its end first.
pub(crate) fn obstacle_titles(map: &Map, detour: &Detour) -> Vec<String> {
    let mut titles = Vec::new();
    for &(obstacle, cell) in &detour.obstacles {
        titles.push(obstacle_title(map, obstacle, cell));
    }
    if detour.unnamed_count > 0 {
        titles.push(format!("{} more", detour.unnamed_count));
    }
    titles
}

/// A clause such as "the barrel at [1, 2] is in the way". `None` if there are no titles.
pub(crate) fn in_the_way(titles: &[String]) -> Option<String> {
    match titles {
        [] => None,
        [only] => Some(format!("{only} is in the way")),
        _ => Some(format!("{} are in the way", listed(titles))),
    }
}

/// Adds a note with the map's letters round the last obstacle of a detour, or round `goal` if there is
/// no obstacle. It also adds a label at the span of each object that is in the way.
pub(crate) fn show_obstacles(
    diagnostic: &mut Diagnostic,
    map: &Map,
    detour: Option<&Detour>,
    goal: Option<Cell>,
) {
    let obstacles = detour.map_or(&[][..], |detour| &detour.obstacles);
    let cells: Vec<Cell> = obstacles.iter().map(|(_, cell)| *cell).collect();
    if let Some(centre) = cells.first().copied().or(goal) {
        diagnostic.note(excerpt(map, centre, &cells));
    }
    for (obstacle, _) in obstacles {
        if let Obstacle::Object(object) = obstacle {
            diagnostic.also(map.source.span(map.objects[*object].entry), "in the way");
        }
    }
    // A key's obstacles may be on another map than its lock.
    if diagnostic.map.as_ref() == Some(&map.name) {
        diagnostic.cells.extend(cells);
    }
}
