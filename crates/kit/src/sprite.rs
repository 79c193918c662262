//! Small pictures, and the few ways that patterns draw on them. Drawing outside a sprite is clipped.

use std::ops::{Deref, DerefMut};

use world::{Cell, Grid, Rect};

use crate::{Ink, Mask, Ramp};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Pixel {
    pub ink: Ink,
    /// What shows here at night, untinted; clear for most pixels.
    pub lit: Ink,
}

impl From<Ink> for Pixel {
    fn from(ink: Ink) -> Self {
        Self { ink, lit: Ink::CLEAR }
    }
}

impl Pixel {
    pub fn is_clear(self) -> bool {
        self.ink == Ink::CLEAR
    }

    pub fn shifted(self, by: i32) -> Self {
        Self { ink: self.ink.shifted(by), ..self }
    }

    /// This pixel drawn on `below`.
    pub fn over(self, below: Self) -> Self {
        match self.ink.shift_of(Ramp::BELOW) {
            Some(by) if !below.is_clear() => below.shifted(by),
            _ if self.is_clear() => below,
            _ => self,
        }
    }

    /// This pixel of a terrain's border drawn on `below`, with the terrain's `texture` where it asks for that.
    pub fn stencilled(self, texture: Self, below: Self) -> Self {
        self.ink.shift_of(Ramp::TEXTURE).map_or(self.over(below), |by| texture.shifted(by))
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Sprite(pub Grid<Pixel>);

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

impl Sprite {
    pub fn new(size: Cell) -> Self {
        Self(Grid::new(size, Pixel::default()))
    }

    pub fn from_fn(size: Cell, pixel: impl FnMut(Cell) -> Pixel) -> Self {
        Self(Grid::from_fn(size, pixel))
    }

    pub fn w(&self) -> i32 {
        self.size().x
    }

    pub fn h(&self) -> i32 {
        self.size().y
    }

    /// The pixels that have a colour.
    pub fn solid(&self) -> Mask {
        Mask(self.map(|pixel| pixel.ink.is_color()))
    }

    pub fn put(&mut self, at: Cell, ink: Ink) {
        self.set(at, ink.into());
    }

    /// A horizontal member: one digit of `stops` for each row.
    pub fn rows_of(&mut self, x: i32, y: i32, w: i32, ramp: Ramp, stops: &str) {
        for (y, stop) in (y..).zip(stops.bytes()) {
            self.fill(Rect::new(x, y, w, 1), ramp.stop(i32::from(stop - b'0')).into());
        }
    }

    /// A vertical member: one digit of `stops` for each column.
    pub fn columns_of(&mut self, x: i32, y: i32, h: i32, ramp: Ramp, stops: &str) {
        for (x, stop) in (x..).zip(stops.bytes()) {
            self.fill(Rect::new(x, y, 1, h), ramp.stop(i32::from(stop - b'0')).into());
        }
    }

    /// Changes the pixels under a mask of the sprite's own size.
    pub fn change(&mut self, mask: &Mask, change: impl Fn(Pixel) -> Pixel) {
        for (pixel, _) in self.values_mut().iter_mut().zip(mask.values()).filter(|(_, has)| **has) {
            *pixel = change(*pixel);
        }
    }

    pub fn paint(&mut self, mask: &Mask, ink: Ink) {
        self.change(mask, |_| ink.into());
    }

    /// Moves the pixels of `rect` so many stops lighter, or darker if negative.
    pub fn shift(&mut self, rect: Rect, by: i32) {
        for at in rect.clipped(self.bounds()).cells() {
            self[at] = self[at].shifted(by);
        }
    }

    pub fn paste(&mut self, top: &Self, at: Cell) {
        let area = top.bounds().moved(at).clipped(self.bounds());
        for y in area.y..area.bottom() {
            let source = &top.row(y - at.y)[(area.x - at.x) as usize..];
            for (below, pixel) in self.row_mut(y)[area.x as usize..area.right() as usize].iter_mut().zip(source) {
                *below = pixel.over(*below);
            }
        }
    }

    /// Pastes something that stands proud of the surface, and drops its shadow on what is there.
    pub fn mount(&mut self, top: &Self, at: Cell, drop: Cell) {
        let mut body = Mask::empty(top.size() + drop);
        body.add(&top.solid(), Cell::default());
        for shaded in body.swept(drop.x, drop.y).find(|has| has) {
            self.shift(Rect::of(at + shaded), -1);
        }
        self.paste(top, at);
    }

    /// Repeats `texture` over `rect`, in step with the sprite's own top left corner moved by `phase`.
    pub fn cover(&mut self, rect: Rect, texture: &Self, phase: Cell) {
        let area = rect.clipped(self.bounds());
        for y in area.y..area.bottom() {
            let source = texture.row((y - phase.y).rem_euclid(texture.h())).iter().cycle();
            let source = source.skip((area.x - phase.x).rem_euclid(texture.w()) as usize);
            for (below, pixel) in self.row_mut(y)[area.x as usize..area.right() as usize].iter_mut().zip(source) {
                *below = pixel.over(*below);
            }
        }
    }

    /// The pixels of `rect`; those outside the sprite are clear.
    pub fn crop(&self, rect: Rect) -> Self {
        let mut part = Self::new(rect.size());
        let area = rect.clipped(self.bounds());
        for y in area.y..area.bottom() {
            let source = &self.row(y)[area.x as usize..area.right() as usize];
            part.row_mut(y - rect.y)[(area.x - rect.x) as usize..][..source.len()].copy_from_slice(source);
        }
        part
    }

    /// Made `width` wide by repeating what lies between `cap` columns at either end.
    pub fn stretched(&self, width: i32, cap: i32) -> Self {
        let cap = cap.min((self.w() - 1) / 2);
        let column = |x: i32| match x {
            _ if x < cap => x,
            _ if x >= width - cap => self.w() - (width - x),
            _ => cap + (x - cap) % (self.w() - 2 * cap),
        };
        Self::from_fn(Cell::new(width, self.h()), |at| self[Cell::new(column(at.x), at.y)])
    }

    /// As drawn for tiles of `to` pixels, having been drawn for tiles of `from`.
    pub fn scaled(self, from: i32, to: i32) -> Self {
        if from == to {
            return self;
        }
        let size = Cell::new((self.w() * to / from).max(1), (self.h() * to / from).max(1));
        Self::from_fn(size, |at| self.clamped(Cell::new(at.x * from / to, at.y * from / to)))
    }

    /// With each ramp of `swaps` replaced by its partner, all at once.
    pub fn swapped(&self, swaps: &[(Ramp, Ramp)]) -> Self {
        let swap = |ink: Ink| swaps.iter().find(|(from, _)| *from == ink.ramp()).map_or(ink, |(_, to)| ink.on(*to));
        Self(self.map(|pixel| Pixel { ink: swap(pixel.ink), ..*pixel }))
    }

    /// Gives the silhouette's rim its own ramp's dark steps: stop 1 facing the sun, stop 0 facing away.
    pub fn outline(&mut self) {
        let solid = self.solid();
        let inside = |dx, dy| &solid.shifted(dx, 0) & &solid.shifted(0, dy);
        for (rim, stop) in [(&solid - &inside(1, 1), 1), (&solid - &inside(-1, -1), 0)] {
            self.change(&rim, |pixel| pixel.shifted((pixel.ink.ramp().stop(stop).stop() - pixel.ink.stop()).min(0)));
        }
    }
}
