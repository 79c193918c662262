//! The blend modes that take hue, saturation and luminosity each from one of two colours:
//! <https://www.w3.org/TR/compositing-1/#blendingnonseparable>.

use crate::color::Rgba;

/// Red, green and blue, each from 0 to 1.
#[derive(Clone, Copy)]
pub(super) struct Rgb([f64; 3]);

impl Rgb {
    pub(super) fn new([red, green, blue, _]: Rgba) -> Self {
        Self([red, green, blue].map(|value| f64::from(value) / 255.0))
    }

    /// Rounded down, as Aseprite does.
    pub(super) fn to_bytes(self) -> [u8; 3] {
        self.0.map(|value| (255.0 * value) as u8)
    }

    pub(super) fn with_saturation_of(self, other: Self) -> Self {
        let own = self.saturation();
        if own > 0.0 {
            self.map(|value| (value - self.lowest()) * other.saturation() / own)
        } else {
            Self([0.0; 3])
        }
    }

    pub(super) fn with_luminosity_of(self, other: Self) -> Self {
        let lift = other.luminosity() - self.luminosity();
        self.map(|value| value + lift).clipped()
    }

    /// Brings the channels between 0 and 1, and keeps the luminosity.
    fn clipped(self) -> Self {
        let luminosity = self.luminosity();
        let lowest = self.lowest();
        let highest = self.highest();
        let mut color = self;
        if lowest < 0.0 {
            color = color.map(|value| {
                luminosity + (value - luminosity) * luminosity / (luminosity - lowest)
            });
        }
        if highest > 1.0 {
            color = color.map(|value| {
                luminosity + (value - luminosity) * (1.0 - luminosity) / (highest - luminosity)
            });
        }
        color
    }

    fn luminosity(self) -> f64 {
        let [red, green, blue] = self.0;
        0.3 * red + 0.59 * green + 0.11 * blue
    }

    fn saturation(self) -> f64 {
        self.highest() - self.lowest()
    }

    fn lowest(self) -> f64 {
        let [red, green, blue] = self.0;
        red.min(green).min(blue)
    }

    fn highest(self) -> f64 {
        let [red, green, blue] = self.0;
        red.max(green).max(blue)
    }

    fn map(self, change: impl Fn(f64) -> f64) -> Self {
        Self(self.0.map(change))
    }
}
