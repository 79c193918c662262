//! Snow on a whole building that is one picture. Its roof is told from its walls by their colours.

use runtime::{Point, Rect};
use rustc_hash::FxHashMap;

use super::roofs::Slope;
use super::rule::Snow;
use crate::pixels::animation::Animation;
use crate::pixels::ink::Ink;
use crate::pixels::mask::Mask;
use crate::pixels::sprite::Sprite;

/// A colour is the roof's if it is so many times commoner above the ground storey than in it.
const ROOF_RATIO: i32 = 4;
/// So many rows of other colours end the roof. Fewer are a line within it.
const GAP: i32 = 4;
/// The eave of a column goes by those of the columns within this reach.
const SMOOTHING: i32 = 4;

impl Snow {
    /// `depth` is how far down from its skyline the roof reaches, if the stamp says.
    pub(crate) fn on_stamp(&self, animation: &Animation, depth: Option<i32>) -> Animation {
        let stamp = animation.first_frame();
        let frames = animation.frames.iter();
        let still = frames.fold(stamp.silhouette(), |still, frame| {
            &still & &frame.silhouette()
        });
        let sky = |x: i32| {
            let rows = 0..stamp.height();
            rows.take_while(|y| !still.has(Point::new(x, *y))).count() as i32
        };
        let tops: Vec<i32> = (0..stamp.width()).map(sky).collect();
        let eaves = match depth {
            Some(depth) => tops.iter().map(|top| top + self.scale(depth)).collect(),
            None => self.find_eaves(stamp, &tops),
        };
        let above_eaves = Mask::from_fn(stamp.size(), |point| point.y < eaves[point.x as usize]);
        animation.map(|frame| {
            // What moves, such as smoke, is no roof.
            let roof = &(&self.coverable(frame) & &above_eaves) & &still;
            let mut snowy = frame.clone();
            self.on_part_of_slope(&mut snowy, &roof, Slope::Gabled);
            self.hang_icicles(&mut snowy, &roof);
            snowy
        })
    }

    /// The row under the roof in each column.
    fn find_eaves(&self, stamp: &Sprite, tops: &[i32]) -> Vec<i32> {
        let height = stamp.height();
        let storey_top = height - (2 * self.tile).min(height / 2);
        // The eave may hang over the top of the storey, so only the rest of that stands for the wall.
        let wall = Rect::new(0, (3 * storey_top + height) / 4, stamp.width(), height);
        let mut leads: FxHashMap<Ink, i32> = FxHashMap::default();
        for point in stamp.bounds().cells() {
            let lead = leads.entry(stamp[point].ink).or_default();
            *lead += i32::from(point.y < storey_top) - ROOF_RATIO * i32::from(wall.has(point));
        }
        let mut eaves = Vec::new();
        for (&top, x) in tops.iter().zip(0..) {
            let mut eave = None;
            for y in top..wall.y {
                let ink = stamp[Point::new(x, y)].ink;
                if ink.is_color() && leads[&ink] > 0 {
                    eave = Some(y + 1);
                } else if eave.is_some_and(|eave| y - eave >= self.scale(GAP)) {
                    break;
                }
            }
            // A roof in the colours of its wall is taken to end half way down to the storey.
            eaves.push(eave.unwrap_or(top.midpoint(storey_top).min(storey_top)));
        }
        let reach = self.scale(SMOOTHING) as usize;
        let median = |x: usize| {
            let mut near =
                eaves[x.saturating_sub(reach)..(x + reach + 1).min(eaves.len())].to_vec();
            near.sort_unstable();
            near[near.len() / 2]
        };
        (0..eaves.len()).map(median).collect()
    }
}
