//! Snow on any picture: a *cap* on each part that is open to the sky, white ledges, and frosted leaves.

use runtime::{Point, Rect};

use super::rule::{OUTLINE, SHADED, SUNLIT, Snow, TURNED, drip, lobe};
use crate::patterns::tile::PATTERN_TILE;
use crate::pixels::mask::Mask;
use crate::pixels::sprite::Sprite;

/// How far a cap rises above what bears it, with its outline.
const RISE: i32 = 2;
/// A part as thick as this keeps the snow off what is under it.
const SHELTER: i32 = 9;
/// A thinner part, such as a rope, holds no snow.
const THINNEST: i32 = 2;
/// The widest pole.
const POLE: i32 = 3;
/// A cap hangs from the highest level pixel that is within so many columns.
const CREST_REACH: i32 = 6;
/// From these depths on a cap spreads over steep shoulders, and has a lobed edge.
const SPREADING: i32 = 4;
const LOBED: i32 = 9;
/// The usual depth grows by a pixel for every so many that a picture is larger than a tile, up to a limit.
const GROWTH: i32 = 12;
const MOST_GROWTH: i32 = 4;
/// The shortest run of light pixels that is a ledge.
const LEDGE: i32 = 4;

/// A run of pixels down one column, whose top is open to the sky.
#[derive(Clone, Copy)]
struct Run {
    top: i32,
    length: i32,
    is_level: bool,
}

impl Snow {
    /// A prop that stands. The picture grows upward, but not into another row of cells.
    pub(super) fn on_standing(&self, sprite: &Sprite, depth: Option<i32>) -> Sprite {
        let room = (-sprite.height()).rem_euclid(self.tile);
        let rise = room.min(self.scale(RISE));
        let mut snowy = sprite.crop(Rect::new(0, -rise, sprite.width(), sprite.height() + rise));
        self.cover(&mut snowy, depth);
        snowy
    }

    /// `depth` is the piece's own, if it has one.
    pub(crate) fn cover(&self, sprite: &mut Sprite, depth: Option<i32>) {
        if depth.is_none() && self.is_evergreen(sprite) {
            return self.frost(sprite);
        }
        let depth = depth.unwrap_or_else(|| {
            let side = self.unscale(sprite.width().min(sprite.height()));
            self.depth + ((side - PATTERN_TILE) / GROWTH).clamp(0, MOST_GROWTH)
        });
        let cap = self.cap(sprite, depth);
        self.whiten_ledges(sprite);
        self.paint_cap(sprite, &cap, depth);
    }

    /// The pixels of the caps, without their outline.
    pub(super) fn cap(&self, sprite: &Sprite, depth: i32) -> Mask {
        let columns = self.open_runs(sprite, depth);
        let mut rects = Vec::new();
        for (runs, x) in columns.iter().zip(0..) {
            for run in runs {
                let Some(foot) = self.foot_of_cap(&columns, x, *run, depth) else {
                    continue;
                };
                let is_covered = |y: &i32| !self.is_kept_clear(sprite[Point::new(x, *y)]);
                let covered = (run.top..foot).take_while(is_covered).count() as i32;
                if covered > 0 {
                    let rise = i32::from(run.is_level) * self.scale(1);
                    rects.push(Rect::new(x, run.top - rise, 1, covered + rise));
                }
            }
        }
        Mask::from_rects(sprite.size(), rects)
    }

    fn open_runs(&self, sprite: &Sprite, depth: i32) -> Vec<Vec<Run>> {
        let mut solid = Mask::from_grid(sprite, |pixel| pixel.is_opaque());
        let mut thinnest = self.scale(THINNEST);
        if depth >= LOBED {
            // So deep a cap is for a roof, and not for a pole or a flag on that.
            let pole = self.scale(POLE);
            let broad = (1..=pole).fold(solid.clone(), |broad, dx| &broad & &solid.moved(dx, 0));
            solid = broad.swept(-pole, 0);
            thinnest = self.scale(depth / 2).min(self.scale(SHELTER));
        }
        let mut columns = Vec::new();
        for x in 0..sprite.width() {
            let is_solid = |y: &i32| solid.has(Point::new(x, *y));
            let mut runs = Vec::new();
            let mut y = 0;
            while let Some(top) = (y..sprite.height()).find(is_solid) {
                let length = (top..sprite.height()).take_while(is_solid).count() as i32;
                if length >= thinnest {
                    runs.push(Run {
                        top,
                        length,
                        is_level: false,
                    });
                }
                if length >= self.scale(SHELTER) && self.is_broad(sprite, Point::new(x, top)) {
                    break;
                }
                y = top + length;
            }
            columns.push(runs);
        }
        let step = self.scale(1);
        let slope = self.scale(if depth >= LOBED { 3 } else { 1 });
        let has_top_near = |x: i32, top: i32| {
            let mut runs = columns.get(x as usize).into_iter().flatten();
            runs.any(|run| (run.top - top).abs() <= slope)
        };
        let levelled = |(runs, x): (&Vec<Run>, i32)| {
            let levelled = runs.iter().map(|run| Run {
                is_level: has_top_near(x - step, run.top) && has_top_near(x + step, run.top),
                ..*run
            });
            levelled.collect()
        };
        columns.iter().zip(0..).map(levelled).collect()
    }

    /// Whether what begins at `top` is more than a pole or a rope.
    fn is_broad(&self, sprite: &Sprite, top: Point) -> bool {
        let inside = top.by(0, self.scale(SHELTER) / 2);
        let reach = self.scale(THINNEST);
        [-reach, reach].into_iter().any(|dx| {
            let beside = sprite.get(inside.by(dx, 0));
            beside.is_some_and(|pixel| pixel.is_opaque())
        })
    }

    /// The row under the cap on a run. `None` if it has no cap.
    fn foot_of_cap(&self, columns: &[Vec<Run>], x: i32, run: Run, depth: i32) -> Option<i32> {
        if depth < SPREADING && !run.is_level {
            return None;
        }
        let reach = self.scale(CREST_REACH);
        let near = (x - reach..=x + reach).filter_map(|x| columns.get(x as usize));
        // A flag or a twig over a roof is not its crest.
        let is_crest = |other: &&Run| {
            other.is_level
                && other.length >= run.length.min(self.scale(depth))
                && (0..self.scale(depth + 2)).contains(&(run.top - other.top))
        };
        let crest = near.flatten().filter(is_crest).map(|run| run.top).min()?;
        let along = self.unscale(x);
        let hang = match depth {
            1 => 1,
            LOBED.. => depth + 1 - lobe(along + 20) / 2,
            _ => depth - 1 + drip(along),
        };
        let least = i32::from(run.is_level) * self.scale(depth.min(2));
        let foot = (crest + self.scale(hang)).max(run.top + least);
        // Some of a thin part must show under its snow.
        let most = (run.length - self.scale(2)).max(run.length / 3).max(1);
        Some(foot.min(run.top + most))
    }

    /// Paints a soft mass: lit on top, shaded below, outlined against the sky, and shading what bears it.
    pub(super) fn paint_cap(&self, sprite: &mut Sprite, cap: &Mask, depth: i32) {
        let step = self.scale(1);
        let face = self.scale(if depth >= LOBED { 2 } else { 1 });
        let solid = sprite.silhouette();
        let is_snow = Mask::from_grid(sprite, |pixel| pixel.ink.ramp() == self.ramp);
        let under = &(&cap.swept(0, step) - cap) & &(&self.coverable(sprite) - &is_snow);
        sprite.change_masked(&under, |pixel| pixel.darkened(1));

        let lying = cap | &is_snow;
        let turned = &(cap - &lying.moved(0, -2 * face)) & &cap.moved(0, step);
        let lit = &lying.moved(0, -face) & &lying.moved(-step, 0);
        let shaded = &(cap - &lit) & &cap.moved(0, 2 * step);
        sprite.fill_masked(cap, self.ink(SUNLIT));
        sprite.fill_masked(&turned, self.ink(TURNED));
        sprite.fill_masked(&shaded, self.ink(SHADED));

        let beside = &cap.swept(step, 0) | &cap.swept(-step, 0);
        let outside = &(&beside | &cap.swept(0, -step)) - &(cap | &solid);
        // At the edge of the picture the outline takes the place of the snow.
        let size = sprite.size();
        let inner = Rect::new(step, step, size.x - 2 * step, size.y);
        let at_edge = cap.filtered(|point| !inner.has(point));
        sprite.fill_masked(&(&outside | &at_edge), self.ink(OUTLINE));
    }

    /// Whitens what the artist has drawn in the lightest stop, where that runs level for some pixels.
    pub(super) fn whiten_ledges(&self, sprite: &mut Sprite) {
        let coverable = self.coverable(sprite);
        let light = self.facing_the_sky(sprite);
        let (step, length) = (self.scale(1), self.scale(LEDGE));
        let ends = (1..length).fold(light.clone(), |ends, dx| &ends & &light.moved(dx, 0));
        let runs = ends.swept(1 - length, 0);
        let ledges = &(&runs.swept(0, step) | &runs.swept(0, -step)) & &light;
        // Two ledges a pixel apart are one seat.
        let seats = &ledges.moved(0, step) & &ledges.moved(0, -step);
        let ledges = &ledges | &(&seats & &coverable);
        let thick = &ledges & &ledges.moved(0, step);
        let face = &(&thick.moved(0, step) - &ledges) & &coverable;
        let drips = face.filtered(|point| drip(self.unscale(point.x)) > 0);
        sprite.fill_masked(&ledges, self.ink(SUNLIT));
        sprite.fill_masked(&(&thick & &face.moved(0, -step)), self.ink(TURNED));
        sprite.fill_masked(&drips, self.ink(SHADED));
    }

    /// The pixels in the lightest stop of a ramp of ledges.
    pub(super) fn facing_the_sky(&self, sprite: &Sprite) -> Mask {
        Mask::from_grid(sprite, |pixel| {
            let ramp = pixel.ink.ramp();
            pixel.ink.stop() == ramp.last_stop()
                && self.ledges.contains(&ramp)
                && !self.is_kept_clear(*pixel)
        })
    }

    /// Whether most of a picture is leaves.
    pub(super) fn is_evergreen(&self, sprite: &Sprite) -> bool {
        let mut lead = 0;
        for pixel in sprite.values().iter().filter(|pixel| pixel.is_opaque()) {
            let is_leaf = self.leaves.contains_key(&pixel.ink);
            lead += if is_leaf { 1 } else { -1 };
        }
        lead > 0
    }

    /// The two lightest stops of the leaves become snow, less the specks, with a shaded pixel under it.
    pub(super) fn frost(&self, sprite: &mut Sprite) {
        let step = self.scale(1);
        let coverable = self.coverable(sprite);
        let from_stop = |stop: i32| {
            coverable.filtered(|point| self.leaves.get(&sprite[point].ink) >= Some(&stop))
        };
        let (middle, light, lightest) = (from_stop(2), from_stop(3), from_stop(4));
        let snow = &light & &(&light.moved(step, 0) | &light.moved(-step, 0));
        let under = &(&snow.moved(0, step) & &middle) - &snow;
        let lying = &snow | &under;
        let gaps = &(&lying.moved(0, step) & &lying.moved(0, -step)) & &middle;
        sprite.change_masked(&light, |pixel| pixel.darkened(1));
        sprite.fill_masked(&(&under | &gaps), self.ink(SHADED));
        sprite.fill_masked(&snow, self.ink(TURNED));
        sprite.fill_masked(&(&snow & &lightest), self.ink(SUNLIT));
    }
}
