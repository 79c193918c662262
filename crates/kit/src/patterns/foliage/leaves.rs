//! Telling the leaves of a picture from the rest of it.

use atlas::Rgba;
use runtime::Point;
use rustc_hash::FxHashMap;

use crate::pixels::ink::{Ink, Ramp};
use crate::pixels::mask::Mask;
use crate::pixels::palette::Palette;
use crate::pixels::sprite::Sprite;

/// The least brightness of each stop but the darkest, for a leaf whose colour is on no ramp, or on a short one.
const STOP_BRIGHTNESS: [i32; 4] = [55, 84, 118, 160];

/// Which inks are leaves.
pub(crate) enum Leaves<'a> {
    Ramps(Vec<Ramp>),
    Green {
        /// Every ramp that has a name, and whether it is green.
        ramps: FxHashMap<Ramp, bool>,
        /// For the colours that are on none of those.
        palette: &'a Palette,
    },
}

pub(crate) fn is_green([red, green, blue, _]: Rgba) -> bool {
    green >= red && green > blue
}

/// Whether a ramp has too few stops to run from deep shade to a highlight.
fn is_short(ramp: Ramp) -> bool {
    ramp.last_stop() < 3
}

impl Leaves<'_> {
    /// How bright a leaf is, from 0 to 4. `None` if `ink` is no leaf.
    pub(crate) fn brightness(&self, ink: Ink) -> Option<i32> {
        let on_its_ramp = || ink.stop() * 4 / ink.ramp().last_stop().max(1);
        let (ramps, palette) = match self {
            Self::Ramps(ramps) => return ramps.contains(&ink.ramp()).then(on_its_ramp),
            Self::Green { ramps, palette } => (ramps, palette),
        };
        let by_color = || {
            let brightness = palette.brightness(ink);
            STOP_BRIGHTNESS.partition_point(|least| *least <= brightness) as i32
        };
        if let Some(is_green) = ramps.get(&ink.ramp()) {
            return is_green.then(|| {
                if is_short(ink.ramp()) {
                    by_color()
                } else {
                    on_its_ramp()
                }
            });
        }
        if !ink.is_color() || ink.is_translucent() {
            return None;
        }
        is_green(palette.color(ink).day).then(by_color)
    }

    pub(super) fn has(&self, ink: Ink) -> bool {
        self.brightness(ink).is_some()
    }

    /// A leaf as it is in `ramp`.
    pub(super) fn turned(&self, leaf: Ink, ramp: Ramp) -> Ink {
        match self {
            Self::Green { ramps, .. }
                if !ramps.contains_key(&leaf.ramp())
                    || (is_short(leaf.ramp()) && leaf.ramp() != ramp) =>
            {
                ramp.stop(self.brightness(leaf).unwrap_or(0))
            }
            Self::Green { .. } | Self::Ramps(_) => leaf.on_ramp(ramp),
        }
    }

    pub(crate) fn mask(&self, sprite: &Sprite) -> Mask {
        Mask::from_grid(sprite, |pixel| self.has(pixel.ink))
    }

    /// Whether a picture is of a tree: mostly leaves, over a trunk in the middle that is less than half as wide.
    pub(crate) fn is_tree(&self, sprite: &Sprite) -> bool {
        let (body, leaves) = (sprite.silhouette(), self.mask(sprite));
        let row_widths = |mask: &Mask| {
            let mut widths = vec![0; sprite.height() as usize];
            mask.for_each_pixel(|Point { y, .. }| widths[y as usize] += 1);
            widths
        };
        let middle_third = sprite.width() / 3..sprite.width() - sprite.width() / 3;
        let middle = row_widths(&body.filtered(|point| middle_third.contains(&point.x)));
        let (body, leaves) = (row_widths(&body), row_widths(&leaves));
        if 2 * leaves.iter().sum::<usize>() < body.iter().sum() {
            return false;
        }
        let Some((widest, crown)) = leaves.iter().enumerate().max_by_key(|(_, width)| **width)
        else {
            return false;
        };
        let is_trunk = |y: &usize| {
            2 * leaves[*y] < body[*y] && 2 * body[*y] < *crown && 2 * middle[*y] > body[*y]
        };
        (widest..body.len()).filter(is_trunk).count() > body.len() / 16
    }
}
