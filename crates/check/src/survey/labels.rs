//! Flooding a map, to label each position with its region.

use runtime::{Cell, Collision, Grid, Height, Position, Side};
use rustc_hash::FxHashMap;
use typed_index_collections::TiVec;
use world::Shape;

use super::exit::RegionId;
use super::ground::Ground;

// Until the flood gives a cell its region's number, it has one of these labels.

/// A cell that always has a warp.
const WARP: u32 = u32::MAX;
/// A cell on which nobody can ever walk.
const BLOCKED: u32 = u32::MAX - 1;
/// A ledge, a deck, or a cell that the story affects. A step onto such a cell must be checked with the
/// full rules of walking.
const SPECIAL: u32 = u32::MAX - 2;
/// Any other cell is labelled with this number plus its height. Every region's number is lower.
const OPEN: u32 = u32::MAX - 512;

/// The region of every position that a walker can be in.
#[derive(Debug)]
pub(super) struct Labels {
    /// A region's number, or one of the labels above. Four bytes a cell, since maps may be huge.
    cells: Grid<u32>,
    /// A cell with a deck has a region for each height.
    decks: FxHashMap<Position, RegionId>,
    /// How many positions each region has.
    pub sizes: TiVec<RegionId, u32>,
    /// One cell of each region. All the cells of a region are of the same class.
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
        let labels = Self {
            cells: first_labels(ground),
            decks: FxHashMap::default(),
            sizes: TiVec::new(),
            seeds: TiVec::new(),
        };
        let collision = &map.collision;
        let mut flood = Flood {
            collision,
            ground,
            labels,
            steps: Vec::new(),
            seeds: Vec::new(),
        };
        for y in 0..map.size().y {
            for x in 0..map.size().x {
                let cell = Cell::new(x, y);
                if (OPEN..=SPECIAL).contains(&flood.labels.cells[cell])
                    && ground.takes_a_landing(cell)
                {
                    let height = collision.height(cell);
                    flood.spread_from(Position { cell, height });
                }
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
            OPEN.. => None,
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

/// The label of every cell before the flood.
fn first_labels(ground: &Ground) -> Grid<u32> {
    let collision = ground.collision();
    let mut of_letter = [BLOCKED; 256];
    for (letter, entry) in collision.legend.iter() {
        if entry.walk {
            of_letter[usize::from(letter)] = if entry.jump.is_some() { SPECIAL } else { OPEN };
        }
    }
    let mut labels = collision
        .letters
        .map(|letter| of_letter[usize::from(*letter)]);
    if let Some(heights) = &collision.heights {
        for (label, &height) in labels.values_mut().iter_mut().zip(heights.values()) {
            if *label == OPEN && height == Height::DECK {
                *label = SPECIAL;
            } else if *label == OPEN {
                *label += u32::from(height.0);
            }
        }
    }
    for cell in ground.classes.cells() {
        labels[cell] = SPECIAL;
    }
    for warp in ground.map.warps.iter().filter(|warp| warp.when.is_none()) {
        for &cell in &warp.cells {
            labels[cell] = WARP;
        }
    }
    labels
}

/// Where a step ends, if a walker on `here` can always make the step and nothing happens on the way.
#[inline]
pub(super) fn plain_step(ground: &Ground, here: Position, direction: Side) -> Option<Position> {
    let next = here.cell.toward(direction);
    if ground.classes.number(next) != ground.classes.number(here.cell) {
        return None;
    }
    match ground.classes.at(next) {
        Some(class) if class.has_region_per_cell => None,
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
    /// Labels the region of `first` and every region that steps lead to from there, skipping those that
    /// already have a label.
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
        let mut size = 0;
        let mut pending = vec![seed];
        while let Some(here) = pending.pop() {
            size += 1;
            let level_ground = OPEN + u32::from(here.height.0);
            for direction in Side::ALL {
                let next = here.cell.toward(direction);
                let label = self.labels.cells.get(next).unwrap_or(BLOCKED);
                // Most steps are onto open ground at the same height, and need no further check.
                if label == level_ground && is_plain {
                    self.labels.cells[next] = number;
                    pending.push(Position { cell: next, ..here });
                } else if label != number
                    && label != BLOCKED
                    && let Some(to) = self.try_step(region, here, direction)
                {
                    pending.push(to);
                }
            }
        }
        self.labels.sizes[region] = size;
    }

    /// If a step adds a position to `region`, labels that position and returns it. If the step may
    /// leave the region, records it in `steps`.
    #[inline(never)]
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

    fn label(&mut self, position: Position, region: RegionId) {
        if self.collision.height(position.cell) == Height::DECK {
            self.labels.decks.insert(position, region);
        } else {
            self.labels.cells[position.cell] = usize::from(region) as u32;
        }
    }
}
