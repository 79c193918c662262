//! The cells that a building stands on.

use reader::Field;
use runtime::{Cell, Rect};
use source::{Code, Diagnostics, Reported};

use super::layered::{LayeredSpec, number_within};
use crate::placed::design::Design;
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
}

impl Footprint {
    /// The smallest rectangle that holds every block.
    pub(super) fn bounds(&self) -> Rect {
        self.blocks
            .iter()
            .copied()
            .fold(self.blocks[0], Rect::union)
    }
}

/// Without a `design` it fails, but still reports what is wrong with `at` and `door_at`.
pub(super) fn resolve_footprint(
    spec: &LayeredSpec,
    design: Option<&Design>,
    diagnostics: &mut Diagnostics,
) -> Result<Footprint, Reported> {
    let origin = resolve_origin(spec, design, diagnostics)?;
    let design = design.ok_or(Reported)?;
    let size = design.size;
    let depth = spec.get(|keys| &keys.depth);
    let rows = number_within(depth, "depth", [LEAST_DEPTH, size.y], size.y, diagnostics)?;

    let main = Rect::new(origin.x, origin.y + size.y - rows, size.x, rows);
    let mut blocks = vec![main];
    for wing in &design.wings {
        let x = origin.x + wing.first_bay;
        blocks.push(Rect::new(x, main.bottom(), wing.width, wing.depth));
    }
    let ridge = spec.get(|keys| &keys.ridge).unwrap_or(Ridge::Walk);
    let is_ridge_open = depth.is_unset() && rows > 1 && ridge == Ridge::Walk;
    Ok(Footprint {
        origin,
        blocks,
        open_rows: if is_ridge_open { 1 } else { 0 },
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
        (Field::Unset, Field::Set(door_at)) => match design.ok_or(Reported)?.door_cell() {
            Some(door) => Ok(door_at.value - door),
            None => {
                let message = "a building without a door is placed with `at`";
                Err(spec.error(door_at.span, message, diagnostics))
            }
        },
        (_, Field::Set(door_at)) => {
            let message = "give `at` or `door_at`, not both";
            Err(diagnostics
                .error(Code::BadSpec, door_at.span, message)
                .reported())
        }
    }
}
