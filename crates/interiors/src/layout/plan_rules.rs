//! The rules for where each letter of an interior may stand. Breaking one is a `bad-plan` error.
//!
//! A wall that faces the viewer is two rows tall: the *cornice* above and the *face* below.

use runtime::{Cell, Grid, Rect, Side};
use source::{Code, Diagnostics};
use world::Map;

use super::plan::PlanSource;
use crate::placed::cavern::is_open;
use crate::placed::fittings::doorway_sill;
use crate::placed::letters::{
    BRIDGE, CORNICE, CORRIDOR, DOORWAY, FLOOR, PIT, RUG, SECRET_DOOR, is_face, letter_at,
};

/// A rule about a cell and its neighbours. The message reads "the `subject` at [x, y] `problem`".
struct CellRule {
    is_broken: fn(&Grid<u8>, Cell) -> bool,
    subject: &'static str,
    problem: &'static str,
}

const BUILT_FACE_RULE: CellRule = CellRule {
    is_broken: is_face_without_cornice,
    subject: "wall face",
    problem: "has no cornice `C` above it",
};

/// A cavern has this rule in its place.
const NATURAL_FACE_RULE: CellRule = CellRule {
    is_broken: is_face_without_rock,
    subject: "wall face",
    problem: "has no rock `#` above it",
};

const FLOOR_RULES: [CellRule; 2] = [
    CellRule {
        is_broken: is_corridor_beside_floor,
        subject: "corridor",
        problem: "meets the floor without a doorway `d` between",
    },
    CellRule {
        is_broken: is_bridge_without_pit,
        subject: "bridge",
        problem: "touches no pit `O` and no other bridge",
    },
];

/// Reports each group of touching cells that breaks a rule.
pub(super) fn check_plan(
    map: &Map,
    plan: PlanSource,
    is_cavern: bool,
    diagnostics: &mut Diagnostics,
) {
    let letters = &map.terrain;
    let mut report = |cells: Vec<Cell>, subject: &str, problem: &str| {
        let message = format!("the {subject} at {} {problem}", cells[0]);
        diagnostics
            .error(Code::BadPlan, plan.span(cells[0]), message)
            .on(&map.name, cells);
    };
    let face_rule = if is_cavern {
        NATURAL_FACE_RULE
    } else {
        BUILT_FACE_RULE
    };
    for rule in [face_rule].into_iter().chain(FLOOR_RULES) {
        let broken = Grid::from_fn(letters.size(), |cell| (rule.is_broken)(letters, cell));
        for cells in broken.connected_parts(|is_broken| is_broken) {
            report(cells, rule.subject, rule.problem);
        }
    }
    for cells in letters.connected_parts(|letter| matches!(letter, DOORWAY | SECRET_DOOR)) {
        let rect = Rect::around(&cells);
        if rect.area() != cells.len() as u64 {
            report(cells, "doorway", "is not a rectangle");
        } else if doorway_sill(letters, rect).is_none() {
            let problem =
                "needs wall on two opposite sides, and somewhere to walk on the other two";
            report(cells, "doorway", problem);
        }
    }
}

fn is_face_without_cornice(letters: &Grid<u8>, cell: Cell) -> bool {
    is_face(letters[cell]) && letter_at(letters, cell.toward(Side::North)) != CORNICE
}

fn is_face_without_rock(letters: &Grid<u8>, cell: Cell) -> bool {
    is_face(letters[cell]) && is_open(letters, cell.toward(Side::North))
}

fn is_corridor_beside_floor(letters: &Grid<u8>, cell: Cell) -> bool {
    letters[cell] == CORRIDOR && touches(letters, cell, &[FLOOR, RUG])
}

fn is_bridge_without_pit(letters: &Grid<u8>, cell: Cell) -> bool {
    letters[cell] == BRIDGE && !touches(letters, cell, &[PIT, BRIDGE])
}

fn touches(letters: &Grid<u8>, cell: Cell, wanted: &[u8]) -> bool {
    Side::ALL
        .iter()
        .any(|side| wanted.contains(&letter_at(letters, cell.toward(*side))))
}
