//! The top of a square tower or of a castle wall, on any plan: a walk with merlons round it.

use std::ops::Range;

use runtime::{Point, Rect};

use crate::patterns::castle::masonry::Masonry;
use crate::patterns::tile::PATTERN_TILE;
use crate::pixels::ink::Ink;
use crate::pixels::mask::Mask;
use crate::pixels::sprite::Sprite;

/// How far a merlon rises above the walk. A plan needs this much room above it, and a row more.
pub(crate) const MERLON_HEIGHT: i32 = 6;
/// The height of the parapet between two merlons.
const SILL_HEIGHT: i32 = 1;
/// The thickness of a parapet that runs north to south, and of one that runs west to east.
const THICKNESS: Point = Point::new(5, 3);
/// The columns and rows of each cell where there is a gap between merlons.
const GAP_COLUMNS: Range<i32> = 5..11;
const GAP_ROWS: Range<i32> = 3..13;

/// In place of a stop: shadow on the wall.
const SHADOW: i32 = -1;
/// The stops of the band under a parapet, and of the corbels that bear it.
const CORBELS: [[i32; 8]; 7] = [
    [3; 8],
    [3; 8],
    [2; 8],
    [1; 8],
    [0, 0, 0, 4, 3, 2, 0, 0],
    [0, 0, 0, 3, 2, 1, 0, 0],
    [SHADOW, SHADOW, SHADOW, 1, 1, 0, SHADOW, SHADOW],
];
/// How many rows of the band lie above the corbels.
pub(crate) const BAND_HEIGHT: i32 = 4;
pub(crate) const CORBELS_HEIGHT: i32 = CORBELS.len() as i32;

/// A plan, and where the cells lie on it.
pub(crate) struct Parapet {
    pub(crate) plan: Mask,
    /// A row on which cells begin. They begin on column 0 too.
    pub(crate) cell_top: i32,
    pub(crate) masonry: Masonry,
}

impl Parapet {
    /// The part of the plan that is walked on.
    pub(crate) fn walk(&self) -> Mask {
        let room = self.plan.size() + THICKNESS * 2;
        let outside = self.plan.crop(Rect::at(THICKNESS * -1, room)).inverse();
        let wide = outside.swept(THICKNESS.x, 0).swept(-THICKNESS.x, 0);
        let rim = wide.swept(0, THICKNESS.y).swept(0, -THICKNESS.y);
        rim.inverse().crop(Rect::at(THICKNESS, self.plan.size()))
    }

    /// The walk, as [`Ink::TEXTURE`].
    pub(crate) fn draw_walk(&self, top: &mut Sprite) {
        let walk = self.walk();
        let rim = &self.plan - &walk;
        let merlons = rim.filtered(|point| self.is_merlon(point));
        top.fill_masked(&walk, Ink::TEXTURE);
        let shadow = &rim.swept(1, 1) | &merlons.swept(2, 2);
        top.fill_masked(&(&shadow & &walk), Ink::TEXTURE.darkened(1));
    }

    /// The parapet on some rows of the plan, and the band and corbels under its south side.
    pub(crate) fn draw_rim(&self, top: &mut Sprite, rows: Range<i32>) {
        let rim = &self.plan - &self.walk();
        let height_at = |point: Point| match (rim.has(point), self.is_merlon(point)) {
            (false, _) => 0,
            (true, false) => SILL_HEIGHT,
            (true, true) => MERLON_HEIGHT,
        };
        // From north to south, so that each block hides what is behind it.
        let area = Rect::new(0, rows.start, top.width(), rows.len() as i32);
        for point in area.cells().filter(|point| rim.has(*point)) {
            let height = height_at(point);
            let is_lower = |dx, dy| height_at(point.by(dx, dy)) < height;
            let is_edge =
                |dx| is_lower(dx, 0) && (height > SILL_HEIGHT || !self.plan.has(point.by(dx, 0)));
            let outline = if is_edge(1) {
                Some(i32::from(self.plan.has(point.by(1, 0))))
            } else if is_edge(-1) {
                Some(1)
            } else {
                None
            };
            let is_outer_face = !self.plan.has(point.by(0, 1));
            for up in 0..=height {
                let ink = if let Some(stop) = outline {
                    self.masonry.side(stop)
                } else if up == height {
                    self.top_ink(point, height, &height_at)
                } else if is_outer_face {
                    self.masonry.side(3)
                } else if up == 0 {
                    self.masonry.side(1)
                } else {
                    self.masonry
                        .side(2 + i32::from(self.runs_level(point, &rim)))
                };
                top.set(point.by(0, -up), ink.into());
            }
            if is_lower(0, -1) && (height > SILL_HEIGHT || !self.plan.has(point.by(0, -1))) {
                top.set(point.by(0, -height - 1), self.masonry.side(1).into());
            }
            if is_outer_face {
                self.draw_corbels(top, point.by(0, 1));
            }
        }
    }

    /// Whether a pixel of the rim is in a parapet that runs west to east.
    fn runs_level(&self, point: Point, rim: &Mask) -> bool {
        !rim.has(point.by(0, 1))
    }

    fn top_ink(&self, point: Point, height: i32, height_at: &dyn Fn(Point) -> i32) -> Ink {
        if height > SILL_HEIGHT {
            return self.masonry.top(4);
        }
        let is_shaded = [Point::new(-1, 0), Point::new(0, -1), Point::new(0, -2)]
            .into_iter()
            .any(|step| height_at(point + step) > height);
        if is_shaded {
            self.masonry.side(2)
        } else {
            self.masonry.top(3)
        }
    }

    fn draw_corbels(&self, top: &mut Sprite, start: Point) {
        for (y, row) in (start.y..).zip(CORBELS) {
            let is_end = |dx: i32| !self.plan.has(start.by(dx, -1));
            let ink = match row[start.x.rem_euclid(8) as usize] {
                SHADOW => Ink::SHADOW,
                _ if is_end(1) => self.masonry.side(0),
                stop if is_end(-1) => self.masonry.side(stop.min(1)),
                stop => self.masonry.side(stop),
            };
            top.set(Point::new(start.x, y), ink.into());
        }
    }

    /// Merlons stand on the boundaries of cells, and along the back of a plan that ends between two.
    fn is_merlon(&self, point: Point) -> bool {
        let is_back = !self.plan.has(point.by(0, -THICKNESS.y));
        !GAP_COLUMNS.contains(&point.x.rem_euclid(PATTERN_TILE))
            && (is_back || self.is_merlon_row(point.y))
    }

    /// Whether a parapet that runs north to south has a merlon on a row.
    pub(crate) fn is_merlon_row(&self, y: i32) -> bool {
        !GAP_ROWS.contains(&(y - self.cell_top).rem_euclid(PATTERN_TILE))
    }
}
