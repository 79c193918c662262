//! One of a season's rules for crowns, applied to a prop.

use crate::art::prop::PropArt;
use crate::patterns::foliage::leaves::Leaves;
use crate::patterns::foliage::marks::{draw_blossom, draw_fallen};
use crate::pixels::animation::Animation;
use crate::pixels::ink::Ramp;
use crate::pixels::sprite::Sprite;

/// An entry of a season's `[foliage]`.
pub(crate) struct Foliage<'a> {
    pub(crate) leaves: Leaves<'a>,
    /// The ramp that the leaves of each variant take. Both lists start again when they run out, and may be empty.
    pub(crate) turn: Vec<Ramp>,
    /// The ramp of each variant's flowers.
    pub(crate) blossom: Vec<Ramp>,
    /// How many leaves or petals lie round the foot.
    pub(crate) fallen: i32,
    pub(crate) tile: i32,
}

impl Foliage<'_> {
    /// Whether it leaves its props as they are, as for evergreens.
    pub(crate) fn changes_nothing(&self) -> bool {
        self.turn.is_empty() && self.blossom.is_empty()
    }

    pub(crate) fn apply(&self, art: &mut PropArt) {
        if self.changes_nothing() {
            return;
        }
        for variants in [&mut art.variants, &mut art.open, &mut art.on] {
            *variants = self.draw_variants(variants);
        }
        // A prop with a `color` takes a variant that has its `paint`, so one must still have that.
        if let Some(paint) = art.paint
            && self.leaves.has(paint.stop(2))
            && !self.turn.contains(&paint)
        {
            art.paint = self.turn.first().copied().or(art.paint);
        }
    }

    /// There are a whole number of times as many as before, so that each cell keeps the shape that it has in
    /// summer, and the seasons share tiles.
    fn draw_variants(&self, variants: &[Animation]) -> Vec<Animation> {
        if variants.is_empty() {
            return Vec::new();
        }
        let colors = self.turn.len().max(self.blossom.len());
        let shapes = variants.iter().cycle();
        shapes
            .take(colors.next_multiple_of(variants.len()))
            .enumerate()
            .map(|(variant, shape)| shape.map(|frame| self.draw(frame, variant)))
            .collect()
    }

    fn draw(&self, frame: &Sprite, variant: usize) -> Sprite {
        let pick = |ramps: &[Ramp]| ramps.iter().cycle().nth(variant).copied();
        let (turn, blossom) = (pick(&self.turn), pick(&self.blossom));
        let crown = self.leaves.mask(frame);
        let mut sprite = frame.clone();
        if crown.is_empty() {
            return sprite;
        }
        if let Some(ramp) = turn {
            crown.for_each_pixel(|point| {
                let ink = &mut sprite[point].ink;
                *ink = self.leaves.turned(*ink, ramp);
            });
        }
        if let Some(ramp) = blossom {
            let stop_at = |point| self.leaves.brightness(frame[point].ink).unwrap_or(0);
            draw_blossom(&mut sprite, &crown, stop_at, ramp, self.tile);
        }
        // Green leaves stay on the tree, and it is the petals that fall.
        let shed = turn.filter(|ramp| !self.leaves.has(ramp.stop(2)));
        if let Some(ramp) = shed.or(blossom) {
            draw_fallen(&mut sprite, self.fallen, variant as i32, ramp, self.tile);
        }
        sprite
    }
}
