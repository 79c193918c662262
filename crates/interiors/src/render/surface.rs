//! The bottom layer of each cell: floor, wallpaper, or the backdrop that shows outside the room's walls.

use composer::{FloorKey, GroundKey, Renderer, TileArt, texture_tile};
use kit::{FittingId, FittingRole, Kit, Sprite, WallpaperId};
use runtime::{Cell, Grid, Side, Size};

use super::room_part::RoomPart;
use crate::placed::cavern::is_rock;
use crate::placed::input::InteriorRenderInput;
use crate::placed::letters::{CORRIDOR, FLOOR};

/// All that a cell's own art depends on. A `phase` says which tile of a repeating texture the cell shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Surface {
    Backdrop(Option<FittingId>),
    Wallpaper {
        wallpaper: WallpaperId,
        phase: Cell,
    },
    Floor(FloorKey),
    /// Any floor of a room that has terrain or heights.
    Ground(GroundKey),
}

impl Surface {
    pub(super) fn new(letter: u8, cell: Cell, input: &InteriorRenderInput, kit: &Kit) -> Self {
        match RoomPart::of(letter) {
            RoomPart::Outside => Self::Backdrop(
                kit.catalog
                    .room_fitting(input.wallpaper, FittingRole::Backdrop),
            ),
            RoomPart::Cornice => Self::wallpaper(input.wallpaper, cell.x, 0, kit),
            RoomPart::Face => Self::wallpaper(input.wallpaper, cell.x, 1, kit),
            RoomPart::Floor => match kit.catalog.corridor_floor {
                Some(floor) if letter == CORRIDOR => {
                    Self::Floor(FloorKey::new(floor, cell, &kit.art))
                }
                _ => Self::Floor(FloorKey::new(input.floor, cell, &kit.art)),
            },
        }
    }

    /// The floor of a cavern runs on under its rock, and shows where the corners of that are rounded.
    pub(super) fn in_cavern(
        letters: &Grid<u8>,
        cell: Cell,
        has_decals: bool,
        input: &InteriorRenderInput,
        kit: &Kit,
    ) -> Self {
        let mut letter = letters[cell];
        if is_rock(letter) {
            let mut beside = Side::ALL
                .iter()
                .filter_map(|side| letters.get(cell.toward(*side)));
            letter = beside.find(|near| *near == CORRIDOR).unwrap_or(FLOOR);
        }
        match Self::new(letter, cell, input, kit) {
            Self::Floor(key) if has_decals => Self::Floor(key.with_first_variant()),
            surface => surface,
        }
    }

    /// `row` is 0 for the upper half of the wallpaper's picture, which is two cells tall, and 1 for the
    /// lower.
    fn wallpaper(wallpaper: WallpaperId, column: i32, row: i32, kit: &Kit) -> Self {
        let period = kit.art.wallpapers[wallpaper].strip.period(kit.art.tile);
        let phase = Cell::new(column % period.x, row);
        Self::Wallpaper { wallpaper, phase }
    }

    pub(super) fn draw(self, renderer: &Renderer) -> TileArt {
        let art = &renderer.kit.art;
        let animation = match self {
            Self::Ground(key) => return renderer.ground(&key),
            Self::Wallpaper { wallpaper, phase } => {
                texture_tile(&art.wallpapers[wallpaper].strip, phase, art).into()
            }
            Self::Floor(key) => key.draw(art),
            Self::Backdrop(fitting) => match fitting {
                Some(backdrop) => {
                    let texture = art.fittings[backdrop].variants[0].first_frame();
                    texture_tile(texture, Cell::default(), art).into()
                }
                None => Sprite::new(Size::new(art.tile, art.tile)).into(),
            },
        };
        renderer.intern(animation)
    }
}
