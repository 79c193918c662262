//! Flooding a map, to label each position with its region.

use runtime::{Cell, Collision, Grid, Height, Position, Side};
use rustc_hash::{FxHashMap, FxHashSet};
use typed_index_collections::TiVec;
use world::{Map, Shape};

use super::exit::RegionId;

/// A cell that has not been reached, is blocked, or has a deck.
const UNLABELLED: u32 = u32::MAX;
const WARP: u32 = u32::MAX - 1;

/// The region of every position that a walker can be in, warps aside.
#[derive(Debug)]
pub(super) struct Labels {
    /// A region's number, `UNLABELLED` or `WARP`. Four bytes a cell, since maps may be huge.
    cells: Grid<u32>,
    /// A cell with a deck has a region for each height.
    decks: FxHashMap<Position, RegionId>,
    /// How many positions each region has.
    pub sizes: TiVec<RegionId, u32>,
}

/// A step out of a region, before it is known what it ends on.
pub(super) struct Step {
    pub region: RegionId,
    pub from: Cell,
    pub to: Position,
    pub ledge: Option<Cell>,
}

impl Labels {
    /// Labels a whole map, and gives the steps between its regions. Each of `key_cells` is a region
    /// by itself, so that a walker can keep off it.
    pub(super) fn flood(map: &Map, key_cells: &FxHashSet<Cell>) -> (Self, Vec<Step>) {
        let mut labels = Self {
            cells: Grid::new(map.size(), UNLABELLED),
            decks: FxHashMap::default(),
            sizes: TiVec::new(),
        };
        for warp in &map.warps {
            for &cell in &warp.cells {
                labels.cells[cell] = WARP;
            }
        }

        let collision = &map.collision;
        let mut flood = Flood {
            collision,
            key_cells,
            labels,
            steps: Vec::new(),
            seeds: Vec::new(),
        };
        for cell in map.bounds().cells() {
            if flood.labels.cells[cell] == UNLABELLED
                && let Some(position) = collision.stand(cell)
            {
                flood.spread_from(position);
            }
        }
        // A walker may come onto a deck from another town, at any height.
        if collision.heights.is_some() {
            for cell in Shape::Ring(map.bounds()).cells(map.bounds()) {
                if collision.height(cell) == Height::DECK && collision.walks(cell) {
                    for height in Height::of_walkers() {
                        flood.spread_from(Position { cell, height });
                    }
                }
            }
        }
        (flood.labels, flood.steps)
    }

    pub(super) fn is_warp(&self, cell: Cell) -> bool {
        self.cells[cell] == WARP
    }

    /// The region of a cell that has one height and is no warp.
    pub(super) fn of_cell(&self, cell: Cell) -> Option<RegionId> {
        match self.cells.get(cell)? {
            UNLABELLED | WARP => None,
            number => Some(RegionId::from(number as usize)),
        }
    }

    pub(super) fn of_position(&self, position: Position) -> Option<RegionId> {
        match self.of_cell(position.cell) {
            None if !self.decks.is_empty() => self.decks.get(&position).copied(),
            region => region,
        }
    }
}

struct Flood<'a> {
    collision: &'a Collision,
    key_cells: &'a FxHashSet<Cell>,
    labels: Labels,
    steps: Vec<Step>,
    /// The ends of steps, whose regions may still have to be filled.
    seeds: Vec<Position>,
}

impl Flood<'_> {
    /// Labels the region of `first` and all that its steps lead to, unless that has been done.
    fn spread_from(&mut self, first: Position) {
        self.seeds.push(first);
        while let Some(seed) = self.seeds.pop() {
            if !self.labels.is_warp(seed.cell) && self.labels.of_position(seed).is_none() {
                self.fill_region(seed);
            }
        }
    }

    fn fill_region(&mut self, seed: Position) {
        let region = self.labels.sizes.push_and_get_key(0);
        let number = usize::from(region) as u32;
        let is_key_region = self.is_key(seed.cell);
        self.label(seed, region);
        let mut pending = vec![seed];
        while let Some(here) = pending.pop() {
            self.labels.sizes[region] += 1;
            let is_plain =
                self.key_cells.is_empty() && self.collision.height(here.cell) != Height::DECK;
            for side in Side::ALL {
                let next = here.cell.toward(side);
                match self.labels.cells.get(next) {
                    None => continue,
                    Some(label) if label == number => continue,
                    // Most steps are onto more of the same ground, and need no rule.
                    Some(UNLABELLED) if is_plain && self.is_alike(here.cell, next) => {
                        self.labels.cells[next] = number;
                        pending.push(Position { cell: next, ..here });
                        continue;
                    }
                    Some(_) => {}
                }
                let is_warp = |cell| self.labels.is_warp(cell);
                let Some(to) = self.collision.enter(next, side, here.height, is_warp) else {
                    continue;
                };
                let ledge = if to.cell == next { None } else { Some(next) };
                let step = Step {
                    region,
                    from: here.cell,
                    to,
                    ledge,
                };
                if is_key_region || self.is_key(to.cell) || ledge.is_some() || is_warp(to.cell) {
                    self.steps.push(step);
                    self.seeds.push(to);
                    continue;
                }
                match self.labels.of_position(to) {
                    Some(other) if other == region => {}
                    // A plain step goes one way only where a deck meets stairs, which is an error.
                    Some(_) => self.steps.push(step),
                    None => {
                        self.label(to, region);
                        pending.push(to);
                    }
                }
            }
        }
    }

    #[inline]
    fn is_alike(&self, cell: Cell, other: Cell) -> bool {
        let collision = self.collision;
        collision.letters[cell] == collision.letters[other]
            && collision.height(cell) == collision.height(other)
    }

    fn is_key(&self, cell: Cell) -> bool {
        // Most maps have no key, and are spared a hash for every step.
        !self.key_cells.is_empty() && self.key_cells.contains(&cell)
    }

    fn label(&mut self, position: Position, region: RegionId) {
        if self.collision.height(position.cell) == Height::DECK {
            self.labels.decks.insert(position, region);
        } else {
            self.labels.cells[position.cell] = usize::from(region) as u32;
        }
    }
}
