//! Keeping walkers from stepping, or using anything, through the parapet of a walked roof.
//!
//! A height that nothing nearby has does that, except towards what joins any height: stairs, decks,
//! ledges and the unknown ground of the next town. A roof that touches one of those is an error.

use runtime::{Cell, Height, Legend, Rect, Side};
use rustc_hash::FxHashMap;
use source::{Code, Diagnostics, Reported};
use world::{ChangingGround, FloorKind, Map, Object, ObjectId, WalkedRoof, can_both_hold};

/// How many cells away a thing can be used from, across a counter.
const REACH: i32 = 2;
/// How many levels there are.
const LEVELS: u8 = Height::STAIRS.0;

/// The bottom cell of a stair's column, which alone joins the ground.
pub(super) fn foot_of(column: Rect) -> Cell {
    Cell::new(column.x, column.bottom() - 1)
}

pub(super) struct Parapets<'a> {
    map: &'a Map,
    edge_sides: &'a [Side],
    ground: ChangingGround<'a>,
    /// The buildings whose stairs have their foot on each cell.
    feet: FxHashMap<Cell, Vec<&'a Object>>,
    /// The heights that the roofs so far have given to each cell, a bit each.
    taken: FxHashMap<Cell, u16>,
}

impl<'a> Parapets<'a> {
    pub(super) fn new(map: &'a Map, edge_sides: &'a [Side]) -> Self {
        let mut feet: FxHashMap<Cell, Vec<&Object>> = FxHashMap::default();
        for floor in &map.floors {
            if let FloorKind::Roof(roof) = &floor.kind {
                let foot = foot_of(map.objects[roof.stair].footprint);
                feet.entry(foot)
                    .or_default()
                    .push(&map.objects[floor.building]);
            }
        }
        Self {
            map,
            edge_sides,
            ground: map.changing_ground(),
            feet,
            taken: FxHashMap::default(),
        }
    }

    /// The height of a roof whose building stands at `level`: the next one up that nothing within reach
    /// has, going on from 0 after 9.
    pub(super) fn height_for(
        &mut self,
        building: ObjectId,
        roof: &WalkedRoof,
        level: Height,
        diagnostics: &mut Diagnostics,
    ) -> Result<Height, Reported> {
        let map = self.map;
        let building = &map.objects[building];
        let column = map.objects[roof.stair].footprint;
        let mut report = |message: String, cell: Cell| {
            diagnostics
                .error(Code::BadHeight, map.source.span(building.entry), message)
                .help("leave a cell between them")
                .on(&map.name, [cell])
                .reported()
        };
        for cell in roof.cells.cells().chain(column.cells()) {
            for side in Side::ALL {
                let next = cell.toward(side);
                if building.footprint.has(next) || column.has(next) {
                    continue;
                }
                let foot_level = (cell == foot_of(column)).then_some(level);
                if let Some(what) = self.way_through(building, next, side, foot_level) {
                    let part = if column.has(cell) { "stair" } else { "roof" };
                    let message = format!(
                        "the {part} of {} touches {what}, so a walker could cross between them",
                        building.title()
                    );
                    return Err(report(message, cell));
                }
            }
        }

        let mut taken = 0_u16;
        for cell in roof
            .cells
            .union(column)
            .grown(REACH)
            .clipped(map.bounds())
            .cells()
        {
            taken |= self.taken.get(&cell).unwrap_or(&0);
            for ground in self.ground.all(cell, &building.when) {
                taken |= 1 << ground.height.0;
            }
        }
        let mut heights = (1..LEVELS).map(|rise| (level.0 + rise) % LEVELS);
        let Some(height) = heights.find(|height| taken & (1 << height) == 0) else {
            let message = format!(
                "the roof of {} needs a height of its own, and the ground and roofs round it have all {LEVELS}",
                building.title()
            );
            return Err(report(message, roof.cells.corner()));
        };
        for cell in roof.cells.cells().chain(column.cells()) {
            *self.taken.entry(cell).or_default() |= 1 << height;
        }
        Ok(Height(height))
    }

    /// How a message names what is on `next`, if a walker could cross between it and the cell that has it
    /// on its `side`. That cell has a `foot_level` if it is the stair's foot, which should join only that.
    fn way_through(
        &mut self,
        building: &Object,
        next: Cell,
        side: Side,
        foot_level: Option<Height>,
    ) -> Option<String> {
        let map = self.map;
        if !map.bounds().has(next) {
            return self
                .edge_sides
                .contains(&side)
                .then(|| format!("the town's {side} edge"));
        }
        if foot_level.is_none()
            && let Some(others) = self.feet.get(&next)
            && let Some(other) = others
                .iter()
                .find(|other| can_both_hold(&other.when, &building.when))
        {
            return Some(format!("the foot of the stair of {}", other.title()));
        }
        for ground in self.ground.all(next, &building.when) {
            let entry = map.collision.legend.get(ground.letter)?;
            let is_way_through = match (entry.jump, foot_level) {
                _ if ground.letter == Legend::CLIFF => false,
                (Some(_), Some(_)) => false,
                (Some(jump), None) => jump == side || jump == side.opposite(),
                (None, Some(level)) => ground.height != level && ground.height != Height::STAIRS,
                (None, None) => !ground.height.is_level(),
            };
            if is_way_through && entry.jump.is_none() && ground.height.is_level() {
                return Some(format!("ground of another height at {next}"));
            } else if is_way_through {
                return Some(format!("the {} at {next}", entry.is));
            }
        }
        None
    }
}
