//! Small plateaus that show a kit's cliff, for the contact sheet.

use kit::{
    CLIFF_PERIOD, CliffArt, CliffCell, CliffRock, CliffSurface, CragKey, Sprite, StripKey,
    WaterSides,
};
use runtime::{Cell, Grid, Rect, Size};

/// The top of the sample plateau.
const TOP: Rect = Rect::new(1, 1, 7, 2);
/// The columns of its cave mouth and its waterfall.
const CAVE_COLUMN: i32 = 3;
const FALL_COLUMN: i32 = 6;

/// The size in cells of a sample whose face is `rows` deep.
pub(super) fn plateau_size(rows: i32) -> Size {
    Size::new(TOP.right() + 1, TOP.bottom() + rows + 1)
}

/// Draws a plateau with a cave mouth and a waterfall on `ground`.
pub(super) fn draw_plateau(ground: &mut Sprite, cliff: &CliffArt, rows: i32, tile: i32) {
    let size = plateau_size(rows);
    let face = Rect::new(TOP.x, TOP.bottom(), TOP.w, rows);
    let level = |cell: Cell| u8::from(TOP.has(cell));
    for cell in Rect::at(Cell::default(), size).cells() {
        let art = match &cliff.rock {
            CliffRock::Crags(crags) => {
                let (key, _) = CragKey::new(cell, rows, |near| CliffCell {
                    level: level(near),
                    surface: CliffSurface::Ground,
                    is_liquid: near.x == FALL_COLUMN && near.y >= TOP.bottom() - 1,
                });
                crags.draw(&key, tile).art
            }
            CliffRock::Strips(strips) => {
                let window = CragKey::window(cell, rows);
                let is_pouring = cell.x == FALL_COLUMN && cell.y >= face.y;
                let key = StripKey {
                    levels: Grid::from_fn(window.size(), |offset| level(window.corner() + offset)),
                    phase: Cell::new(cell.x % CLIFF_PERIOD, cell.y % 2),
                    is_face: face.has(cell),
                    water: is_pouring.then(WaterSides::default),
                    is_pouring,
                };
                Some(strips.draw(&key, tile))
            }
        };
        if let Some(art) = art {
            ground.paste(art.first_frame(), cell * tile);
        }
    }
    let mouth = Cell::new(CAVE_COLUMN, face.bottom() - 1);
    ground.paste(&cliff.draw_cave(1, rows > 1, tile), mouth.by(-1, -1) * tile);
}
