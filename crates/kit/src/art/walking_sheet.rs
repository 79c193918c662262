//! A *walking sheet*: a person's frames for each side, and how they are played.

use atlas::Color;
use runtime::{Grid, Point, Rect, Side, Size};

use crate::patterns::tile::PATTERN_TILE;
use crate::pixels::ink::{Ink, Ramp};
use crate::pixels::palette::Palette;
use crate::pixels::pixel::Pixel;
use crate::pixels::sprite::Sprite;

/// How long a frame of a walk lasts, unless its file or its keys say.
pub(crate) const WALK_MS: u32 = 125;

/// A sheet is drawn over any ground, so its shadow cannot be a stop of the ground's ramp. It is a fifth opaque,
/// which leaves no half to round, so that engines blend it as a preview does.
const SHADOW_COLOR: Color = Color::steady([10, 10, 45, 51]);

/// The width of each row of the shadow, from the top, at [`PATTERN_TILE`].
const SHADOW_ROWS: [i32; 4] = [8, 12, 12, 8];

#[derive(Clone, Debug)]
pub struct WalkingSheet {
    /// By [`Side`]. Each has as many frames, and all frames have one size.
    pub(crate) rows: [Vec<Sprite>; 4],
    /// The column for standing.
    pub stand: usize,
    /// The columns of the walk, which loops.
    pub walk: Vec<usize>,
    /// How long each of those lasts.
    pub ms: u32,
    /// Pixels from the top of a frame to the bottom of the cell that it stands on.
    pub feet: i32,
    /// Whether a shadow is yet to be added.
    pub(crate) needs_shadow: bool,
}

impl WalkingSheet {
    pub fn frame_size(&self) -> Size {
        self.rows[0][0].size()
    }

    pub fn columns(&self) -> usize {
        self.rows[0].len()
    }

    pub fn frame(&self, side: Side, column: usize) -> &Sprite {
        &self.rows[side as usize][column]
    }

    /// From the top left of a person's cell to that of their frame. `tile` is the side of a cell.
    pub fn offset(&self, tile: i32) -> Point {
        Point::new((tile - self.frame_size().x).div_euclid(2), tile - self.feet)
    }

    /// Some columns as one picture, with a row for each side.
    pub fn picture(&self, columns: impl ExactSizeIterator<Item = usize>) -> Sprite {
        let size = self.frame_size();
        let mut picture = Sprite::new(Size::new(size.x * columns.len() as i32, size.y * 4));
        for (x, column) in (0..).zip(columns) {
            for (y, row) in (0..).zip(&self.rows) {
                picture.paste(&row[column], Point::new(x * size.x, y * size.y));
            }
        }
        picture
    }

    /// Puts an oval under the feet in every frame, if there is to be one.
    pub(crate) fn add_shadow(&mut self, tile: i32) {
        if !std::mem::take(&mut self.needs_shadow) {
            return;
        }
        let mut oval = Sprite::new(Size::new(PATTERN_TILE, SHADOW_ROWS.len() as i32));
        for (y, width) in (0..).zip(SHADOW_ROWS) {
            let row = Rect::new((PATTERN_TILE - width) / 2, y, width, 1);
            oval.fill(row, Ink::SHADOW.into());
        }
        let oval = oval.scaled(PATTERN_TILE, tile);
        let corner = Point::new(-self.offset(tile).x, self.feet - oval.height());
        for frame in self.rows.iter_mut().flatten() {
            for point in oval.find(|pixel| !pixel.is_clear()) {
                if let Some(pixel) = frame.get_mut(corner + point) {
                    *pixel = pixel.over(oval[point]);
                }
            }
        }
    }
}

/// Frames of a walking sheet in their final colours. What glows has the glow as its night colour.
pub fn walking_colors(frames: &Sprite, palette: &Palette) -> Grid<Color> {
    frames.map(|pixel: &Pixel| {
        let ink = pixel.ink;
        let is_shadow = ink.ramp() == Ramp::BELOW && ink.stop() <= Ink::SHADOW.stop();
        let mut color = if is_shadow {
            SHADOW_COLOR
        } else {
            palette.pixel_color(*pixel)
        };
        if pixel.lit.is_color() {
            color.night = palette.color(pixel.lit).day;
        }
        color
    })
}
