//! `bad-height` in an interior: its doorways, mats, rugs and pits must be level, and clear of cliffs and rails.

use runtime::{Cell, Grid, Legend, Side};
use source::{Code, Diagnostics, Reported, Span};
use world::Map;

use crate::placed::elevation::Elevation;
use crate::placed::overlays::OverlayLetters;
use crate::placed::room::{Room, RoomCell};

/// One stage of a room's ground.
pub(super) struct RoomCheck<'a> {
    /// It has the kit's letters.
    pub map: &'a Map,
    pub room: &'a Room,
    pub elevation: &'a Elevation,
    pub overlays: OverlayLetters,
}

/// What is wrong with a cell of the plan.
#[derive(Clone, Copy)]
enum Fault {
    /// A face hangs over it from this cell.
    Face(Cell),
    Rail,
    /// This neighbour has another height.
    Step(Cell),
}

impl RoomCheck<'_> {
    /// Reports each group of touching cells that has a fault. `height_span` and `terrain_span` give the
    /// places where those were painted on a cell.
    pub(super) fn run(
        &self,
        can_occur: &dyn Fn(Cell) -> bool,
        height_span: &dyn Fn(Cell) -> Span,
        terrain_span: &dyn Fn(Cell) -> Span,
        diagnostics: &mut Diagnostics,
    ) -> Result<(), Reported> {
        let is_faulty = Grid::from_fn(self.map.size(), |cell| {
            self.fault_at(cell).is_some() && can_occur(cell)
        });
        let mut outcome = Ok(());
        for cells in is_faulty.connected_parts(|is_faulty| is_faulty) {
            let cell = cells[0];
            let Some(fault) = self.fault_at(cell) else {
                continue;
            };
            let name = name_of(self.room.cells[cell]);
            let (span, message, help) = match fault {
                Fault::Face(top) => (
                    height_span(top),
                    format!("the cliff face under {top} would hang over the {name} at {cell}"),
                    format!("end the higher ground further north, or let it take in the {name}"),
                ),
                Fault::Rail => {
                    let mut beside = Side::ALL.into_iter().map(|side| cell.toward(side));
                    let bridge = beside.find(|near| self.has_overlay(*near));
                    (
                        terrain_span(bridge.unwrap_or(cell)),
                        format!("the rail of a bridge would block the {name} at {cell}"),
                        "the rails of an arched bridge take the cells beside it".to_owned(),
                    )
                }
                Fault::Step(next) => {
                    let [own, other] = [cell, next].map(|cell| self.elevation.level(cell));
                    (
                        height_span(if own > other { cell } else { next }),
                        format!(
                            "the {name} at {cell} is at height {own}, and {next} is at {other}"
                        ),
                        step_help(self.room.cells[cell]),
                    )
                }
            };
            let diagnostic = diagnostics.error(Code::BadHeight, span, message);
            outcome = Err(diagnostic.help(help).on(&self.map.name, cells).reported());
        }
        outcome
    }

    fn fault_at(&self, cell: Cell) -> Option<Fault> {
        let kind = self.room.cells[cell];
        if kind.is_floor() || kind == RoomCell::Wall {
            return None;
        }
        match self.map.terrain[cell] {
            Legend::FENCE => return Some(Fault::Rail),
            _ if kind == RoomCell::Niche => return None,
            Legend::CLIFF => return self.elevation.cliff_top(cell).map(Fault::Face),
            _ => {}
        }
        let is_step = |next: &Cell| {
            self.room
                .cells
                .get(*next)
                .is_some_and(|other| must_be_level(kind, other))
                && self.elevation.level(*next) != self.elevation.level(cell)
                && !self.has_overlay(*next)
        };
        let mut beside = Side::ALL.into_iter().map(|side| cell.toward(side));
        beside.find(is_step).map(Fault::Step)
    }

    fn has_overlay(&self, cell: Cell) -> bool {
        let letter = self.map.terrain.get(cell);
        letter.is_some_and(|letter| self.overlays.get(letter).is_some())
    }
}

fn must_be_level(kind: RoomCell, neighbor: RoomCell) -> bool {
    let is_over_pit = |kind| matches!(kind, RoomCell::Pit | RoomCell::PitBridge);
    kind == neighbor
        || (kind.is_doorway() && neighbor.is_walked())
        || (is_over_pit(kind) && is_over_pit(neighbor))
}

fn step_help(kind: RoomCell) -> String {
    if kind.is_doorway() {
        "it has the height of the floor to its north or west; lay `stairs` on its other side"
            .to_owned()
    } else {
        format!("give all of the {} one height", name_of(kind))
    }
}

fn name_of(kind: RoomCell) -> &'static str {
    match kind {
        RoomCell::Floor | RoomCell::Corridor => "floor",
        RoomCell::Rug => "rug",
        RoomCell::Pit => "pit",
        RoomCell::PitBridge => "bridge",
        RoomCell::Mat => "mat",
        RoomCell::Doorway => "doorway",
        RoomCell::SecretDoor => "secret door",
        RoomCell::Niche => "stair or lift",
        RoomCell::Wall => "wall",
    }
}
