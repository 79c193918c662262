//! Small pictures, and the ways to draw on them. Drawing outside a sprite is clipped.

use std::hash::{Hash, Hasher};
use std::ops::{Deref, DerefMut};

use num_integer::{gcd, lcm};
use runtime::{Grid, Point, Rect, Size};
use rustc_hash::FxHashMap;
use source::limit;

use crate::pixels::ink::{Ink, PaletteShift, Ramp};
use crate::pixels::mask::Mask;
use crate::pixels::pixel::Pixel;
use crate::pixels::slice::NineSlice;

/// One picture in a kit's inks.
#[derive(Clone, Debug, Default, Eq)]
pub struct Sprite(pub Grid<Pixel>);

/// Making and reading.
impl Sprite {
    /// A clear sprite.
    pub fn new(size: Size) -> Self {
        Self(Grid::new(size, Pixel::default()))
    }

    pub fn from_fn(size: Size, pixel: impl FnMut(Point) -> Pixel) -> Self {
        Self(Grid::from_fn(size, pixel))
    }

    pub fn width(&self) -> i32 {
        self.size().x
    }

    pub fn height(&self) -> i32 {
        self.size().y
    }

    /// After how many cells this picture, repeated as a texture, lines up with the cell grid again.
    pub fn period(&self, tile: i32) -> Size {
        Size::new(
            self.width() / gcd(self.width(), tile),
            self.height() / gcd(self.height(), tile),
        )
    }

    /// After how many cells two patterns with these [periods](Self::period) are in step again.
    #[inline]
    pub fn common_period(a: Size, b: Size) -> Size {
        let common = |a: i32, b: i32| {
            // Nearly all periods are 1 or equal, and testing for that spares a division.
            if b == 1 || b == a {
                return a;
            }
            // No map is wider than the limit, so capping the period there changes nothing, and prevents overflow.
            lcm(a, b).min(limit::MAP_SIDE)
        };
        Size::new(common(a.x, b.x), common(a.y, b.y))
    }

    /// The pixels from `start` rightwards without end, as if the picture repeated both ways.
    pub fn repeating_row(&self, start: Point) -> impl Iterator<Item = Pixel> {
        let row = self.row(start.y.rem_euclid(self.height()));
        let mut x = start.x.rem_euclid(self.width()) as usize;
        std::iter::repeat_with(move || {
            if x == row.len() {
                x = 0;
            }
            let pixel = row[x];
            x += 1;
            pixel
        })
    }

    /// The pixels that have a colour.
    pub fn silhouette(&self) -> Mask {
        Mask::from_grid(self, |pixel| pixel.ink.is_color())
    }

    pub fn has_ramp(&self, ramp: Ramp) -> bool {
        self.values().iter().any(|pixel| pixel.ink.ramp() == ramp)
    }

    /// Of colours that are equally common, the first to reach that count.
    pub(crate) fn commonest_ink(&self) -> Ink {
        let mut counts: FxHashMap<Ink, usize> = FxHashMap::default();
        let mut commonest = (Ink::CLEAR, 0);
        for run in self.values().chunk_by(|a, b| a.ink == b.ink) {
            let ink = run[0].ink;
            let count = counts.entry(ink).or_default();
            *count += run.len();
            if ink.is_color() && *count > commonest.1 {
                commonest = (ink, *count);
            }
        }
        commonest.0
    }

    /// As bytes, a picture is hashed and compared many times faster than pixel by pixel.
    fn bytes(&self) -> &[u8] {
        bytemuck::cast_slice(self.values())
    }
}

/// Drawing in place.
impl Sprite {
    /// Changes the pixels under a mask of the sprite's own size.
    pub fn change_masked(&mut self, mask: &Mask, change: impl Fn(Pixel) -> Pixel) {
        mask.for_each_pixel(|point| self[point] = change(self[point]));
    }

    /// Fills the pixels under a mask of the sprite's own size.
    pub fn fill_masked(&mut self, mask: &Mask, ink: Ink) {
        self.change_masked(mask, |_| ink.into());
    }

    /// Makes the pixels of `rect` lighter by `stops` stops of their ramps, or darker if negative.
    pub fn lighten(&mut self, rect: Rect, stops: i32) {
        for point in rect.clipped(self.bounds()).cells() {
            self[point] = self[point].lightened(stops);
        }
    }

    /// Draws `top` over this sprite, with its top left pixel at `corner`.
    pub fn paste(&mut self, top: &Self, corner: Point) {
        let area = top.bounds().moved(corner).clipped(self.bounds());
        for y in area.y..area.bottom() {
            let source = &top.row(y - corner.y)[(area.x - corner.x) as usize..];
            let target = &mut self.row_mut(y)[area.x as usize..area.right() as usize];
            for (below, pixel) in target.iter_mut().zip(source) {
                *below = pixel.over(*below);
            }
        }
    }

    /// Pastes something that sticks out from the surface, and casts its shadow on what is there.
    pub fn paste_with_shadow(&mut self, top: &Self, corner: Point, shadow_offset: Point) {
        if shadow_offset != Point::default() {
            let room = Rect::at(Point::default(), top.size() + shadow_offset);
            let body = top.silhouette().crop(room);
            let shadow = body.swept(shadow_offset.x, shadow_offset.y);
            shadow.for_each_pixel(|point| {
                if let Some(pixel) = self.get_mut(corner + point) {
                    *pixel = pixel.darkened(1);
                }
            });
        }
        self.paste(top, corner);
    }

    /// Repeats `texture` over `rect`, with the top left pixel of one repeat at `origin`.
    pub fn fill_with_texture(&mut self, rect: Rect, texture: &Self, origin: Point) {
        let area = rect.clipped(self.bounds());
        for y in area.y..area.bottom() {
            let source = texture.repeating_row(Point::new(area.x, y) - origin);
            let target = &mut self.row_mut(y)[area.x as usize..area.right() as usize];
            for (below, pixel) in target.iter_mut().zip(source) {
                *below = pixel.over(*below);
            }
        }
    }

    /// Darkens the rim of the silhouette: to stop 1 of each pixel's ramp on the top and the left,
    /// which face the sun, and to stop 0, the darkest, on the bottom and the right.
    pub fn outline(&mut self) {
        self.outline_within(&self.silhouette());
    }

    /// Like [`outline`](Self::outline), but only on the pixels of `part`.
    pub fn outline_within(&mut self, part: &Mask) {
        let silhouette = self.silhouette();
        let rim =
            |inward: i32| part - &(&silhouette.moved(inward, 0) & &silhouette.moved(0, inward));
        self.darken_to_stop(&rim(1), 1);
        self.darken_to_stop(&rim(-1), 0);
    }

    /// Darkens the pixels under `mask` to `stop`. Those that are already at least as dark do not change.
    fn darken_to_stop(&mut self, mask: &Mask, stop: i32) {
        self.change_masked(mask, |pixel| {
            let dark = pixel.ink.ramp().stop(stop);
            pixel.darkened((pixel.ink.stop() - dark.stop()).max(0))
        });
    }
}

/// Changed copies.
impl Sprite {
    /// The pixels of `rect`. Those outside the sprite are clear.
    pub fn crop(&self, rect: Rect) -> Self {
        let mut part = Self::new(rect.size());
        let area = rect.clipped(self.bounds());
        for y in area.y..area.bottom() {
            let source = &self.row(y)[area.x as usize..area.right() as usize];
            let target = &mut part.row_mut(y - rect.y)[(area.x - rect.x) as usize..];
            target[..source.len()].copy_from_slice(source);
        }
        part
    }

    /// A copy resized to `size` by keeping its rim and repeating its middle.
    pub(crate) fn nine_sliced(&self, size: Size, slice: NineSlice) -> Self {
        Self::from_fn(size, |point| {
            self.clamped(slice.source(point, size, self.size()))
        })
    }

    /// A copy resized to `width` by keeping `cap` columns at each end and repeating those between.
    pub fn stretched(&self, width: i32, cap: i32) -> Self {
        let cap = cap.clamp(0, (self.width() - 1) / 2);
        let slice = NineSlice {
            left: cap,
            top: 0,
            right: cap,
            bottom: 0,
        };
        self.nine_sliced(Size::new(width, self.height()), slice)
    }

    /// Flipped from west to east.
    pub fn mirrored(&self) -> Self {
        Self::from_fn(self.size(), |point| {
            self[Point::new(self.width() - 1 - point.x, point.y)]
        })
    }

    /// With its rows as columns, so that what was lit from above is lit from the west.
    pub fn transposed(&self) -> Self {
        Self::from_fn(Size::new(self.height(), self.width()), |point| {
            self[Point::new(point.y, point.x)]
        })
    }

    /// Scaled from one tile size to another, by the nearest pixel.
    pub fn scaled(self, from_tile: i32, to_tile: i32) -> Self {
        if from_tile == to_tile {
            return self;
        }
        let scale = |length: i32| (length * to_tile / from_tile).max(1);
        let unscale = |position: i32| position * from_tile / to_tile;
        let size = Size::new(scale(self.width()), scale(self.height()));
        Self::from_fn(size, |point| {
            self.clamped(Point::new(unscale(point.x), unscale(point.y)))
        })
    }

    /// In the inks of a copy of its palette.
    pub(crate) fn shifted(&self, shift: PaletteShift) -> Self {
        Self(self.map(|pixel| Pixel {
            ink: shift.ink(pixel.ink),
            lit: shift.ink(pixel.lit),
            veil: shift.ink(pixel.veil),
        }))
    }

    /// With the first ramp of each pair replaced by the second, all at once.
    pub fn with_swapped_ramps(&self, swaps: &[(Ramp, Ramp)]) -> Self {
        let swap = |ink: Ink| match swaps.iter().find(|(from, _)| *from == ink.ramp()) {
            Some((_, to)) => ink.on_ramp(*to),
            None => ink,
        };
        Self(self.map(|pixel| Pixel {
            ink: swap(pixel.ink),
            ..*pixel
        }))
    }
}

impl PartialEq for Sprite {
    fn eq(&self, other: &Self) -> bool {
        self.size() == other.size() && self.bytes() == other.bytes()
    }
}

impl Hash for Sprite {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.size().hash(state);
        self.bytes().hash(state);
    }
}

impl Deref for Sprite {
    type Target = Grid<Pixel>;

    fn deref(&self) -> &Grid<Pixel> {
        &self.0
    }
}

impl DerefMut for Sprite {
    fn deref_mut(&mut self) -> &mut Grid<Pixel> {
        &mut self.0
    }
}
