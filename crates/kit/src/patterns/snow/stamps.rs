//! Snow on a whole building that is one picture. Its roof is told from its walls by their colours.

use runtime::{Point, Rect};
use rustc_hash::FxHashMap;

use super::roofs::Slope;
use super::rule::Snow;
use crate::pixels::animation::Animation;
use crate::pixels::ink::Ink;
use crate::pixels::mask::Mask;
use crate::pixels::sprite::Sprite;

/// How many rows under the skyline are taken to be mostly roof.
const SAMPLE_ROWS: i32 = 28;
/// A colour is the roof's if it has one in so many pixels of that sample, and is so many times commoner there
/// than in the ground storey.
const RAREST: i32 = 80;
const ROOF_RATIO: i32 = 3;
/// How many pixels of other colours one of the roof's makes up for, down a column.
const ROOF_WEIGHT: i32 = 2;
/// The eave of a column goes by those of the columns within this reach.
const SMOOTHING: i32 = 12;
/// A patch of other colours that is more than so many pixels across, such as a chimney, stands out of the snow.
const THINNEST_TRIM: i32 = 3;

impl Snow {
    /// `depth` is how far down from its skyline the roof reaches, if the stamp says.
    pub(crate) fn on_stamp(&self, animation: &Animation, depth: Option<i32>) -> Animation {
        let stamp = animation.first_frame();
        // What moves, such as smoke, is no roof.
        let frames = animation.frames.iter();
        let still = frames.fold(stamp.silhouette(), |still, frame| {
            &still & &frame.silhouette()
        });
        let roof = match depth {
            Some(depth) => under_skyline(&still, self.scale(depth)),
            None => self.find_roof(stamp, &still),
        };
        animation.map(|frame| {
            let covering = &self.coverable(frame) & &roof;
            let mut snowy = frame.clone();
            self.on_part_of_slope(&mut snowy, &covering, Slope::Gabled);
            self.hang_icicles(&mut snowy, &roof.swept(0, -stamp.height()));
            snowy
        })
    }

    fn find_roof(&self, stamp: &Sprite, solid: &Mask) -> Mask {
        let size = stamp.size();
        let storey_top = size.y - (2 * self.tile).min(size.y / 2);
        // The eave may hang over the top of the storey, so only the rest of that stands for the wall.
        let wall_top = (3 * storey_top + size.y) / 4;
        let above_wall = Mask::from_rects(size, [Rect::new(0, 0, size.x, wall_top)]);
        let sample = under_skyline(solid, self.scale(SAMPLE_ROWS).min(storey_top));
        let in_sample = count_inks(stamp, &sample);
        let in_wall = count_inks(stamp, &(solid - &above_wall));
        let total: i32 = in_sample.values().sum();
        let covering = (solid & &above_wall).filtered(|point| {
            let count =
                |counts: &FxHashMap<Ink, i32>| counts.get(&stamp[point].ink).copied().unwrap_or(0);
            count(&in_sample) * RAREST >= total && count(&in_sample) > ROOF_RATIO * count(&in_wall)
        });
        // A roof in the colours of its wall, or in very many, is taken to be all that is over the ground storey.
        if 2 * count_inks(stamp, &(&covering & &sample))
            .values()
            .sum::<i32>()
            < total
        {
            return solid.filtered(|point| point.y < storey_top);
        }
        let eaves = self.smoothed(&eaves(solid, &covering));
        let roof = solid.filtered(|point| point.y < eaves[point.x as usize]);
        let side = self.scale(THINNEST_TRIM);
        let near_covering = (&roof - &covering).inverse().swept(side, 0).swept(0, side);
        &roof - &near_covering.inverse().swept(-side, 0).swept(0, -side)
    }

    /// Each row as the median of those near it, which keeps a slope and loses a notch.
    fn smoothed(&self, rows: &[i32]) -> Vec<i32> {
        let median = |x: usize| {
            let reach = (self.scale(SMOOTHING) as usize)
                .min(x)
                .min(rows.len() - 1 - x);
            let mut near = rows[x - reach..=x + reach].to_vec();
            near.sort_unstable();
            near[reach]
        };
        (0..rows.len()).map(median).collect()
    }
}

/// The pixels of a shape that lie within some rows of the sky above it.
fn under_skyline(solid: &Mask, rows: i32) -> Mask {
    let below_sky = solid.swept(0, solid.size().y);
    solid - &below_sky.moved(0, rows)
}

fn count_inks(stamp: &Sprite, part: &Mask) -> FxHashMap<Ink, i32> {
    let mut counts = FxHashMap::default();
    part.for_each_pixel(|point| *counts.entry(stamp[point].ink).or_default() += 1);
    counts
}

/// In each column, the row that best parts the `covering` above it from the other colours below.
fn eaves(solid: &Mask, covering: &Mask) -> Vec<i32> {
    let mut eaves = Vec::new();
    for x in 0..solid.size().x {
        let (mut lead, mut best_lead, mut eave) = (0, 0, 0);
        for y in 0..solid.size().y {
            let point = Point::new(x, y);
            lead += if covering.has(point) {
                ROOF_WEIGHT
            } else {
                -i32::from(solid.has(point))
            };
            if lead > best_lead {
                (best_lead, eave) = (lead, y + 1);
            }
        }
        eaves.push(eave);
    }
    eaves
}
