//! The gables of a roof that faces the viewer. A wide front has several, side by side, so that its
//! peaks hide no more of the map than a narrow one's.
//!
//! The constants are in pixels of a 16-pixel tile, or in bays.

use kit::{Gable, PATTERN_TILE};

use crate::placed::design::{Block, Composition, Design, Form};
use crate::spec::building::RoofShape;

/// The most bays under one gable, unless the spec says how many there are.
pub(crate) const WIDEST_GABLE: i32 = 9;
/// The most bays under a gable that climbs 1 in 1. A wider one climbs 1 in 2.
const WIDEST_STEEP_GABLE: i32 = 6;
/// The width of a gambrel's lower slopes, up to `WIDEST_STEEP_GABLE` and past it.
const KNEES: [i32; 2] = [12, 16];
/// How far the roof hangs down over the wall.
pub(crate) const GABLE_OVERHANG: i32 = 3;
/// How far below the top of the footprint the back corners of the roof lie. Any lower, and those
/// cells would look like open ground.
const CORNER_DROP: i32 = 12;
const LEAST_DEPTH: i32 = 12;

/// A gable, and the bays under it.
#[derive(Clone, Copy)]
pub(crate) struct PlacedGable {
    pub block: Block,
    pub shape: Gable,
}

/// From west to east. There are none if the roof has its eave to the viewer.
pub(crate) fn gables(design: &Design, composition: &Composition) -> Vec<PlacedGable> {
    let count = composition.gables;
    let width = design.size.x;
    let roof_rows = composition.roof_rows(design);
    let depth = (roof_rows * PATTERN_TILE - CORNER_DROP - GABLE_OVERHANG).max(LEAST_DEPTH);
    let is_steep = width <= count * WIDEST_STEEP_GABLE;
    let first_bay = |index: i32| (2 * index * width + count) / (2 * count);

    let mut gables = Vec::new();
    for index in 0..count {
        let block = Block {
            first_bay: first_bay(index),
            width: first_bay(index + 1) - first_bay(index),
            depth: 0,
        };
        let half = block.width * PATTERN_TILE / 2;
        let (knee, rise) = if composition.roof_shape == RoofShape::Gambrel {
            let knee = KNEES[usize::from(!is_steep)];
            (knee, 2 * knee + (half - knee) / 2)
        } else if is_steep {
            (0, half)
        } else {
            (0, half / 2)
        };
        let shape = Gable {
            width: 2 * half,
            rise,
            knee,
            depth,
        };
        gables.push(PlacedGable { block, shape });
    }
    gables
}

/// How far the back of the highest gable's ridge lies above the eave.
pub(crate) fn peak_height(gables: &[PlacedGable]) -> i32 {
    let heights = gables
        .iter()
        .map(|gable| gable.shape.rise + gable.shape.depth + GABLE_OVERHANG);
    heights.max().unwrap_or(0)
}

/// How many rows of cells the peaks of a building's gables reach into, above its own.
pub(crate) fn rows_of_peaks(design: &Design) -> i32 {
    let Form::Composed(composition) = &design.form else {
        return 0;
    };
    let rows = (peak_height(&gables(design, composition)) + PATTERN_TILE - 1) / PATTERN_TILE;
    (rows - composition.roof_rows(design)).max(0)
}
