//! How castle walls give way to buildings, so that one `ring` can run through every tower and gate.

use std::sync::Arc;

use kit::PropId;
use runtime::{Cell, Condition, Rect, Side, When};
use rustc_hash::{FxHashMap, FxHashSet};
use world::{Map, Object, ObjectId, ObjectRole, can_both_hold};

use crate::layout::builder::MapBuilder;
use crate::placed::backdrop::Backdrop;
use crate::placed::design::Form;
use crate::placed::piece::Piece;

/// What castle walls give way to.
#[derive(Default)]
pub(super) struct Plots {
    /// The buildings on each cell, their passages included. There are several if the story keeps them apart.
    buildings: FxHashMap<Cell, Vec<ObjectId>>,
    /// The cells of the walls so far that have no `id`, `when` or `properties`.
    plain_walls: FxHashSet<(PropId, Cell)>,
}

impl Plots {
    pub(super) fn of(builder: &MapBuilder) -> Self {
        let mut plots = Self::default();
        for (id, object) in builder.map.objects.iter_enumerated() {
            let Piece::Building { design, .. } = &builder.pieces()[id].piece else {
                continue;
            };
            let cells: Vec<Cell> = match design.form {
                _ if object.role == ObjectRole::Loose => continue,
                Form::Tower(_) | Form::Stamp(_) => object.own_cells().collect(),
                _ => object.footprint.cells().collect(),
            };
            for cell in cells {
                plots.buildings.entry(cell).or_default().push(id);
            }
        }
        plots
    }

    /// Records one cell of a plain wall. Returns whether it is the first there, since such walls may cross.
    pub(super) fn add_plain_wall(&mut self, prop: PropId, cell: Cell) -> bool {
        self.plain_walls.insert((prop, cell))
    }

    pub(super) fn is_built_on(&self, cell: Cell) -> bool {
        self.buildings.contains_key(&cell)
    }

    /// When a wall that is there `when` shows on a cell: only while no building does. `None` if never.
    pub(super) fn wall_when(&self, map: &Map, cell: Cell, mut when: When) -> Option<When> {
        for &id in self.buildings.get(&cell).into_iter().flatten() {
            let building = map.objects[id].when.as_deref()?;
            if map.objects[id].when == when {
                return None;
            }
            when = Condition::both(&when, &Some(Arc::new(building.clone().negated())));
        }
        Some(when)
    }

    /// Draws a cell of wall behind each building that it gives way to, if that is too low to hide it.
    pub(super) fn add_backdrops(&self, builder: &mut MapBuilder, wall: &Object, piece: &Piece) {
        let cell = wall.footprint.corner();
        for &id in self.buildings.get(&cell).into_iter().flatten() {
            let building = &builder.pieces()[id];
            if let Piece::Building { design, origin, .. } = &building.piece
                && let Some(backdrop) = Backdrop::of(design, cell - *origin)
                && can_both_hold(&wall.when, &building.when)
            {
                let object = Object {
                    role: ObjectRole::Loose,
                    when: Condition::both(&wall.when, &building.when),
                    ..wall.clone()
                };
                let id = builder.add_object(object, piece.clone());
                builder.pieces_mut()[id].backdrop = Some(backdrop);
            }
        }
    }

    /// Closes the row behind the ridge of each building that a wall on `cell` touches there. A walker
    /// would otherwise slip between the two, where the picture shows no gap.
    pub(super) fn close_ridges(&self, map: &mut Map, cell: Cell) {
        for side in Side::ALL {
            let next = cell.toward(side);
            for &id in self.buildings.get(&next).into_iter().flatten() {
                let building = &mut map.objects[id];
                let ridge = Rect {
                    h: building.open_rows.into(),
                    ..building.footprint
                };
                if !ridge.has(next) {
                    continue;
                }
                building.open_rows = 0;
                for cell in ridge.cells() {
                    if building.blocks(cell) && !building.has_story() {
                        map.collision.letters[cell] = building.letter;
                    }
                }
            }
        }
    }
}
