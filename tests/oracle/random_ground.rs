//! The random ground of one small map.

use serde_json::{Value, json};

use crate::oracle::dice::Dice;
use crate::oracle::ground::{Area, AreaKind, Ground, SIDE, rows};

pub(crate) struct RandomTown {
    pub spec: String,
    /// Its JSON as the manual describes it. `None` if a deck is ambiguous.
    pub map: Option<Value>,
}

/// Each kind of area, as often as it should be chosen.
const WEIGHTED_KINDS: [AreaKind; 12] = [
    AreaKind::Plateau,
    AreaKind::Plateau,
    AreaKind::Stairs,
    AreaKind::Stairs,
    AreaKind::Stairs,
    AreaKind::Water,
    AreaKind::SouthLedge,
    AreaKind::SouthLedge,
    AreaKind::WestLedge,
    AreaKind::EastLedge,
    AreaKind::Bridge,
    AreaKind::Bridge,
];

pub(crate) fn areas(dice: &mut Dice) -> Vec<Area> {
    let count = dice.below(7);
    let mut kinds: Vec<AreaKind> = (0..count).map(|_| dice.pick(&WEIGHTED_KINDS)).collect();
    // The ground is raised before anything is laid on it.
    kinds.sort_by_key(|kind| *kind != AreaKind::Plateau);
    kinds.into_iter().map(|kind| area(dice, kind)).collect()
}

fn area(dice: &mut Dice, kind: AreaKind) -> Area {
    let (columns, rows) = match kind {
        AreaKind::Plateau => (2 + dice.below(6), 2 + dice.below(4)),
        AreaKind::SouthLedge => ((4 + dice.below(7)).min(SIDE), 1),
        AreaKind::WestLedge | AreaKind::EastLedge => (1, (4 + dice.below(7)).min(SIDE)),
        AreaKind::Stairs => (1, 1 + dice.below(3)),
        _ => (1 + dice.below(4), 1 + dice.below(2)),
    };
    let left = dice.below(SIDE - columns + 1);
    let top = dice.below(SIDE - rows + 1);
    let height = if dice.one_in(6) { 2 } else { 1 };
    Area {
        kind,
        rect: [left, top, columns, rows],
        height,
    }
}

pub(crate) fn town(dice: &mut Dice) -> RandomTown {
    let areas = areas(dice);
    let mut spec = format!("size = [{SIDE}, {SIDE}]\n");
    for area in &areas {
        let keys = area.keys().join("\n");
        spec += &format!("[[areas]]\nrect = {:?}\n{keys}\n", area.rect);
    }
    let ground = Ground::painted(&areas);
    let map = if ground.has_ambiguous_deck() {
        None
    } else {
        Some(ground.to_json())
    };
    RandomTown { spec, map }
}

/// The JSON that a map from Tiled would have if it shipped: perhaps a wall right across, and some
/// rocks.
pub(crate) fn imported_map(dice: &mut Dice) -> Value {
    let wall = if dice.one_in(3) {
        Some(1 + dice.below(SIDE - 2))
    } else {
        None
    };
    let rows = rows(|x, _| {
        if Some(x) == wall || dice.one_in(9) {
            b'#'
        } else {
            b'.'
        }
    });
    json!({
        "kind": "town",
        "imported": true,
        "size": [SIDE, SIDE],
        "letters": rows,
        "legend": { ".": { "walk": true } },
        "warps": [],
        "edges": [],
    })
}
