//! The colours behind a kit's inks.

use atlas::{Color, Rgba};
use rustc_hash::FxHashMap;

use crate::pixels::ink::{Ink, PaletteShift, Ramp};
use crate::pixels::pixel::Pixel;

/// The most colours that a kit may have.
const MAX_COLORS: usize = 1 << 20;

/// The brightness of each stop, in sixteenths, of the ramp that is generated for a colour which is
/// on none of the kit's ramps.
const AUTO_RAMP: [u32; 3] = [9, 12, 16];

/// What smoke leaves of a colour, and how much of its grey it adds to red, green and blue, in percent.
const SMOKE_KEEPS: u32 = 60;
const SMOKE_ADDS: [u32; 3] = [32, 30, 30];

/// A kit's colour table.
#[derive(Clone, Debug)]
pub struct Palette {
    /// The stops of every ramp, one ramp after another.
    colors: Vec<Color>,
    /// The ink for each day colour. If several ramps have a colour, the last one added wins.
    inks: FxHashMap<Rgba, Ink>,
}

impl Default for Palette {
    fn default() -> Self {
        Self {
            colors: vec![Color::CLEAR; Ramp::RESERVED],
            inks: FxHashMap::default(),
        }
    }
}

impl Palette {
    #[inline]
    pub fn color(&self, ink: Ink) -> Color {
        let color = self.colors[ink.palette_index()];
        if ink.is_smoked() {
            return Color {
                day: smoked(color.day),
                night: smoked(color.night),
            };
        }
        color
    }

    /// From 0 to 255, by day.
    pub(crate) fn brightness(&self, ink: Ink) -> i32 {
        brightness(self.color(ink).day)
    }

    /// The ink of each colour that a picture may have, in no order.
    pub(crate) fn inks(&self) -> impl Iterator<Item = Ink> {
        self.inks.values().copied()
    }

    /// The darkest of the opaque colours.
    pub(crate) fn darkest(&self) -> Ink {
        let opaque = self.inks.values().filter(|ink| !ink.is_translucent());
        let darkest = opaque.min_by_key(|ink| (self.brightness(**ink), ink.palette_index()));
        darkest.copied().unwrap_or(Ink::CLEAR)
    }

    /// The colour of a pixel's ink, seen through any translucent ink on top of it.
    #[inline]
    pub fn pixel_color(&self, pixel: Pixel) -> Color {
        if pixel.veil == Ink::CLEAR {
            self.color(pixel.ink)
        } else {
            self.color(pixel.veil).over(self.color(pixel.ink))
        }
    }

    pub(crate) fn add_ramp(&mut self, stops: &[Color]) -> Ramp {
        let ramp = self.push(stops);
        for (color, ink) in stops.iter().zip(ramp.inks()) {
            self.inks.insert(color.day, ink);
        }
        ramp
    }

    /// Gives a ramp other colours, which are stretched to its length. Its old colours still stand for its stops, so
    /// that a picture file changes with the ramp.
    pub(crate) fn recolor(&mut self, ramp: Ramp, stops: &[Color]) {
        for ink in ramp.inks() {
            let color = stretched(stops, ink);
            self.colors[ink.palette_index()] = color;
            self.inks.entry(color.day).or_insert(ink);
        }
    }

    pub(crate) fn set_night(&mut self, ramp: Ramp, stops: &[Rgba]) {
        for ink in ramp.inks() {
            self.colors[ink.palette_index()].night = stretched(stops, ink);
        }
    }

    /// Adds a copy of all the colours of another palette.
    pub(crate) fn append(&mut self, other: &Self) -> PaletteShift {
        let shift = PaletteShift(self.colors.len() as u32);
        self.colors.extend(&other.colors);
        shift
    }

    /// How many stops there are, on all the ramps together.
    pub(crate) fn len(&self) -> usize {
        self.colors.len()
    }

    pub(crate) fn is_full(&self) -> bool {
        self.inks.len() > MAX_COLORS
    }

    /// The ink that has this colour by day. A colour that is on no ramp gets a short ramp of its
    /// own, so that shadows can darken it. Once the palette is full, such a colour becomes clear.
    pub(crate) fn intern(&mut self, color: Rgba) -> Ink {
        if let Some(ink) = self.inks.get(&color) {
            return *ink;
        }
        if self.is_full() {
            return Ink::CLEAR;
        }
        let mut ramp = self.push(&AUTO_RAMP.map(|sixteenths| dimmed(color, sixteenths)));
        let [.., alpha] = color;
        if alpha < u8::MAX {
            ramp = ramp.translucent();
        }
        let ink = ramp.exact_stop(ramp.last_stop());
        self.inks.insert(color, ink);
        ink
    }

    /// Adds a ramp that no colour of a picture file stands for.
    pub(crate) fn push(&mut self, stops: &[Color]) -> Ramp {
        let ramp = Ramp::new(self.colors.len(), stops.len());
        self.colors.extend(stops);
        ramp
    }
}

/// From 0 to 255.
pub(crate) fn brightness(color: Rgba) -> i32 {
    let [red, green, blue, _] = color.map(i32::from);
    (3 * red + 6 * green + blue) / 10
}

/// The colour that lies as far along `stops` as `ink` does along its ramp.
fn stretched<T: Copy>(stops: &[T], ink: Ink) -> T {
    let last = ink.ramp().last_stop().max(1) as usize;
    stops[(ink.stop() as usize * (stops.len() - 1) + last / 2) / last]
}

fn smoked([r, g, b, alpha]: Rgba) -> Rgba {
    let rgb = [r, g, b].map(u32::from);
    let grey = rgb.iter().sum::<u32>() / 3;
    let [r, g, b] =
        [0, 1, 2].map(|at| ((rgb[at] * SMOKE_KEEPS + grey * SMOKE_ADDS[at]) / 100) as u8);
    [r, g, b, alpha]
}

fn dimmed([r, g, b, alpha]: Rgba, sixteenths: u32) -> Color {
    let dim = |channel: u8| (u32::from(channel) * sixteenths / 16) as u8;
    Color::new([dim(r), dim(g), dim(b), alpha])
}
