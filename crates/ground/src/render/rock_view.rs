//! Whose ground a cell of natural rock has, for an open cell near it.

use kit::Catalog;
use runtime::{Cell, Rect, Side};

use super::levels::cells_round;
use crate::placed::ground::Ground;
use crate::placed::room::Room;
use crate::placed::view::{View, distance};

/// How far from a cell the ground lies that its picture depends on: beside the rock beside it.
pub(super) const SIGHT: i32 = 2;

/// The cells whose ground counts as that of `cell` and its eight neighbours, for an open cell near it.
pub(super) fn cells_seen_from(
    viewer: Cell,
    cell: Cell,
    ground: &Ground,
    room: &Room,
    catalog: &Catalog,
) -> [Cell; 9] {
    let cells = cells_round(cell, ground.terrain.size());
    let Some(view) = View::new(room, viewer, Rect::of(cell).grown(SIGHT)) else {
        return cells;
    };
    let is_in_sight = |near: &Cell| room.is_open(*near) && view.sees(*near);
    let ground_beside = |rock: Cell| {
        if room.is_open(rock) {
            return None;
        }
        let beside = Side::ALL.map(|side| rock.toward(side));
        let beside = beside.into_iter().filter(is_in_sight);
        let is_corner = beside.clone().any(|near| near.x == rock.x)
            && beside.clone().any(|near| near.y == rock.y);
        // A corner is rounded, and shows ground to all its sides at once. So it stands on the dry one.
        if is_corner {
            return beside.min_by_key(|near| {
                let is_wet = !ground.terrain_at(*near, catalog).walk;
                (is_wet, ground.terrain[*near] != ground.base)
            });
        }
        let to_viewer = |near: &Cell| distance(*near, viewer);
        let around = Cell::AROUND.into_iter().map(|offset| rock + offset);
        beside
            .min_by_key(to_viewer)
            .or_else(|| around.filter(is_in_sight).min_by_key(to_viewer))
    };
    cells.map(|near| {
        let stand_in = view.stand_in(near);
        match ground_beside(near).or_else(|| ground_beside(stand_in)) {
            Some(open) if ground.terrain[open] != ground.terrain[stand_in] => open,
            _ => stand_in,
        }
    })
}
