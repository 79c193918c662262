//! The rules as they are put together for props, for the parts of bridges and for cliffs.

use std::sync::Arc;

use runtime::Rect;

use super::rule::{OUTLINE, SHADED, SUNLIT, Snow, TURNED, drip};
use crate::pixels::mask::Mask;
use crate::pixels::sprite::Sprite;
use crate::sheet::layout::SheetLayout;
use crate::sheet::neighborhood::Neighborhood;

/// How deep it lies on a plinth, on a band and on a coping.
const PLINTH: i32 = 2;
const BAND: i32 = 1;
const COPING: i32 = 4;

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
    /// A rail that repeats sideways. Its top row is its outline.
    pub(crate) fn on_rail(&self, rail: &mut Sprite) {
        let width = rail.width();
        let mut row = Sprite::from_fn(rail.size().by(2 * self.tile, 0), |point| {
            rail.wrapped(point.by(-self.tile, 0))
        });
        self.cover(&mut row, Some(self.depth + 1));
        *rail = row.crop(Rect::new(self.tile, 0, width, rail.height()));
    }

    pub(crate) fn on_post(&self, post: &mut Sprite) {
        self.cover(post, Some(self.depth + 1));
    }

    /// The stone on top of one step of a gable.
    pub fn on_coping(&self, coping: &mut Sprite) {
        self.on_strip(coping, COPING);
        let top = Rect::new(0, 0, coping.width(), self.scale(1));
        coping.fill(top, self.ink(OUTLINE).into());
    }

    pub(crate) fn on_plinth(&self, plinth: &mut Sprite) {
        self.on_strip(plinth, PLINTH);
    }

    pub(crate) fn on_band(&self, band: &mut Sprite) {
        self.on_strip(band, BAND);
    }

    /// All that is in the lightest stop of a cliff's rock faces the sky. A cliff is drawn for a tile of 16,
    /// whatever the kit's.
    pub(crate) fn on_rocks(&self, rocks: &mut Sprite) {
        let light = self.facing_the_sky(rocks);
        let tops = &light & &(&light.moved(1, 0) | &light.moved(-1, 0));
        let inside = &rocks.silhouette().moved(1, 0) & &rocks.silhouette().moved(-1, 0);
        let inside = &inside & &self.coverable(rocks);
        let edge = &(&tops.moved(0, 1) - &tops) & &inside;
        let drips = &(&edge.moved(0, 1) - &(&tops | &edge)) & &inside;
        rocks.fill_masked(&tops, self.ink(SUNLIT));
        rocks.fill_masked(&edge, self.ink(TURNED));
        rocks.fill_masked(&drips.filtered(|point| drip(point.x) > 0), self.ink(SHADED));
    }

    /// Darkens the snow on a slope that faces away from the sun.
    pub(crate) fn shade(&self, slope: &mut Sprite) {
        let snow = Mask::from_grid(slope, |pixel| pixel.ink.ramp() == self.ramp);
        slope.change_masked(&snow, |pixel| pixel.darkened(1));
    }
}
