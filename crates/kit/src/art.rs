//! Turning the keys of a picture into sprites.

use world::{At, Cell, Code, Key, Rect, Span, limit};

use crate::spec::ArtKeys;
use crate::studio::Studio;
use crate::{Look, Pixel, Sprite};

/// The longest chain of `from`s.
const MOST_BORROWED: usize = 8;
const MOST_FRAMES: i32 = 64;

/// A picture's keys, then those that it falls back on, nearest first.
pub(crate) type Heritage<'a> = Vec<&'a ArtKeys>;

pub(crate) fn inherited<'a, T>(heritage: &Heritage<'a>, key: impl Fn(&'a ArtKeys) -> &'a Key<T>) -> Option<&'a At<T>> {
    heritage.iter().find_map(|keys| key(keys).at())
}

impl<'a> Studio<'a> {
    /// `keys`, what it borrows `from`, and then its `parent`.
    fn heritage(&mut self, keys: &'a ArtKeys, parent: &[&'a ArtKeys]) -> Option<Heritage<'a>> {
        let mut heritage = vec![keys];
        while let Some(from) = heritage[heritage.len() - 1].from.at() {
            if heritage.len() > MOST_BORROWED {
                self.faults.error(Code::BadSpec, from.span, "this `from` goes round in a circle");
                return None;
            }
            heritage.push(self.pieces[self.pieces.find(from, "piece", self.faults)?]);
        }
        heritage.extend(parent);
        Some(heritage)
    }

    /// Every variant of a piece's art, at the kit's tile size.
    pub(crate) fn looks(&mut self, keys: At<&'a ArtKeys>) -> Option<Vec<Look>> {
        let heritage = self.heritage(keys.value, &[])?;
        let mut looks = vec![self.look(&heritage, keys.span, true)?];
        // Variants go with the pixels that they vary.
        let owner = heritage.iter().position(|keys| keys.has_picture()).unwrap_or(0);
        let variants = heritage[..=owner].iter().map(|keys| &keys.variants).find(|list| !list.is_unset());
        for variant in variants.into_iter().flat_map(Key::entries) {
            let heritage = self.heritage(&variant.value, &heritage)?;
            looks.push(self.look(&heritage, variant.span, true)?);
        }
        Some(looks)
    }

    /// The one still picture of a piece.
    pub(crate) fn sprite(&mut self, keys: At<&'a ArtKeys>) -> Option<Sprite> {
        self.looks(keys).map(|looks| looks[0].still().clone())
    }

    /// A part of a piece, which may use the piece's key. `scale` is false for art that a pattern lays.
    pub(crate) fn part(&mut self, keys: &'a Key<ArtKeys>, piece: &'a ArtKeys, scale: bool) -> Option<Sprite> {
        let keys = keys.at()?;
        self.part_of(keys.with(&keys.value), piece, scale)
    }

    pub(crate) fn part_of(&mut self, keys: At<&'a ArtKeys>, piece: &'a ArtKeys, scale: bool) -> Option<Sprite> {
        self.moving_part(keys, piece, scale).map(|look| look.still().clone())
    }

    pub(crate) fn moving_part(&mut self, keys: At<&'a ArtKeys>, piece: &'a ArtKeys, scale: bool) -> Option<Look> {
        let heritage = self.heritage(keys.value, &[piece])?;
        self.look(&heritage, keys.span, scale)
    }

    fn look(&mut self, heritage: &Heritage<'a>, span: Span, scale: bool) -> Option<Look> {
        let Some(owner) = heritage.iter().find(|keys| keys.has_picture()) else {
            self.faults.error(Code::BadSpec, span, "this needs a picture: `image`, `pixels` with a `key`, or `from`");
            return None;
        };
        let (sheets, own_ms, file) = match (&owner.pixels, &owner.image) {
            (pixels, Key::Unset) => (vec![self.pixels(pixels.at()?, heritage)?], None, pixels.span()?.file),
            (Key::Unset, image) => self
                .image(image.at()?, heritage)
                .zip(image.span())
                .map(|((sheets, ms), span)| (sheets, ms, span.file))?,
            (_, image) => {
                self.faults.error(Code::BadSpec, image.span()?, "give `image` or `pixels`, not both");
                return None;
            }
        };
        // A file's own frames need no cutting.
        let count =
            inherited(heritage, |keys| &keys.frames).copied().filter(|_| sheets.len() == 1).unwrap_or(At::new(1, span));
        let (whole, total) = (sheets[0].bounds(), count.value.saturating_mul(sheets.len() as i32));
        if !(1..=MOST_FRAMES).contains(&total) || whole.w % count.value != 0 {
            let message = format!("a picture {} pixels wide cannot be {total} frames", whole.w);
            self.faults
                .error(Code::BadSpec, count.span, message)
                .note(format!("there are 1 to {MOST_FRAMES} frames, of equal width"));
            return None;
        }
        let (width, drawn) = (whole.w / count.value, self.chain.tile_of(file));
        let tile = if scale { self.chain.tile() } else { drawn };
        if width.max(whole.h) * tile / drawn > limit::PICTURE_SIDE {
            self.faults.error(
                Code::Limit,
                span,
                format!("at the kit's tile size this passes {} pixels a side", limit::PICTURE_SIDE),
            );
            return None;
        }
        if tile != drawn {
            self.admit(Cell::new(width * tile / drawn, whole.h * tile / drawn), total as usize, span)?;
        }
        let sheets: Vec<Sprite> = sheets.into_iter().map(|sheet| self.dressed(sheet, heritage)).collect();
        let cut = |sheet: Sprite| match count.value {
            1 => vec![sheet],
            count => (0..count).map(|frame| sheet.crop(Rect { x: frame * width, w: width, ..whole })).collect(),
        };
        let frames = sheets.into_iter().flat_map(cut).map(|frame| frame.scaled(drawn, tile));
        let ms = inherited(heritage, |keys| &keys.ms).map(|ms| ms.value.max(1) as u32).or(own_ms).unwrap_or(250).max(1);
        Some(Look { frames: frames.collect(), ms: if total > 1 { ms } else { 0 } })
    }

    /// With `lit`, `shade` and `swap` applied.
    fn dressed(&mut self, mut sprite: Sprite, heritage: &Heritage<'a>) -> Sprite {
        let lit = self.ramp_pairs(inherited(heritage, |keys| &keys.lit));
        let shade = inherited(heritage, |keys| &keys.shade).map_or(0, |shade| shade.value.clamp(-16, 16));
        let dress = |pixel: &Pixel| {
            // A pane lights up one stop brighter in its new ramp; a flame just keeps its day colour.
            let glow = lit.iter().find(|(from, _)| *from == pixel.ink.ramp());
            let lit = glow.map_or(pixel.lit, |(from, to)| pixel.ink.on(*to).shifted(i32::from(from != to)));
            Pixel { lit, ..if shade != 0 && pixel.ink.is_color() { pixel.shifted(-shade) } else { *pixel } }
        };
        if shade != 0 || !lit.is_empty() {
            sprite = Sprite(sprite.map(dress));
        }
        let swaps = self.ramp_pairs(inherited(heritage, |keys| &keys.swap));
        if swaps.is_empty() { sprite } else { sprite.swapped(&swaps) }
    }

    fn pixels(&mut self, pixels: &At<world::Plan>, heritage: &Heritage<'a>) -> Option<Sprite> {
        let mut key = vec![('.', Pixel::default())];
        for (letter, ink) in inherited(heritage, |keys| &keys.key).into_iter().flat_map(|key| &key.value.0) {
            let [single] = letter.value.chars().collect::<Vec<_>>()[..] else {
                self.faults.error(
                    Code::BadSpec,
                    letter.span,
                    format!("`{}` in a key should be one letter", letter.value),
                );
                return None;
            };
            key.insert(0, (single, self.ink(ink.at()?)?.into()));
        }
        let meaning = |letter| key.iter().find(|(known, _)| *known == letter).map(|(_, pixel)| *pixel);
        let known = || "add it to `key`; `.` is a clear pixel".to_owned();
        self.admit(Cell::new(pixels.value.letters() as i32, 1), 1, pixels.span)?;
        let sprite = Sprite(pixels.grid(limit::PICTURE_SIDE, meaning, known, self.faults)?);
        if self.chain.swatches(self.chain.depth(pixels.span.file)).is_some() {
            for at in sprite.bounds().cells() {
                let place = || format!(", first at pixel {at},");
                self.judge(self.palette.color(sprite[at].ink).day, place, || pixels.span_of(at, 1), pixels.span);
            }
        }
        Some(sprite)
    }

    /// A measure in pixels, written for its own kit's tile size.
    pub(crate) fn measure(&self, pixels: i32, span: Span) -> i32 {
        pixels.clamp(-1024, 1024) * self.chain.tile() / self.chain.tile_of(span.file)
    }
}
