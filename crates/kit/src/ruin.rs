//! The colours that a ruin is drawn in. A kit may lack any of them.

use crate::catalog::roles;
use crate::kit::Kit;
use crate::pixels::ink::{Ink, Ramp};
use crate::pixels::palette::Palette;
use crate::pixels::pixel::Pixel;

/// The stops of a ramp that is shorter than this do not tell how light its colours are.
const SHORTEST_GRADED_RAMP: i32 = 4;
/// The brightness at which stop 0 of a ramp usually ends, and how much each further stop takes.
const DARKEST_STOP: i32 = 20;
const STOP_BRIGHTNESS: i32 = 42;

/// The ramps of a kit that fire is drawn with.
#[derive(Clone, Copy, Debug)]
pub struct RuinColors<'a> {
    palette: &'a Palette,
    char: Option<Ramp>,
    rafter: Option<Ramp>,
    ember: Option<Ramp>,
    pub ash: Option<Ramp>,
    pub singed: Option<Ramp>,
    /// The inside of a building, as seen through a hole.
    pub dark: Ink,
    /// Smoke makes colours of its own, which a kit that keeps to a palette file does not want.
    has_smoke: bool,
}

impl<'a> RuinColors<'a> {
    pub fn of(kit: &'a Kit) -> Self {
        let ramp = |name| kit.catalog.ramps.get(name).copied();
        let char = ramp(roles::CHAR);
        let palette = &kit.art.palette;
        Self {
            palette,
            char,
            rafter: ramp(roles::RAFTER).or(char),
            ember: ramp(roles::EMBER).or(char),
            ash: ramp(roles::ASH),
            singed: ramp(roles::SINGED),
            dark: char.map_or_else(|| palette.darkest(), |char| char.stop(0)),
            has_smoke: kit.palette_file.is_none(),
        }
    }

    /// A pixel burnt black, which still shows its light and shade. It is then `lift` stops lighter.
    pub fn charred(&self, pixel: Pixel, lift: i32) -> Pixel {
        match self.char {
            _ if !pixel.ink.is_color() => pixel,
            Some(char) if pixel.ink.ramp() == char => pixel,
            Some(char) => char.stop(self.lightness(pixel.ink) + lift).into(),
            None => pixel.ink.darkened(2).into(),
        }
    }

    /// A stop of burnt wood. A kit with no ramp for that gets what was there `before`, darker.
    pub fn char(&self, stop: i32, before: Pixel) -> Pixel {
        stop_or_darker(self.char, stop, before)
    }

    /// Likewise, a stop of wood that has not burnt.
    pub fn rafter(&self, stop: i32, before: Pixel) -> Pixel {
        stop_or_darker(self.rafter, stop, before)
    }

    /// Likewise, the end of a beam that is still hot.
    pub fn ember(&self, before: Pixel) -> Pixel {
        stop_or_darker(self.ember, 2, before)
    }

    /// A pixel that has stood in smoke, and no longer glows.
    pub fn smoked(&self, mut pixel: Pixel) -> Pixel {
        pixel.lit = Ink::CLEAR;
        let ramp = Some(pixel.ink.ramp());
        let is_of_fire = [self.char, self.rafter, self.ember, self.ash].contains(&ramp);
        if self.has_smoke && pixel.is_opaque() && !is_of_fire {
            pixel.ink = pixel.ink.smoked();
        }
        pixel
    }

    /// Whether an ink is the green of something that grows.
    pub fn is_green(&self, ink: Ink) -> bool {
        let [red, green, blue, _] = self.palette.color(ink.ramp().stop(3)).day;
        green > red && green > blue
    }

    /// How light an ink is, on a scale from 0 to 4.
    pub fn lightness(&self, ink: Ink) -> i32 {
        let last = ink.ramp().last_stop();
        if last + 1 >= SHORTEST_GRADED_RAMP {
            return (ink.stop() * 4 + last / 2) / last;
        }
        ((self.palette.brightness(ink) - DARKEST_STOP) / STOP_BRIGHTNESS).clamp(0, 4)
    }
}

fn stop_or_darker(ramp: Option<Ramp>, stop: i32, before: Pixel) -> Pixel {
    match ramp {
        Some(ramp) => ramp.stop(stop).into(),
        None => before.ink.darkened(if stop < 3 { 2 } else { 1 }).into(),
    }
}
