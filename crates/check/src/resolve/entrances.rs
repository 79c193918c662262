//! The warps that lead from a town into an interior, and the cells that they are taken from.

use runtime::{Cell, MapKind, Side, WarpTarget};
use world::Landing;

use super::links::{ByWarp, Target};
use crate::survey::{MapRegion, MapWarp, Survey};

/// A warp of a town that leads indoors.
pub(crate) struct Entrance<'a> {
    pub warp: MapWarp,
    pub inside: &'a Landing,
}

/// A cell with no deck from which a warp can be taken.
pub(crate) struct Approach {
    pub cell: Cell,
    pub region: MapRegion,
}

/// Every entrance, in the order of the towns and of their warps.
pub(crate) fn entrances<'a>(survey: &Survey, targets: &'a ByWarp<Target>) -> Vec<Entrance<'a>> {
    let mut entrances = Vec::new();
    for (id, map) in survey.maps.iter_enumerated() {
        if map.kind != MapKind::Town {
            continue;
        }
        for (warp, target) in targets[id].iter_enumerated() {
            if let Ok(WarpTarget::Place(inside)) = target
                && survey.maps[inside.map].kind == MapKind::Interior
            {
                entrances.push(Entrance {
                    warp: MapWarp { map: id, warp },
                    inside,
                });
            }
        }
    }
    entrances
}

/// The approaches to a warp. For each cell of the warp, the approach from the south comes first, since
/// doors are entered from the south.
pub(crate) fn approaches(survey: &Survey, warp: MapWarp) -> Vec<Approach> {
    let map = warp.map;
    let regions = &survey.regions[map];
    let mut approaches = Vec::new();
    for &warp_cell in &survey.warp(warp).cells {
        for side in [Side::South, Side::North, Side::East, Side::West] {
            let cell = warp_cell.toward(side);
            let Some(region) = regions.ground_region(cell) else {
                continue;
            };
            let height = survey.maps[map].collision.height(cell);
            let step = regions.enter(warp_cell, side.opposite(), height);
            if step.is_some_and(|end| end.cell == warp_cell) {
                approaches.push(Approach {
                    cell,
                    region: MapRegion { map, region },
                });
            }
        }
    }
    for &cell in survey.warp(warp).beside() {
        if let Some(region) = regions.ground_region(cell) {
            approaches.push(Approach {
                cell,
                region: MapRegion { map, region },
            });
        }
    }
    approaches
}
