//! A map cut into regions: within one, a walker can get from anywhere to anywhere and back. The search of the
//! world then runs over a few regions a map, not over cells.

use rustc_hash::{FxHashMap, FxHashSet};
use world::{Cell, Grid, Map, Side, Stance};

const NONE: u32 = u32::MAX;
const WARP: u32 = u32::MAX - 1;

/// A way out of a region.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Exit {
    /// By its position among the map's warps.
    Warp(usize),
}

#[derive(Debug)]
pub struct Regions {
    labels: Grid<u32>,
    /// For each region, its exits, each with a cell that it is taken from.
    pub exits: Vec<Vec<(Exit, Cell)>>,
}

impl Regions {
    pub fn new(map: &Map) -> Self {
        let mut regions = Self { labels: Grid::new(map.letters.size(), NONE), exits: Vec::new() };
        let mut warps = FxHashMap::default();
        for (at, warp) in map.warps.iter().enumerate() {
            for cell in &warp.cells {
                regions.labels[*cell] = WARP;
                warps.insert(*cell, at);
            }
        }
        for cell in map.bounds().cells() {
            if regions.labels[cell] == NONE
                && let Some(stance) = map.stand(cell)
            {
                regions.flood(map, &warps, stance);
            }
        }
        regions
    }

    fn flood(&mut self, map: &Map, warps: &FxHashMap<Cell, usize>, first: Stance) {
        let region = self.exits.len() as u32;
        let (mut exits, mut seen) = (Vec::new(), FxHashSet::default());
        let mut open = vec![first];
        self.labels[first.cell] = region;
        while let Some(here) = open.pop() {
            for side in Side::ALL {
                let next = here.cell.toward(side);
                if self.labels.get(next).is_none_or(|label| label == region) {
                    continue;
                }
                let Some(there) = map.enter(next, side, here.height, |cell| self.is_warp(cell)) else { continue };
                if self.is_warp(there.cell) {
                    let exit = Exit::Warp(warps[&there.cell]);
                    exits.extend(seen.insert(exit).then_some((exit, here.cell)));
                } else {
                    self.labels[there.cell] = region;
                    open.push(there);
                }
            }
        }
        self.exits.push(exits);
    }

    pub fn is_warp(&self, cell: Cell) -> bool {
        self.labels.get(cell) == Some(WARP)
    }

    /// The region of a cell that a walker can be put down on.
    pub fn at(&self, cell: Cell) -> Option<u32> {
        self.labels.get(cell).filter(|label| *label < WARP)
    }
}
