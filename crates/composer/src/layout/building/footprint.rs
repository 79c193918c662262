//! The cells that a building stands on.

use std::sync::Arc;

use kit::Catalog;
use reader::Field;
use runtime::{Cell, Grid, Rect};
use source::{Code, Diagnostics, Reported};

use super::battlement::has_battlement;
use super::layered::{LayeredSpec, number_within};
use crate::placed::bays::Bays;
use crate::placed::design::{Design, Form};
use crate::placed::floor::FloorDesign;
use crate::placed::tower::is_in_base;
use crate::spec::building::Ridge;

/// The fewest rows that `depth` may give.
const LEAST_DEPTH: i32 = 2;

/// Where a design stands on the map.
pub(super) struct Footprint {
    /// The top left cell of the picture.
    pub origin: Cell,
    /// The cells of the building's main block, and then those of each wing that stands out from its front.
    pub blocks: Vec<Rect>,
    /// How many of the main block's top rows a walker may pass behind.
    pub open_rows: u8,
    /// The column of an outside stair.
    stair: Option<Rect>,
    /// Whether each cell of the main block is solid, if a stamp or the round base of a tower says so.
    own_solid: Option<Arc<Grid<bool>>>,
}

impl Footprint {
    /// The smallest rectangle that holds every block, and the stair.
    pub(super) fn bounds(&self) -> Rect {
        self.blocks
            .iter()
            .copied()
            .chain(self.stair)
            .fold(self.blocks[0], Rect::union)
    }

    /// Whether each cell of a block is the building's own, which those of a passage are not. `None` if all are.
    pub(super) fn solid(&self, block: Rect, design: &Design) -> Option<Arc<Grid<bool>>> {
        if self.own_solid.is_none() && design.passage == Bays::NONE {
            return None;
        }
        let mut solid = match &self.own_solid {
            Some(solid) => Grid::clone(solid),
            None => Grid::from_fn(block.size(), |cell| {
                !design.passage.has(block.x - self.origin.x + cell.x)
            }),
        };
        for &door in &design.doors {
            for cell in design.door_cells(door).cells() {
                solid.set(self.origin + cell - block.corner(), true);
            }
        }
        Some(Arc::new(solid))
    }
}

/// Without a `design` it fails, but still reports what is wrong with `at` and `door_at`.
pub(super) fn resolve_footprint(
    spec: &LayeredSpec,
    design: Option<&Design>,
    catalog: &Catalog,
    diagnostics: &mut Diagnostics,
) -> Result<Footprint, Reported> {
    let origin = resolve_origin(spec, design, diagnostics)?;
    let design = design.ok_or(Reported)?;
    let size = design.size;
    if spec.get(|keys| &keys.stamp).is_unset() && !spec.get(|keys| &keys.tower).is_unset() {
        return Ok(Footprint {
            origin,
            blocks: vec![Rect::at(origin, size)],
            open_rows: 0,
            stair: None,
            own_solid: Some(Arc::new(Grid::from_fn(size, |cell| {
                is_in_base(size.x, cell)
            }))),
        });
    }
    let depth = spec.get(|keys| &keys.depth);
    let own_solid = match design.form {
        Form::Stamp(stamp) => catalog.stamps[stamp].solid.clone(),
        _ => None,
    };
    let rows = match &own_solid {
        Some(solid) => {
            for span in [spec.own().depth.span(), spec.own().ridge.span()]
                .into_iter()
                .flatten()
            {
                let message =
                    "the `solid` of this stamp says what it blocks, so this key has no effect";
                diagnostics.warning(Code::NoEffect, span, message);
            }
            solid.size().y
        }
        None => number_within(depth, "depth", [LEAST_DEPTH, size.y], size.y, diagnostics)?,
    };

    let main = Rect::new(origin.x, origin.y + size.y - rows, size.x, rows);
    let mut blocks = vec![main];
    for wing in &design.wings {
        let x = origin.x + wing.first_bay;
        blocks.push(Rect::new(x, main.bottom(), wing.width, wing.depth));
    }
    let usual = if has_battlement(spec) {
        Ridge::Blocked
    } else {
        Ridge::Walk
    };
    let ridge = spec.get(|keys| &keys.ridge).unwrap_or(usual);
    let is_ridge_open = depth.is_unset()
        && own_solid.is_none()
        && rows > 1
        && ridge == Ridge::Walk
        && design.floor.is_none_or(FloorDesign::spares_top_row);
    let stair = match design.floor {
        Some(FloorDesign::Roof(roof)) => Some(roof.stair_cells(size).moved(origin)),
        _ => None,
    };
    Ok(Footprint {
        stair,
        origin,
        blocks,
        open_rows: if is_ridge_open { 1 } else { 0 },
        own_solid,
    })
}

fn resolve_origin(
    spec: &LayeredSpec,
    design: Option<&Design>,
    diagnostics: &mut Diagnostics,
) -> Result<Cell, Reported> {
    match (spec.get(|keys| &keys.at), spec.get(|keys| &keys.door_at)) {
        (at, Field::Unset) => {
            let corner = at.required("at", spec.span, diagnostics).ok_or(Reported)?;
            Ok(corner.value)
        }
        (_, Field::Bad) => Err(Reported),
        (Field::Unset, Field::Set(door_at)) => {
            let design = design.ok_or(Reported)?;
            let Some(&door) = design.doors.first() else {
                let message = "a building without a door is placed with `at`";
                return Err(spec.error(door_at.span, message, diagnostics));
            };
            Ok(door_at.value - design.door_cells(door).corner())
        }
        (_, Field::Set(door_at)) => {
            let message = "give `at` or `door_at`, not both";
            Err(diagnostics
                .error(Code::BadSpec, door_at.span, message)
                .reported())
        }
    }
}
