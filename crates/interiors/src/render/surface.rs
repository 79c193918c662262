//! The bottom layer of each cell: floor, wallpaper, or the backdrop that shows outside the room's walls.

use kit::{Animation, FittingRole, FloorId, Kit, Sprite, WallpaperId};
use runtime::{Cell, Size};
use world::noise;

use super::room_part::RoomPart;
use crate::placed::input::InteriorRenderInput;
use crate::placed::letters::CORRIDOR;

/// The seed of the noise that picks a floor's variant.
const VARIANT_SEED: u64 = 0;

/// All that a cell's own art depends on. A `phase` says which tile of a repeating texture the cell shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Surface {
    Backdrop,
    Wallpaper {
        wallpaper: WallpaperId,
        phase: Cell,
    },
    Floor {
        floor: FloorId,
        variant: usize,
        phase: Cell,
    },
}

impl Surface {
    pub(super) fn new(letter: u8, cell: Cell, input: &InteriorRenderInput, kit: &Kit) -> Self {
        match RoomPart::of(letter) {
            RoomPart::Outside => Self::Backdrop,
            RoomPart::Cornice => Self::wallpaper(input.wallpaper, cell.x, 0, kit),
            RoomPart::Face => Self::wallpaper(input.wallpaper, cell.x, 1, kit),
            RoomPart::Floor => match kit.catalog.corridor_floor {
                Some(floor) if letter == CORRIDOR => Self::floor(floor, cell, kit),
                _ => Self::floor(input.floor, cell, kit),
            },
        }
    }

    /// `row` is 0 for the upper half of the wallpaper's picture, which is two cells tall, and 1 for the
    /// lower.
    fn wallpaper(wallpaper: WallpaperId, column: i32, row: i32, kit: &Kit) -> Self {
        let period = kit.art.wallpapers[wallpaper].strip.period(kit.art.tile);
        let phase = Cell::new(column % period.x, row);
        Self::Wallpaper { wallpaper, phase }
    }

    fn floor(floor: FloorId, cell: Cell, kit: &Kit) -> Self {
        let variants = &kit.art.floors[floor];
        let period = variants[0].first_frame().period(kit.art.tile);
        let repeat = Cell::new(cell.x / period.x, cell.y / period.y);
        Self::Floor {
            floor,
            variant: noise(VARIANT_SEED, repeat) as usize % variants.len(),
            phase: Cell::new(cell.x % period.x, cell.y % period.y),
        }
    }

    pub(super) fn draw(self, kit: &Kit) -> Animation {
        let art = &kit.art;
        let size = Size::new(art.tile, art.tile);
        let tile_of = |texture: &Sprite, phase: Cell| {
            Sprite::from_fn(size, |pixel| texture.wrapped(phase * art.tile + pixel))
        };
        match self {
            Self::Wallpaper { wallpaper, phase } => {
                tile_of(&art.wallpapers[wallpaper].strip, phase).into()
            }
            Self::Floor {
                floor,
                variant,
                phase,
            } => art.floors[floor][variant].map(|frame| tile_of(frame, phase)),
            Self::Backdrop => match kit.catalog.fitting(FittingRole::Backdrop) {
                Some(backdrop) => {
                    let texture = art.fittings[backdrop].variants[0].first_frame();
                    tile_of(texture, Cell::default()).into()
                }
                None => Sprite::new(size).into(),
            },
        }
    }
}
