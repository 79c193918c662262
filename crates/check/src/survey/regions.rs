//! One map's regions, and the exits of each.

use runtime::{Cell, Condition, Height, Position, Side};
use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};
use typed_index_collections::{TiVec, ti_vec};
use world::{MapId, WarpId};

use super::classes::{Variant, Variants};
use super::exit::{Exit, ExitList, Foothold, RegionId, StepEnd};
use super::ground::Ground;
use super::labels::{Labels, Step, plain_step};

/// One map, cut into regions.
#[derive(Debug)]
pub(crate) struct Regions<'a> {
    id: MapId,
    pub ground: Ground<'a>,
    labels: Labels,
    /// On a map whose policy lets a walker land on a warp, each cell of a warp is a region by itself.
    on_warps: FxHashMap<Cell, RegionId>,
    /// For each wide warp (a warp of several cells) that a spot names, a region with no cells. That
    /// region's exits lead to every cell along the warp.
    along_warps: FxHashMap<WarpId, RegionId>,
    pub exits: TiVec<RegionId, Vec<Exit>>,
}

impl<'a> Regions<'a> {
    pub(super) fn new(id: MapId, ground: Ground<'a>) -> Self {
        let (labels, mut steps) = Labels::flood(&ground);
        let mut regions = Self {
            id,
            ground,
            exits: ti_vec![Vec::new(); labels.sizes.len()],
            labels,
            on_warps: FxHashMap::default(),
            along_warps: FxHashMap::default(),
        };
        if regions.ground.map.policy.lands_on_warps {
            regions.add_regions_on_warps(&mut steps);
        }
        let mut exits = ExitList::default();
        for step in steps {
            let next = step.from.cell.toward(step.direction);
            for height in regions.walker_heights(step.from) {
                for exit in regions.exits_onto(next, step.direction, step.from.cell, &height) {
                    exits.add(step.region, exit);
                }
            }
        }
        regions.add_exits_beside_warps(&mut exits);
        exits.move_into(&mut regions.exits);
        regions.add_regions_along_warps();
        regions
    }

    fn add_regions_on_warps(&mut self, steps: &mut Vec<Step>) {
        for &cell in self.ground.map.warps.iter().flat_map(|warp| &warp.cells) {
            if self.on_warps.contains_key(&cell) {
                continue;
            }
            let region = self.exits.push_and_get_key(Vec::new());
            self.on_warps.insert(cell, region);
            for direction in Side::ALL {
                steps.push(Step {
                    region,
                    from: self.position_on(cell),
                    direction,
                });
            }
        }
    }

    /// A warp with no cells of its own is taken from any cell beside it.
    fn add_exits_beside_warps(&self, exits: &mut ExitList) {
        for (warp_id, warp) in self.ground.map.warps.iter_enumerated() {
            for &cell in warp.beside() {
                if let Some(region) = self.landing_region(cell) {
                    let end = StepEnd::Warp(warp_id);
                    exits.add(region, Exit::in_place(self.id, self.position_on(cell), end));
                }
            }
        }
    }

    fn add_regions_along_warps(&mut self) {
        let map = self.ground.map;
        for warp in map.spots.values().filter_map(|spot| spot.warp) {
            let mut exits = Vec::new();
            for cell in map.warps[warp].all_cells() {
                if let Some(region) = self.landing_region(cell) {
                    let end = StepEnd::Region(region);
                    exits.push(Exit::in_place(self.id, self.position_on(cell), end));
                }
            }
            if !exits.is_empty() {
                self.along_warps
                    .insert(warp, self.exits.push_and_get_key(exits));
            }
        }
    }

    /// The exits that a step onto `cell` takes in the different stages of the story, for a walker who
    /// stands on `from` at `height`. `from` may be a cell of the next town.
    pub(super) fn exits_onto(
        &self,
        cell: Cell,
        direction: Side,
        from: Cell,
        height: &Variant<Height>,
    ) -> SmallVec<[Exit; 1]> {
        let from = Position {
            cell: from,
            height: height.value,
        };
        let mut exits = SmallVec::new();
        for Variant { when, value: to } in self.ground.enter(cell, direction, height.value) {
            for end in self.ends(to) {
                exits.push(Exit {
                    from_when: height.when.clone(),
                    when: Condition::both(&end.when, &when),
                    footholds: smallvec![Foothold {
                        from,
                        direction: Some(direction),
                        to,
                    }],
                    ledge: if to.cell == cell { None } else { Some(cell) },
                    map: self.id,
                    end: end.value,
                    edge: None,
                    thing: None,
                    doorway: None,
                });
            }
        }
        exits
    }

    /// What a step to `position` can end on: each warp there, and the position's region if all those
    /// warps can be absent.
    fn ends(&self, position: Position) -> Variants<StepEnd> {
        let mut ends = Variants::new();
        for &warp in self.ground.warps_at(position.cell) {
            ends.push(Variant {
                when: self.ground.map.warps[warp].when.clone(),
                value: StepEnd::Warp(warp),
            });
        }
        if let Some(when) = self.ground.without_warps(position.cell)
            && let Some(region) = self.labels.of_position(position)
        {
            let value = StepEnd::Region(region);
            ends.push(Variant { when, value });
        }
        ends
    }

    /// Where a step onto `cell` ends, if the step can be made in some stage of the story.
    pub(crate) fn enter(&self, cell: Cell, direction: Side, height: Height) -> Option<Position> {
        let ends = self.ground.enter(cell, direction, height);
        ends.first().map(|end| end.value)
    }

    /// Where a step ends, if it stays in its region.
    pub(crate) fn step_within(&self, from: Position, direction: Side) -> Option<Position> {
        let region = self.labels.of_position(from)?;
        let to = plain_step(&self.ground, from, direction)?;
        if self.labels.of_position(to) == Some(region) {
            Some(to)
        } else {
            None
        }
    }

    /// The first warp on a cell, present or not.
    pub(crate) fn warp_at(&self, cell: Cell) -> Option<WarpId> {
        self.ground.warps_at(cell).first().copied()
    }

    /// The position of a walker who is put down on a cell, as the map is without its story.
    pub(crate) fn position_on(&self, cell: Cell) -> Position {
        let height = self.ground.collision().height(cell);
        Position { cell, height }
    }

    /// The region of a cell that has no deck, and is not always a warp.
    pub(crate) fn ground_region(&self, cell: Cell) -> Option<RegionId> {
        self.labels.of_cell(cell)
    }

    /// The region of a walker who is put down on a cell. `None` if nobody ever can be.
    pub(crate) fn landing_region(&self, cell: Cell) -> Option<RegionId> {
        self.ground_region(cell)
            .or_else(|| self.on_warps.get(&cell).copied())
    }

    /// The region of a walker who is put down anywhere along a wide warp.
    pub(crate) fn region_along(&self, warp: WarpId) -> Option<RegionId> {
        self.along_warps.get(&warp).copied()
    }

    /// How many cells of open ground a region has.
    pub(crate) fn size(&self, region: RegionId) -> u32 {
        self.labels.sizes.get(region).copied().unwrap_or(0)
    }

    /// One cell of a region, if it has open ground.
    pub(crate) fn cell_of(&self, region: RegionId) -> Option<Cell> {
        self.labels.seeds.get(region).copied()
    }

    /// The heights that a walker can have on their cell. A walker who has landed on a warp can step off
    /// it whatever the ground is, so that walker's height has no condition.
    fn walker_heights(&self, walker: Position) -> Variants<Height> {
        if self.on_warps.contains_key(&walker.cell) {
            return smallvec![Variant::always(walker.height)];
        }
        self.ground.walker_heights(walker)
    }

    /// Each height at which a walker can be on a cell, with the region at that height.
    pub(crate) fn on_cell(&self, cell: Cell) -> Vec<(Variant<Height>, RegionId)> {
        let mut walkers = Vec::new();
        if let Some(region) = self.landing_region(cell) {
            let heights = self.walker_heights(self.position_on(cell));
            walkers.extend(heights.into_iter().map(|height| (height, region)));
        } else if self.has_deck(cell) {
            for height in Height::of_walkers() {
                if let Some(region) = self.labels.of_position(Position { cell, height }) {
                    walkers.push((Variant::always(height), region));
                }
            }
        }
        walkers
    }

    /// The regions in which a walker stands on a cell: one for each height that they can have there.
    pub(crate) fn regions_on(&self, cell: Cell) -> impl Iterator<Item = RegionId> {
        let heights = if self.has_deck(cell) {
            Height::DECK.0
        } else {
            0
        };
        let on_deck = (0..heights).filter_map(move |height| {
            let height = Height(height);
            self.labels.of_position(Position { cell, height })
        });
        self.landing_region(cell).into_iter().chain(on_deck)
    }

    fn has_deck(&self, cell: Cell) -> bool {
        let collision = self.ground.collision();
        collision.bounds().has(cell) && collision.height(cell) == Height::DECK
    }
}
