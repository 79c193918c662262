//! Snow on what stands out from a wall: plinths, bands, sills and trims.

use runtime::{Point, Rect};

use super::rule::{OUTLINE, SHADED, SUNLIT, Snow, TURNED, drip};
use crate::pixels::ink::Ramp;
use crate::pixels::mask::Mask;
use crate::pixels::sprite::Sprite;

/// How many rows of a trim's own roof show under its snow.
const BARE_ROWS: i32 = 2;
/// How deep the snow is on a sill.
const SILL: i32 = 2;

impl Snow {
    /// Covers the top of a strip that repeats sideways, to a `depth` of a row or two.
    pub(super) fn on_strip(&self, strip: &mut Sprite, depth: i32) {
        let solid = self.coverable(strip);
        for x in 0..strip.width() {
            let mut rows = (0..strip.height()).filter(|y| solid.has(Point::new(x, *y)));
            let Some(top) = rows.next() else { continue };
            let hang = self.scale(depth + drip(self.unscale(x)) * i32::from(depth > 1));
            let hang = hang.min(rows.count() as i32);
            for down in 0..hang {
                let is_edge = down > 0 && down >= hang - self.scale(1);
                let ink = self.ink(if is_edge { TURNED } else { SUNLIT });
                strip[Point::new(x, top + down)] = ink.into();
            }
        }
    }

    /// The sill is what lies between the lowest pane and the window's outline.
    pub(crate) fn on_sill(&self, window: &mut Sprite) {
        let frame = self.coverable(window);
        let Some(whole) = window.silhouette().bounds() else {
            return;
        };
        let step = self.scale(1);
        let panes = (&window.silhouette() - &frame).bounds();
        let lowest = whole.bottom() - step - self.scale(SILL);
        let top = panes.map_or(lowest, |panes| panes.bottom().max(lowest - step));
        let sill = frame.filtered(|point| {
            let hang = self.scale(SILL - 1 + drip(self.unscale(point.x) + 1));
            (top..(top + hang).min(whole.bottom() - step)).contains(&point.y)
        });
        window.fill_masked(&sill, self.ink(TURNED));
        window.fill_masked(&(&sill - &sill.moved(0, step)), self.ink(SUNLIT));
    }

    /// Covers a trim's own little roof, which is what it has in the ramp `paint`.
    pub(crate) fn on_painted_roof(&self, trim: &mut Sprite, paint: Ramp) {
        let step = self.scale(1);
        let roof = Mask::from_grid(trim, |pixel| pixel.ink.ramp() == paint);
        let thick = &roof & &roof.moved(0, -self.scale(BARE_ROWS));
        // Paint that lies further down, such as the hand of a clock, is no roof.
        let solid = trim.silhouette();
        let mut open = Vec::new();
        for x in 0..trim.width() {
            let column = (0..trim.height()).map(|y| Point::new(x, y));
            let is_above = |point: &Point| !solid.has(*point) || self.is_kept_clear(trim[*point]);
            let top = column.clone().take_while(is_above).count();
            let slack = self.scale(BARE_ROWS) as usize;
            let painted = column
                .skip(top + slack)
                .take_while(|point| roof.has(*point));
            open.push(Rect::new(x, 0, 1, (top + slack + painted.count()) as i32));
        }
        let snow = &thick & &Mask::from_rects(trim.size(), open);
        let middle = trim.width() / 2;
        snow.for_each_pixel(|point| {
            let is_edge = !snow.has(point.by(0, step));
            let stop = match point.x - middle {
                _ if !solid.has(point.by(0, -step)) => OUTLINE,
                ..0 if !is_edge => SUNLIT,
                east if east < 0 || (east < 2 * step && !is_edge) => TURNED,
                _ => SHADED,
            };
            trim[point] = self.ink(stop).into();
        });
    }
}
