//! The rules as they are put together for props, for the parts of bridges and for cliffs.

use std::sync::Arc;

use runtime::{Rect, Size};

use super::rule::Snow;
use crate::patterns::tile::PATTERN_TILE;
use crate::pixels::mask::Mask;
use crate::pixels::sprite::Sprite;
use crate::sheet::layout::SheetLayout;
use crate::sheet::neighborhood::Neighborhood;

/// How deep it lies on a plinth, and on a band or a beam.
const PLINTH: i32 = 2;
const BAND: i32 = 1;

/// The snow on one prop that stands.
#[derive(Debug)]
pub(crate) struct PropSnow {
    pub(crate) snow: Arc<Snow>,
    /// The prop's own depth, if it has one.
    pub(crate) depth: Option<i32>,
}

impl PropSnow {
    /// The picture of one cell, from one frame of the prop's sheet.
    pub(crate) fn draw_cell(
        &self,
        layout: SheetLayout,
        sheet: &Sprite,
        neighborhood: Neighborhood,
    ) -> Sprite {
        match layout {
            SheetLayout::Plain => self.snow.on_standing(sheet, self.depth),
            _ => self
                .snow
                .on_joining(layout, sheet, neighborhood, self.depth),
        }
    }
}

impl Snow {
    /// A prop or a fitting that lies flat.
    pub(crate) fn on_flat(&self, sheet: &mut Sprite, layout: SheetLayout) {
        // A cell is put together from any tiles of a sheet, so each of those must have the same patches.
        let cells = if layout == SheetLayout::Plain { 2 } else { 1 };
        self.dust(sheet, Size::new(cells, cells) * self.tile);
        self.whiten_ledges(sheet);
    }

    /// A texture that is walked on, and repeats.
    pub(crate) fn on_boards(&self, floor: &mut Sprite) {
        let size = floor.size();
        let period = |side: i32| {
            if side % (2 * self.tile) == 0 {
                2 * self.tile
            } else {
                side
            }
        };
        self.dust(floor, Size::new(period(size.x), period(size.y)));
    }

    /// A rail that repeats sideways. Its top row is its outline.
    pub(crate) fn on_rail(&self, rail: &mut Sprite) {
        let width = rail.width();
        let mut row = Sprite::from_fn(rail.size().by(2 * self.tile, 0), |point| {
            rail.wrapped(point.by(-self.tile, 0))
        });
        self.cover(&mut row, Some(self.depth + 1));
        *rail = row.crop(Rect::new(self.tile, 0, width, rail.height()));
    }

    /// A post, or any other small block.
    pub fn on_post(&self, post: &mut Sprite) {
        self.cover(post, Some(self.depth + 1));
    }

    pub(crate) fn on_plinth(&self, plinth: &mut Sprite) {
        self.on_strip(plinth, PLINTH);
    }

    pub(crate) fn on_band(&self, band: &mut Sprite) {
        self.on_strip(band, BAND);
    }

    /// A cliff's pictures are drawn for a tile of 16, whatever the kit's.
    pub(crate) fn on_rocks(&self, rocks: &mut Sprite) {
        let unscaled = Self {
            tile: PATTERN_TILE,
            ..self.clone()
        };
        unscaled.whiten_ledges(rocks);
    }

    /// Darkens the snow on a slope that faces away from the sun.
    pub(crate) fn shade(&self, slope: &mut Sprite) {
        let snow = Mask::from_grid(slope, |pixel| pixel.ink.ramp() == self.ramp);
        slope.change_masked(&snow, |pixel| pixel.darkened(1));
    }
}
