//! A map cut into regions: within one, a walker can get from anywhere to anywhere and back, and picks up nothing.
//! The search of the world then runs over a few regions a map, not over cells.

use rustc_hash::{FxHashMap, FxHashSet};
use world::{Cell, Grid, Height, Map, Shape, Side, Stance};

const NONE: u32 = u32::MAX;
const WARP: u32 = u32::MAX - 1;

/// A step out of a region: onto a warp, a key's cell, another town, or down a ledge.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Exit {
    pub from: Cell,
    /// The map that the step ends on.
    pub map: usize,
    pub to: Stance,
    /// The ledge that it jumps.
    pub ledge: Option<Cell>,
    /// The seam that it crosses.
    pub seam: Option<usize>,
}

#[derive(Debug)]
pub(crate) struct Regions {
    /// The region of each cell that has one height.
    labels: Grid<u32>,
    /// On a deck's cell there is a region for each height.
    decks: FxHashMap<Stance, u32>,
    warps: FxHashMap<Cell, usize>,
    /// On a map drawn by hand a walker may land on a warp. Each of its cells is then a region, left by any step.
    pads: FxHashMap<Cell, u32>,
    /// For each region. No two of one region end in the same place.
    pub exits: Vec<Vec<Exit>>,
}

impl Regions {
    /// `at` is the map's own position. Each of `key_cells` is a region by itself.
    pub(crate) fn new(at: usize, map: &Map, key_cells: &[Cell]) -> Self {
        let labels = Grid::new(map.letters.size(), NONE);
        let mut regions = Self {
            labels,
            decks: FxHashMap::default(),
            warps: FxHashMap::default(),
            pads: FxHashMap::default(),
            exits: Vec::new(),
        };
        for (warp, cell) in
            map.warps.iter().enumerate().flat_map(|(at, warp)| warp.cells.iter().map(move |cell| (at, *cell)))
        {
            regions.labels[cell] = WARP;
            regions.warps.insert(cell, warp);
        }
        let keys: FxHashSet<Cell> = key_cells.iter().copied().collect();
        for cell in map.bounds().cells() {
            if regions.labels[cell] == NONE
                && let Some(stance) = map.stand(cell)
            {
                regions.flood(at, map, &keys, stance);
            }
        }
        // A walker may come onto a deck from another town, at any height.
        let rim = map.heights.as_ref().map(|_| Shape::Ring(map.bounds()).cells(map.bounds())).unwrap_or_default();
        for cell in rim.into_iter().filter(|cell| map.height(*cell) == Height::DECK && map.walks(*cell)) {
            (0..=Height::STAIRS.0)
                .for_each(|height| regions.flood(at, map, &keys, Stance { cell, height: Height(height) }));
        }
        for &from in map.warps.iter().filter(|_| map.is_drawn).flat_map(|warp| &warp.cells) {
            let steps = Side::ALL.into_iter().filter_map(|side| regions.enter(map, from.toward(side), side, Height(0)));
            let exits = steps.map(|to| Exit { from, map: at, to, ledge: None, seam: None }).collect();
            regions.pads.insert(from, regions.exits.len() as u32);
            regions.exits.push(exits);
        }
        for region in 0..regions.exits.len() {
            let mut seen = FxHashSet::default();
            let mut exits = std::mem::take(&mut regions.exits[region]);
            exits.retain(|exit| seen.insert(regions.end(exit.to)));
            regions.exits[region] = exits;
        }
        regions
    }

    /// Labels the region of `first`, and those that its steps lead to, unless that has been done.
    fn flood(&mut self, at: usize, map: &Map, keys: &FxHashSet<Cell>, first: Stance) {
        let mut seeds = vec![first];
        while let Some(seed) = seeds.pop() {
            if self.labels[seed.cell] == WARP || self.region(seed).is_some() {
                continue;
            }
            let (region, alone) = (self.exits.len() as u32, keys.contains(&seed.cell));
            let (mut exits, mut open) = (Vec::new(), vec![seed]);
            self.label(map, seed, region);
            while let Some(here) = open.pop() {
                for side in Side::ALL {
                    let next = here.cell.toward(side);
                    if self.labels.get(next).is_none_or(|label| label == region) {
                        continue;
                    }
                    let Some(to) = self.enter(map, next, side, here.height) else { continue };
                    let ledge = (to.cell != next).then_some(next);
                    if alone
                        || ledge.is_some()
                        || self.labels[to.cell] == WARP
                        || (!keys.is_empty() && keys.contains(&to.cell))
                    {
                        exits.push(Exit { from: here.cell, map: at, to, ledge, seam: None });
                        seeds.push(to);
                    } else if let Some(other) = self.region(to) {
                        // Only where a deck meets stairs, which is an error, does a step go one way into another region.
                        exits.extend((other != region).then_some(Exit {
                            from: here.cell,
                            map: at,
                            to,
                            ledge,
                            seam: None,
                        }));
                    } else {
                        self.label(map, to, region);
                        open.push(to);
                    }
                }
            }
            self.exits.push(exits);
        }
    }

    fn label(&mut self, map: &Map, stance: Stance, region: u32) {
        if map.height(stance.cell) == Height::DECK {
            _ = self.decks.insert(stance, region)
        } else {
            self.labels[stance.cell] = region
        }
    }

    /// The rule for a step, with this map's warps.
    pub(crate) fn enter(&self, map: &Map, cell: Cell, side: Side, height: Height) -> Option<Stance> {
        map.enter(cell, side, height, |cell| self.labels[cell] == WARP)
    }

    pub(crate) fn warp_at(&self, cell: Cell) -> Option<usize> {
        self.warps.get(&cell).copied()
    }

    /// The region of a cell that a walker can be put down on.
    pub(crate) fn landing(&self, cell: Cell) -> Option<u32> {
        self.at(cell).or_else(|| self.pads.get(&cell).copied())
    }

    /// The region of a cell that has one height and is no warp.
    pub(crate) fn at(&self, cell: Cell) -> Option<u32> {
        self.labels.get(cell).filter(|label| *label < WARP)
    }

    pub(crate) fn region(&self, stance: Stance) -> Option<u32> {
        self.at(stance.cell).or_else(|| if self.decks.is_empty() { None } else { self.decks.get(&stance).copied() })
    }

    /// The warp or the region that a step ends in.
    pub(crate) fn end(&self, stance: Stance) -> (Option<usize>, Option<u32>) {
        (self.warp_at(stance.cell), self.region(stance))
    }

    /// Each height at which a walker can be on a cell, with its region.
    pub(crate) fn on(&self, map: &Map, cell: Cell) -> impl Iterator<Item = (Height, u32)> {
        let heights = match map.bounds().has(cell).then(|| map.height(cell)) {
            None => 0..0,
            Some(Height::DECK) => 0..Height::DECK.0,
            Some(Height(height)) => height..height + 1,
        };
        heights.map(Height).filter_map(move |height| {
            Some((height, self.region(Stance { cell, height }).or_else(|| self.landing(cell))?))
        })
    }

    /// Whether a cell is in one of the regions marked in `reached`.
    pub(crate) fn is_reached(&self, map: &Map, cell: Cell, reached: &[bool]) -> bool {
        self.on(map, cell).any(|(_, region)| reached[region as usize])
    }
}
