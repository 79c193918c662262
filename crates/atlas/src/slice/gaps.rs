//! Where the tiles lie in a sheet, which is a picture of tiles in rows and columns.

use runtime::{Cell, Point, Size};
use source::Code;

use crate::picture::error::BadPicture;

/// The pixels before a sheet's first tile, and between its tiles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Gaps {
    pub margin: i32,
    pub spacing: i32,
}

impl Gaps {
    /// How many columns and rows a sheet holds. As in Tiled, no margin is needed on the right or at the bottom.
    pub fn grid(self, sheet: Size, tile: i32) -> Size {
        let fit =
            |length: i32| ((length - self.margin + self.spacing) / (tile + self.spacing)).max(0);
        Size::new(fit(sheet.x), fit(sheet.y))
    }

    /// The top left pixel of the tile in some column and row.
    pub fn corner(self, cell: Cell, tile: i32) -> Point {
        (cell * (tile + self.spacing)).by(self.margin, self.margin)
    }

    /// As [`Gaps::grid`], but refuses a sheet that holds no tile, or that has more pixels after its last
    /// column or row than one spacing and one margin.
    pub(super) fn whole_grid(self, sheet: Size, tile: i32) -> Result<Size, BadPicture> {
        let grid = self.grid(sheet, tile);
        let spare = sheet - self.corner(grid, tile);
        if grid.x > 0 && grid.y > 0 && spare.x.max(spare.y) <= self.margin {
            return Ok(grid);
        }
        let mut why = format!(
            "this picture is {} by {} pixels, which is not whole tiles of {tile}",
            sheet.x, sheet.y
        );
        if self != Self::default() {
            why += &format!(
                " with a margin of {} and a spacing of {}",
                self.margin, self.spacing
            );
        }
        Err(BadPicture {
            code: Code::BadPicture,
            why,
        })
    }
}
