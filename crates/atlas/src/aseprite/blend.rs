//! The blend modes of layers. The formulas are those of the W3C's Compositing and Blending, rounded as
//! Aseprite rounds them. Five modes need floats, but use only operations whose results IEEE 754 specifies
//! exactly, so every machine gets the same pixels.

use std::array::from_fn;

use super::hsl::Rgb;
use crate::color::{ALPHA, Rgba};

/// How a layer's colours are mixed with those under it.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum BlendMode {
    Normal,
    Multiply,
    Screen,
    Overlay,
    Darken,
    Lighten,
    ColorDodge,
    ColorBurn,
    HardLight,
    SoftLight,
    Difference,
    Exclusion,
    Hue,
    Saturation,
    Color,
    Luminosity,
    Addition,
    Subtract,
    Divide,
}

impl BlendMode {
    /// The mode that a file means by a number; `None` for an unknown one.
    pub(super) fn from_number(number: u16) -> Option<Self> {
        let mode = match number {
            0 => Self::Normal,
            1 => Self::Multiply,
            2 => Self::Screen,
            3 => Self::Overlay,
            4 => Self::Darken,
            5 => Self::Lighten,
            6 => Self::ColorDodge,
            7 => Self::ColorBurn,
            8 => Self::HardLight,
            9 => Self::SoftLight,
            10 => Self::Difference,
            11 => Self::Exclusion,
            12 => Self::Hue,
            13 => Self::Saturation,
            14 => Self::Color,
            15 => Self::Luminosity,
            16 => Self::Addition,
            17 => Self::Subtract,
            18 => Self::Divide,
            _ => return None,
        };
        Some(mode)
    }

    /// The mode that Aseprite uses in place of this one when it exports a grayscale file.
    pub(super) fn in_grayscale(self) -> Self {
        match self {
            Self::Hue | Self::Saturation | Self::Color | Self::Luminosity => Self::Normal,
            Self::Addition => Self::Exclusion,
            other => other,
        }
    }

    /// The pixel that `top` makes on `below`, in a layer of some `opacity`.
    pub(super) fn blend(self, below: Rgba, top: Rgba, opacity: u8) -> Rgba {
        let normal = over(below, top, opacity);
        if self == Self::Normal || below[ALPHA] == 0 {
            return normal;
        }
        let [red, green, blue] = self.mix(below, top);
        let mixed = over(below, [red, green, blue, top[ALPHA]], opacity);
        // The mode takes effect in proportion to the alpha of `below`. The rest is blended normally.
        let below_alpha = i32::from(below[ALPHA]);
        let overlap = multiply(below_alpha, multiply(top[ALPHA].into(), opacity.into()));
        interpolate(interpolate(normal, mixed, below_alpha), mixed, overlap)
    }

    /// The colour of `top` on `below` where both are opaque.
    fn mix(self, below: Rgba, top: Rgba) -> [u8; 3] {
        let by_channel = |mix: fn(i32, i32) -> i32| {
            from_fn(|channel| mix(below[channel].into(), top[channel].into()) as u8)
        };
        let as_whole = |mix: fn(Rgb, Rgb) -> Rgb| mix(Rgb::new(below), Rgb::new(top)).to_bytes();
        match self {
            Self::Normal => by_channel(|_, top| top),
            Self::Multiply => by_channel(multiply),
            Self::Screen => by_channel(screen),
            Self::Overlay => by_channel(|below, top| hard_light(top, below)),
            Self::Darken => by_channel(i32::min),
            Self::Lighten => by_channel(i32::max),
            Self::ColorDodge => by_channel(|below, top| divide(below, 255 - top)),
            Self::ColorBurn => by_channel(|below, top| 255 - divide(255 - below, top)),
            Self::HardLight => by_channel(hard_light),
            Self::SoftLight => by_channel(soft_light),
            Self::Difference => by_channel(|below, top| (below - top).abs()),
            Self::Exclusion => by_channel(|below, top| below + top - 2 * multiply(below, top)),
            Self::Hue => {
                as_whole(|below, top| top.with_saturation_of(below).with_luminosity_of(below))
            }
            Self::Saturation => {
                as_whole(|below, top| below.with_saturation_of(top).with_luminosity_of(below))
            }
            Self::Color => as_whole(|below, top| top.with_luminosity_of(below)),
            Self::Luminosity => as_whole(|below, top| below.with_luminosity_of(top)),
            Self::Addition => by_channel(|below, top| (below + top).min(255)),
            Self::Subtract => by_channel(|below, top| (below - top).max(0)),
            Self::Divide => by_channel(divide),
        }
    }
}

/// The product of two values for which 255 stands for 1, rounded.
pub(super) fn multiply(a: i32, b: i32) -> i32 {
    let product = a * b + 128;
    (product + (product >> 8)) >> 8
}

/// The normal blend mode.
fn over(below: Rgba, top: Rgba, opacity: u8) -> Rgba {
    let top_alpha = multiply(top[ALPHA].into(), opacity.into());
    if below[ALPHA] == 0 || top_alpha == 255 {
        return [top[0], top[1], top[2], top_alpha as u8];
    }
    let below = below.map(i32::from);
    let top = top.map(i32::from);
    let alpha = top_alpha + below[ALPHA] - multiply(below[ALPHA], top_alpha);
    let mix = |channel: usize| below[channel] + (top[channel] - below[channel]) * top_alpha / alpha;
    [mix(0), mix(1), mix(2), alpha].map(|value| value as u8)
}

/// The colour that is `share` 255ths of the way from one to another.
fn interpolate(from: Rgba, to: Rgba, share: i32) -> Rgba {
    let from = from.map(i32::from);
    let to = to.map(i32::from);
    from_fn(|channel| (from[channel] + multiply(to[channel] - from[channel], share)) as u8)
}

fn screen(below: i32, top: i32) -> i32 {
    below + top - multiply(below, top)
}

fn hard_light(below: i32, top: i32) -> i32 {
    if top < 128 {
        multiply(below, 2 * top)
    } else {
        screen(below, 2 * top - 255)
    }
}

fn divide(below: i32, top: i32) -> i32 {
    if below == 0 {
        0
    } else if below >= top {
        255
    } else {
        (below * 255 + top / 2) / top
    }
}

fn soft_light(below: i32, top: i32) -> i32 {
    let below = f64::from(below) / 255.0;
    let top = f64::from(top) / 255.0;
    let lifted = if below <= 0.25 {
        ((16.0 * below - 12.0) * below + 4.0) * below
    } else {
        below.sqrt()
    };
    let mixed = if top <= 0.5 {
        below - (1.0 - 2.0 * top) * below * (1.0 - below)
    } else {
        below + (2.0 * top - 1.0) * (lifted - below)
    };
    (mixed * 255.0 + 0.5) as i32
}
