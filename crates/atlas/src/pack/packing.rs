//! Choosing how wide an atlas is. A *slot* is one square of the atlas, which holds one frame of a tile.

use std::fmt;

use source::limit;

/// An atlas widens rather than grow taller than this many pixels.
const PREFERRED_MAX_HEIGHT: usize = 4096;

/// How a project wants its atlases packed.
#[derive(Clone, Copy, Debug)]
pub struct Packing {
    pub columns: usize,
    /// How many times each tile's outermost pixels are repeated round it.
    pub extrude: usize,
}

impl Packing {
    /// Pixels from one tile's corner to the next's, for tiles of `side` pixels.
    pub(super) fn pitch(self, side: usize) -> usize {
        side + 2 * self.extrude
    }

    /// How many rows it takes to hold `slots` slots. An empty atlas has one row, since a picture cannot be
    /// empty.
    pub(super) fn rows(self, slots: usize) -> usize {
        slots.div_ceil(self.columns).max(1)
    }
}

/// An atlas has more tiles than the largest picture holds.
#[derive(Debug)]
pub struct TooLarge {
    tiles: usize,
}

impl fmt::Display for TooLarge {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{} tiles, more than a picture of {} pixels a side holds",
            self.tiles,
            limit::PICTURE_SIDE
        )
    }
}

/// Doubles `columns` until the atlas is not too tall, or can be no wider. Each slot is `pitch` pixels a side,
/// and `slots_needed` gives the number of slots for a given number of columns.
pub(crate) fn fit_columns(
    columns: usize,
    pitch: usize,
    slots_needed: impl Fn(usize) -> usize,
) -> Result<usize, TooLarge> {
    let max_columns = limit::PICTURE_SIDE as usize / pitch;
    let mut columns = columns;
    while columns < max_columns {
        let height = slots_needed(columns).div_ceil(columns) * pitch;
        if height <= PREFERRED_MAX_HEIGHT {
            return Ok(columns);
        }
        columns *= 2;
    }
    let tiles = slots_needed(max_columns);
    if tiles > max_columns * max_columns {
        return Err(TooLarge { tiles });
    }
    Ok(max_columns)
}
