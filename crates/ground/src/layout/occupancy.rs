//! What each cell already holds, so that the props of `scatter` can keep clear of it.
//!
//! A prop's *crown* is the cells north of its footprint that its picture rises over.

use runtime::{Cell, Grid, Rect};
use rustc_hash::FxHashSet;
use world::{Map, ObjectRole};

pub(super) const OBJECT: u8 = 1 << 0;
pub(super) const WARP: u8 = 1 << 1;
/// A spot, an entity, or the rim of a zone that changes flags.
pub(super) const SPOT: u8 = 1 << 2;
/// A building's cell, which no tree's crown should hide.
pub(super) const BUILDING: u8 = 1 << 3;
/// Behind a scattered prop's crown, where a flower would be lost.
pub(super) const BEHIND_CROWN: u8 = 1 << 4;
/// The story can give the cell another letter or height.
pub(super) const CHANGING: u8 = 1 << 5;
/// The story can make the cell a road.
pub(super) const CHANGING_ROAD: u8 = 1 << 6;

/// The bit flags of this module, for each cell.
pub(super) struct Occupancy(Grid<u8>);

impl Occupancy {
    pub(super) fn new(map: &Map) -> Self {
        let mut occupancy = Self(Grid::new(map.size(), 0));
        for &cell in map.warps.iter().flat_map(|warp| &warp.cells) {
            occupancy.0[cell] |= WARP;
        }
        for object in &map.objects {
            let flags = match object.role {
                ObjectRole::Building | ObjectRole::Wing => OBJECT | BUILDING,
                _ => OBJECT,
            };
            occupancy.add(object.footprint, flags);
        }
        for cell in map.spots.values().filter_map(|spot| spot.cell) {
            occupancy.add(Rect::of(cell), SPOT);
        }
        for entity in &map.entities {
            occupancy.add(Rect::of(entity.at), SPOT);
        }
        // A prop that keeps off a zone's rim leaves some of the zone to be stepped on.
        for zone in map.zones.iter().filter(|zone| !zone.flags.is_empty()) {
            let cells: FxHashSet<Cell> = zone.cells.iter().copied().collect();
            for &cell in &zone.cells {
                if !Cell::AROUND
                    .iter()
                    .all(|offset| cells.contains(&(cell + *offset)))
                {
                    occupancy.0[cell] |= SPOT;
                }
            }
        }
        for &cell in map.story.ground.iter().flat_map(|change| &change.cells) {
            occupancy.0[cell] |= CHANGING;
        }
        for cell in map.changing_roads() {
            occupancy.0[cell] |= CHANGING_ROAD;
        }
        occupancy
    }

    /// Sets flags on the part of `rect` that is inside the map.
    pub(super) fn add(&mut self, rect: Rect, flags: u8) {
        for cell in rect.clipped(self.0.bounds()).cells() {
            self.0[cell] |= flags;
        }
    }

    pub(super) fn has_any(&self, cell: Cell, flags: u8) -> bool {
        self.0[cell] & flags != 0
    }
}
