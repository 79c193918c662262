//! The level of a structure that was given no `height`: that of the land which it joins.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use kit::{Catalog, Overlay};
use runtime::{Cell, Grid, Rect, Side};

use super::site::Site;
use crate::placed::ground::Ground;

/// Touching cells of piers and arched bridges that have no level of their own.
pub(crate) struct Unlevelled {
    pub cells: Vec<Cell>,
    /// The level that they should have, or else two that they cannot both have.
    pub level: Result<u8, [u8; 2]>,
}

/// Gives each structure the level of the land that it joins, where there is no doubt of that. The cliff
/// faces must be in `letters`, since they cannot be stepped onto.
pub(crate) fn level_with_banks(letters: &Grid<u8>, ground: &mut Ground, catalog: &Catalog) {
    for Unlevelled { cells, level } in find_unlevelled(letters, ground, catalog) {
        let elevation = &mut ground.elevation;
        if let Ok(level) = level
            && cells.iter().any(|cell| elevation.level(*cell) != level)
        {
            for cell in cells {
                elevation.set_bridge_level(Rect::of(cell), Some(level));
            }
        }
    }
}

pub(crate) fn find_unlevelled(
    letters: &Grid<u8>,
    ground: &Ground,
    catalog: &Catalog,
) -> Vec<Unlevelled> {
    let elevation = &ground.elevation;
    if elevation.levels().is_none() && !elevation.has_bridge_levels() {
        return Vec::new();
    }
    let Some(site) = Site::new(letters, ground, catalog) else {
        return Vec::new();
    };
    let is_unlevelled = Grid::from_fn(letters.size(), |cell| {
        site.structures[cell].is_some() && elevation.own_bridge_level(cell).is_none()
    });
    let mut found = Vec::new();
    for cells in is_unlevelled.connected_parts(|is| is) {
        let level = choose_level(&cells, &is_unlevelled, &site);
        found.push(Unlevelled { cells, level });
    }
    found
}

/// The level of the longest straight walk along the structure. A walk that leads over something from
/// land to land counts twice, so that a short, wide bridge still goes by its banks.
fn choose_level(cells: &[Cell], is_part: &Grid<bool>, site: &Site) -> Result<u8, [u8; 2]> {
    let is_in = |cell: &Cell| is_part.get(*cell) == Some(true);
    let mut longest = BTreeMap::<u8, usize>::new();
    for forward in [Side::East, Side::South] {
        for &first in cells {
            let before = first.toward(forward.opposite());
            if is_in(&before) {
                continue;
            }
            let onward = std::iter::successors(Some(first), |cell| Some(cell.toward(forward)));
            let walk: Vec<Cell> = onward.take_while(is_in).collect();
            let ends = end_levels([before, walk[walk.len() - 1].toward(forward)], site);
            for level in ends.into_iter().flatten() {
                let is_lying = walk.iter().all(|cell| site.has_dry_ground_at(*cell, level));
                let is_crossing = ends[0] == ends[1] && !is_lying;
                let length = walk.len() * (1 + usize::from(is_crossing));
                let best = longest.entry(level).or_default();
                *best = length.max(*best);
            }
        }
    }
    let mut ranked: Vec<(u8, usize)> = longest.into_iter().collect();
    ranked.sort_by_key(|(_, length)| Reverse(*length));
    let ground_levels = cells.iter().map(|cell| site.ground.elevation.level(*cell));
    let highest_ground = ground_levels.max().unwrap_or(0);
    match ranked[..] {
        [] => Ok(highest_ground),
        [(level, length), (other, as_long), ..] if length == as_long => Err([level, other]),
        [(level, _), ..] if level < highest_ground => Err([level, highest_ground]),
        [(level, _), ..] => Ok(level),
    }
}

/// The level of the cell past each end of a walk, if a walker can step off there. Stairs join any
/// level, so they go by the other end.
fn end_levels(ends: [Cell; 2], site: &Site) -> [Option<u8>; 2] {
    let elevation = &site.ground.elevation;
    let level = |cell: Cell| match site.overlay(cell) {
        Some(Overlay::Bridge) => Some(elevation.bridge_level(cell)),
        Some(Overlay::Ledge) => None,
        Some(Overlay::Stairs) | None => site.is_walked(cell).then(|| elevation.level(cell)),
    };
    match ends.map(|cell| site.overlay(cell) == Some(Overlay::Stairs)) {
        [true, false] if level(ends[1]).is_some() => [level(ends[1]); 2],
        [false, true] if level(ends[0]).is_some() => [level(ends[0]); 2],
        _ => ends.map(level),
    }
}
