//! The tiles of a room's floor.

use kit::{Animation, Art, FloorId, Sprite};
use runtime::{Cell, Size};
use world::noise;

/// The seed of the noise that picks a floor's variant.
const VARIANT_SEED: u64 = 0;

/// All that one cell of a floor depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FloorKey {
    floor: FloorId,
    variant: usize,
    /// Which tile of the repeating texture the cell shows.
    phase: Cell,
}

impl FloorKey {
    pub fn new(floor: FloorId, cell: Cell, art: &Art) -> Self {
        let variants = &art.floors[floor];
        let period = variants[0].first_frame().period(art.tile);
        let repeat = Cell::new(cell.x / period.x, cell.y / period.y);
        Self {
            floor,
            variant: noise(VARIANT_SEED, repeat) as usize % variants.len(),
            phase: Cell::new(cell.x % period.x, cell.y % period.y),
        }
    }

    /// The same key with the floor's first variant, for a cell on which each variant would make a further tile.
    pub fn with_first_variant(self) -> Self {
        Self { variant: 0, ..self }
    }

    pub fn draw(self, art: &Art) -> Animation {
        art.floors[self.floor][self.variant].map(|frame| texture_tile(frame, self.phase, art))
    }
}

/// The tile that a repeating texture has on the cell `phase`.
pub fn texture_tile(texture: &Sprite, phase: Cell, art: &Art) -> Sprite {
    Sprite::from_fn(Size::new(art.tile, art.tile), |pixel| {
        texture.wrapped(phase * art.tile + pixel)
    })
}
