//! Turning the keys of a picture into sprites.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use atlas::{Color, Picture, Rgba};
use world::{At, Code, Faults, Key, Named, Rect, Span, Table, limit};

use crate::ink::STAND_INS;
use crate::lint::parse_hex;
use crate::load::Chain;
use crate::spec::ArtKeys;
use crate::{Ink, Look, Palette, Pixel, Ramp, Sprite};

/// The longest chain of `from`s.
const MOST_BORROWED: usize = 8;
const MOST_FRAMES: i32 = 64;

pub(crate) struct Studio<'a> {
    pub(crate) chain: &'a Chain<'a>,
    pub(crate) palette: Palette,
    /// The art of every piece, by `table.name`, for `from`.
    pub(crate) pieces: Named<&'a ArtKeys>,
    pub(crate) faults: &'a mut Faults,
    /// By path; nothing for a file that could not be read.
    pub(crate) pictures: BTreeMap<String, Option<Arc<Picture>>>,
    /// Colours that have been held to the palette file.
    judged: BTreeSet<Rgba>,
}

/// A picture's keys, then those that it falls back on, nearest first.
pub(crate) type Heritage<'a> = Vec<&'a ArtKeys>;

pub(crate) fn inherited<'a, T>(heritage: &Heritage<'a>, key: impl Fn(&'a ArtKeys) -> &'a Key<T>) -> Option<&'a At<T>> {
    heritage.iter().find_map(|keys| key(keys).at())
}

impl<'a> Studio<'a> {
    pub(crate) fn new(chain: &'a Chain<'a>, faults: &'a mut Faults) -> Self {
        let ramps = chain.table("ramp", |spec| &spec.ramps, faults);
        let nights = chain.table("night ramp", |spec| &spec.night, faults);
        let mut studio = Self {
            chain,
            palette: Palette::default(),
            pieces: Named::default(),
            faults,
            pictures: BTreeMap::new(),
            judged: BTreeSet::new(),
        };
        for (name, night) in nights.iter() {
            ramps.find(&night.with(name.to_string()), "ramp", studio.faults);
        }
        for (name, day) in ramps.iter() {
            let mut stops: Vec<Color> = studio.stops(day).into_iter().map(Color::new).collect();
            for (stop, text) in stops.iter().zip(day.value.iter().filter_map(Key::at)) {
                studio.judge(stop.day, String::new, || text.span, day.span);
            }
            // Night colours that were chosen for a ramp do not outlive it.
            if let Some(night) =
                nights.get(name).filter(|night| chain.depth(night.span.file) >= chain.depth(day.span.file))
            {
                let colors = studio.stops(night);
                if colors.len() != stops.len() {
                    let message = format!("`{name}` has {} stops by day and {} by night", stops.len(), colors.len());
                    studio.faults.error(Code::BadSpec, night.span, message).also(day.span, "the day's");
                }
                stops.iter_mut().zip(colors).for_each(|(stop, night)| stop.night = night);
            }
            studio.palette.add_ramp(name, &stops);
        }
        studio
    }

    fn stops(&mut self, list: &At<&Vec<Key<String>>>) -> Vec<Rgba> {
        if !(1..=Ramp::MOST_STOPS).contains(&list.value.len()) {
            self.faults.error(Code::BadSpec, list.span, format!("a ramp has from 1 to {} colours", Ramp::MOST_STOPS));
            return vec![[0; 4]];
        }
        list.value.iter().map(|stop| stop.at().and_then(|text| self.hex(text)).unwrap_or_default()).collect()
    }

    fn hex(&mut self, text: &At<String>) -> Option<Rgba> {
        let color = parse_hex(&text.value).filter(|color| color[3] == 255);
        if color.is_none() {
            self.faults.error(
                Code::BadSpec,
                text.span,
                format!("`{}` is not a colour such as \"#2d8a84\"", text.value),
            );
        }
        color
    }

    /// Holds a colour of the piece at `piece` to its kit's palette file, once for each colour.
    pub(crate) fn judge(
        &mut self,
        color: Rgba,
        place: impl FnOnce() -> String,
        span: impl FnOnce() -> Span,
        piece: Span,
    ) {
        if let Some(swatches) = self.chain.swatches(self.chain.depth(piece.file))
            && color[3] > 0
            && self.judged.insert([color[0], color[1], color[2], 255])
        {
            swatches.check(color, &place(), span(), self.faults);
        }
    }

    /// A colour by its name in the palette file, or as a key would give it.
    pub(crate) fn color(&mut self, name: &At<String>) -> Option<Rgba> {
        let named = self.chain.swatches(usize::MAX).and_then(|swatches| swatches.color(&name.value));
        named.or_else(|| self.ink(name).map(|ink| self.palette.color(ink).day))
    }

    pub(crate) fn ramp(&mut self, name: &At<String>) -> Option<Ramp> {
        self.palette.ramps.find(name, "ramp", self.faults).map(|at| self.palette.ramps[at])
    }

    /// What a key's letter stands for: `ramp.stop`, a colour written out, or a stand-in.
    pub(crate) fn ink(&mut self, text: &At<String>) -> Option<Ink> {
        let name = world::fold(&text.value);
        if let Some((_, ink)) = STAND_INS.iter().find(|(known, _)| *known == name) {
            return Some(*ink);
        }
        if name.starts_with('#') {
            return parse_hex(&name)
                .or_else(|| self.hex(text))
                .map(|color| if color[3] == 0 { Ink::CLEAR } else { self.palette.ink_of(color) });
        }
        let (ramp_name, stop) = name.rsplit_once('.').unwrap_or((&name, ""));
        let ramp = self.ramp(&text.with(ramp_name.to_owned()))?;
        let stop = if stop.is_empty() && ramp.last() == 0 { Some(0) } else { stop.trim().parse().ok() };
        let stop = stop.filter(|stop| (0..=ramp.last()).contains(stop));
        if stop.is_none() {
            let message = format!("`{}` is no stop of its ramp", text.value);
            self.faults
                .error(Code::UnknownName, text.span, message)
                .help(format!("they run from `{ramp_name}.0` to `{ramp_name}.{}`", ramp.last()));
        }
        stop.map(|stop| ramp.exact(stop))
    }

    fn ramp_pairs(&mut self, table: Option<&At<Table<String>>>) -> Vec<(Ramp, Ramp)> {
        let pairs = table.into_iter().flat_map(|table| &table.value.0);
        pairs.filter_map(|(from, to)| Some((self.ramp(from)?, self.ramp(to.at()?)?))).collect()
    }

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
