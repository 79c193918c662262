//! Flooding a map, to label each position with its region.

use runtime::{Cell, Collision, Grid, Height, Position, Side};
use rustc_hash::FxHashMap;
use typed_index_collections::TiVec;
use world::Shape;

use super::exit::RegionId;
use super::ground::Ground;

/// A cell that has not been reached, is always blocked, or has a deck.
const UNLABELLED: u32 = u32::MAX;
/// A cell that always has a warp.
const WARP: u32 = u32::MAX - 1;

/// The region of every position that a walker can be in.
#[derive(Debug)]
pub(super) struct Labels {
    /// A region's number, `UNLABELLED` or `WARP`. Four bytes a cell, since maps may be huge.
    cells: Grid<u32>,
    /// A cell with a deck has a region for each height.
    decks: FxHashMap<Position, RegionId>,
    /// How many positions each region has.
    pub sizes: TiVec<RegionId, u32>,
    /// One cell of each region. All its cells are of one class.
    pub seeds: TiVec<RegionId, Cell>,
}

/// A step that may lead out of a region.
pub(super) struct Step {
    pub region: RegionId,
    pub from: Position,
    pub direction: Side,
}

impl Labels {
    /// Labels a whole map, and gives the steps between its regions.
    pub(super) fn flood(ground: &Ground) -> (Self, Vec<Step>) {
        let map = ground.map;
        let mut labels = Self {
            cells: Grid::new(map.size(), UNLABELLED),
            decks: FxHashMap::default(),
            sizes: TiVec::new(),
            seeds: TiVec::new(),
        };
        for warp in map.warps.iter().filter(|warp| warp.when.is_none()) {
            for &cell in &warp.cells {
                labels.cells[cell] = WARP;
            }
        }
        let collision = &map.collision;
        let mut flood = Flood {
            collision,
            ground,
            labels,
            steps: Vec::new(),
            seeds: Vec::new(),
        };
        for cell in map.bounds().cells() {
            if flood.labels.cells[cell] == UNLABELLED && ground.takes_a_landing(cell) {
                let height = collision.height(cell);
                flood.spread_from(Position { cell, height });
            }
        }
        // A walker may come onto a deck from another town, at any height.
        if collision.heights.is_some() {
            for cell in Shape::Ring(map.bounds()).cells(map.bounds()) {
                if collision.height(cell) == Height::DECK {
                    for height in Height::of_walkers() {
                        let position = Position { cell, height };
                        if !ground.walker_heights(position).is_empty() {
                            flood.spread_from(position);
                        }
                    }
                }
            }
        }
        (flood.labels, flood.steps)
    }

    fn is_warp(&self, cell: Cell) -> bool {
        self.cells[cell] == WARP
    }

    /// The region of a cell that has no deck, and is not always a warp.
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

/// Where a step ends, if it is one that a walker on `here` can always make with nothing happening.
#[inline]
pub(super) fn plain_step(ground: &Ground, here: Position, direction: Side) -> Option<Position> {
    let next = here.cell.toward(direction);
    if ground.classes.number(next) != ground.classes.number(here.cell) {
        return None;
    }
    match ground.classes.at(next) {
        Some(class) if class.is_lone => None,
        Some(_) => Some(Position { cell: next, ..here }),
        None if ground.collision().jump(next).is_some() => None,
        None => (ground.collision()).enter(next, direction, here.height, |_| false),
    }
}

struct Flood<'a> {
    collision: &'a Collision,
    ground: &'a Ground<'a>,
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
        self.labels.seeds.push(seed.cell);
        let number = usize::from(region) as u32;
        let is_plain = self.ground.classes.at(seed.cell).is_none();
        self.label(seed, region);
        let mut pending = vec![seed];
        while let Some(here) = pending.pop() {
            self.labels.sizes[region] += 1;
            let is_plain = is_plain && self.collision.height(here.cell) != Height::DECK;
            for direction in Side::ALL {
                let next = here.cell.toward(direction);
                match self.labels.cells.get(next) {
                    None => {}
                    Some(label) if label == number => {}
                    // Most steps are onto more of the same ground, and need no rule.
                    Some(UNLABELLED) if is_plain && self.is_alike(here.cell, next) => {
                        self.labels.cells[next] = number;
                        pending.push(Position { cell: next, ..here });
                    }
                    Some(_) => {
                        if let Some(to) = self.try_step(region, here, direction) {
                            pending.push(to);
                        }
                    }
                }
            }
        }
    }

    /// Labels and gives the end of a step that makes the region larger. Lists a step that leaves it.
    #[inline]
    fn try_step(&mut self, region: RegionId, from: Position, direction: Side) -> Option<Position> {
        let next = from.cell.toward(direction);
        if !self.collision.walks(next) && self.ground.classes.at(next).is_none() {
            return None;
        }
        if !self.labels.is_warp(next)
            && let Some(to) = plain_step(self.ground, from, direction)
        {
            match self.labels.of_position(to) {
                None => {
                    self.label(to, region);
                    return Some(to);
                }
                Some(other) if other == region => return None,
                // A plain step goes one way only where a deck meets stairs, which is an error.
                Some(_) => {}
            }
        }
        self.add_step(Step {
            region,
            from,
            direction,
        });
        None
    }

    #[inline(never)]
    fn add_step(&mut self, step: Step) {
        let next = step.from.cell.toward(step.direction);
        if !self.labels.is_warp(next) {
            for height in self.ground.walker_heights(step.from) {
                for end in self.ground.enter(next, step.direction, height.value) {
                    self.seeds.push(end.value);
                }
            }
        }
        self.steps.push(step);
    }

    /// Whether a cell is plain, and has the same ground as the plain cell `here`.
    #[inline]
    fn is_alike(&self, here: Cell, other: Cell) -> bool {
        let collision = self.collision;
        collision.letters[here] == collision.letters[other]
            && collision.height(here) == collision.height(other)
            && self.ground.classes.number(other) == 0
    }

    fn label(&mut self, position: Position, region: RegionId) {
        if self.collision.height(position.cell) == Height::DECK {
            self.labels.decks.insert(position, region);
        } else {
            self.labels.cells[position.cell] = usize::from(region) as u32;
        }
    }
}
