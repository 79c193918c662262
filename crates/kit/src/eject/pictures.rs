//! Turning a piece's sprites into pictures, and into the picture keys that read them back.

use std::collections::BTreeMap;

use atlas::Rgba;
use runtime::{Grid, Size};

use crate::eject::keys::Keys;
use crate::pixels::animation::Animation;
use crate::pixels::hex::hex_of;
use crate::pixels::ink::{Ink, STAND_INS};
use crate::pixels::palette::Palette;
use crate::pixels::sprite::Sprite;

/// The colour that marks each of [`STAND_INS`] in a PNG. Those inks, such as `shadow`, have no
/// colour of their own.
const MARKERS: [Rgba; STAND_INS.len()] = [
    [255, 0, 255, 255],
    [255, 255, 0, 255],
    [0, 255, 255, 255],
    [0, 128, 128, 255],
    [128, 255, 255, 255],
];

/// Collects the pictures of an ejected kit. A `stem` is a file's path under `art/`, without `.png`.
pub(super) struct Pictures<'a> {
    palette: &'a Palette,
    /// Where the pictures go, from the kit's folder.
    folder: String,
    /// The inks that a picture's `key` must name, since their colour alone does not tell them.
    named_inks: Vec<(Ink, String)>,
    /// By path.
    pub(super) files: BTreeMap<String, Grid<Rgba>>,
}

impl<'a> Pictures<'a> {
    pub(super) fn new(palette: &'a Palette) -> Self {
        let stand_ins = STAND_INS.map(|(name, ink)| (ink, name.to_owned()));
        Self {
            palette,
            folder: "art".to_owned(),
            named_inks: stand_ins.into(),
            files: BTreeMap::new(),
        }
    }

    /// For the season whose files are in `folder`.
    pub(super) fn in_season(
        palette: &'a Palette,
        folder: &str,
        ambiguous: Vec<(Ink, String)>,
    ) -> Self {
        let mut pictures = Self::new(palette);
        pictures.folder = format!("{folder}/{}", pictures.folder);
        pictures.named_inks.extend(ambiguous);
        pictures
    }

    pub(super) fn add_sprite(&mut self, stem: &str, sprite: &Sprite) -> Keys {
        let mut keys = Keys::default();
        keys.set("image", self.add_file(stem, &sprite.map(|pixel| pixel.ink)));
        if sprite.values().iter().any(|pixel| pixel.lit != Ink::CLEAR) {
            let lit = sprite.map(|pixel| pixel.lit);
            keys.set("lit_image", self.add_file(&format!("{stem}.lit"), &lit));
        }
        let mut markers = Keys::default();
        for (ink, name) in &self.named_inks {
            if sprite.values().iter().any(|pixel| pixel.ink == *ink) {
                markers.set(&hex_of(self.color(*ink)), name);
            }
        }
        keys.set_table("key", markers);
        keys
    }

    /// Adds a further picture of a piece, and sets it as the key `part` of the piece's `keys`.
    pub(super) fn add_part(&mut self, keys: &mut Keys, stem: &str, part: &str, sprite: &Sprite) {
        keys.set(part, self.add_sprite(&format!("{stem}.{part}"), sprite));
    }

    /// The frames go side by side in one picture.
    pub(super) fn add_animation(&mut self, stem: &str, animation: &Animation) -> Keys {
        let frame = animation.first_frame().size();
        let count = animation.frames.len();
        let strip = Sprite::from_fn(Size::new(frame.x * count as i32, frame.y), |point| {
            animation.frames[(point.x / frame.x) as usize].wrapped(point)
        });
        let mut keys = self.add_sprite(stem, &strip);
        if let Some(first) = animation.durations.first() {
            keys.set("frames", count);
            if animation.durations.iter().all(|ms| ms == first) {
                keys.set("ms", first);
            } else {
                keys.set("ms", &animation.durations);
            }
        }
        keys
    }

    pub(super) fn add_variants(&mut self, stem: &str, variants: &[Animation]) -> Keys {
        self.add_inheriting_variants(stem, variants, false)
    }

    /// Adds a prop's `open` or `on` picture, if it has one, and sets it as the key `part` of
    /// `keys`. `plain` is the prop's usual picture, from which the added picture inherits any key
    /// that it omits.
    pub(super) fn add_state(
        &mut self,
        keys: &mut Keys,
        stem: &str,
        part: &str,
        variants: &[Animation],
        plain: &Animation,
    ) {
        if !variants.is_empty() {
            let stem = format!("{stem}.{part}");
            let inherits_frames = plain.frames.len() > 1;
            keys.set(
                part,
                self.add_inheriting_variants(&stem, variants, inherits_frames),
            );
        }
    }

    /// `inherits_frames` is whether the returned keys will inherit a `frames` key of more than 1
    /// when the kit is read back.
    fn add_inheriting_variants(
        &mut self,
        stem: &str,
        variants: &[Animation],
        inherits_frames: bool,
    ) -> Keys {
        let first = &variants[0];
        let mut others = Vec::new();
        for (number, variant) in (2..).zip(&variants[1..]) {
            let stem = format!("{stem}.{number}");
            others.push(self.add_inheriting_animation(&stem, variant, first.frames.len() > 1));
        }
        let mut keys = self.add_inheriting_animation(stem, first, inherits_frames);
        if !others.is_empty() {
            keys.set("variants", others);
        }
        keys
    }

    fn add_inheriting_animation(
        &mut self,
        stem: &str,
        animation: &Animation,
        inherits_frames: bool,
    ) -> Keys {
        let mut keys = self.add_animation(stem, animation);
        // Without this, a still picture would inherit `frames` and be cut into that many frames.
        if inherits_frames && animation.frames.len() == 1 {
            keys.set("frames", 1);
        }
        keys
    }

    /// Returns the file's path.
    fn add_file(&mut self, stem: &str, inks: &Grid<Ink>) -> String {
        let path = format!("{}/{stem}.png", self.folder);
        let colors = inks.map(|ink| self.color(*ink));
        self.files.insert(path.clone(), colors);
        path
    }

    fn color(&self, ink: Ink) -> Rgba {
        match STAND_INS.iter().position(|(_, stand_in)| *stand_in == ink) {
            Some(index) => MARKERS[index],
            None => self.palette.color(ink).day,
        }
    }
}
