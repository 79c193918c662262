//! A colour by day and by night, and how lamplight mixes the two.

/// Red, green, blue and alpha, not premultiplied.
pub type Rgba = [u8; 4];

/// The one value that stands for every fully transparent pixel.
pub(crate) const CLEAR: Rgba = [0; 4];
/// The index of alpha in an [`Rgba`].
pub(crate) const ALPHA: usize = 3;
/// The alpha of a pixel that hides what is under it.
pub(crate) const OPAQUE: u8 = 255;

/// The percentages of red, green and blue that are left under each light.
const MOONLIGHT: [u32; 3] = [34, 42, 66];
const LAMPLIGHT: [u32; 3] = [88, 74, 56];
/// What black becomes at night.
const NIGHT_BLACK: [u32; 3] = [4, 4, 12];

/// The time of day, which decides which of a [`Color`]'s two values is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hour {
    Day,
    Night,
}

/// How one pixel looks at each [`Hour`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Color {
    pub day: Rgba,
    pub night: Rgba,
}

impl Color {
    pub const CLEAR: Self = Self::steady(CLEAR);

    /// A colour that takes the usual night tint.
    pub fn new(day: Rgba) -> Self {
        if day[ALPHA] == 0 {
            return Self::CLEAR;
        }
        Self {
            day,
            night: tinted(day, MOONLIGHT),
        }
    }

    /// A colour that is the same at every hour.
    pub const fn steady(day: Rgba) -> Self {
        Self { day, night: day }
    }

    /// Whether it is neither clear nor opaque.
    pub fn is_translucent(self) -> bool {
        (1..OPAQUE).contains(&self.day[ALPHA])
    }

    pub(crate) fn is_opaque(self) -> bool {
        self.day[ALPHA] == OPAQUE
    }

    /// This colour laid on top of `below`.
    pub fn over(self, below: Self) -> Self {
        Self {
            day: over(self.day, below.day),
            night: over(self.night, below.night),
        }
    }

    /// The night colour in lamplight of `level`, from 0 for none to `full`.
    pub(crate) fn lamplit(self, level: u32, full: u32) -> Rgba {
        if self.day == self.night {
            return self.day;
        }
        let warm = tinted(self.day, LAMPLIGHT);
        std::array::from_fn(|channel| {
            let moonlit = u32::from(self.night[channel]) * (full - level);
            let lamplit = u32::from(warm[channel]) * level;
            ((moonlit + lamplit) / full) as u8
        })
    }
}

/// A day colour as it looks at night under `light`.
fn tinted(day: Rgba, light: [u32; 3]) -> Rgba {
    let [red, green, blue, _] = day.map(u32::from);
    let mut night = day;
    for (channel, value) in [red, green, blue].into_iter().enumerate() {
        // The colour is first moved a quarter of the way to grey, or else saturated blues look too vivid.
        let greyed_twelfths = 9 * value + red + green + blue;
        night[channel] =
            (greyed_twelfths * light[channel] / (12 * 100) + NIGHT_BLACK[channel]) as u8;
    }
    night
}

/// Alpha compositing in integers, rounded to the nearest.
fn over(top: Rgba, below: Rgba) -> Rgba {
    let top_weight = u32::from(top[ALPHA]) * 255;
    let below_weight = u32::from(below[ALPHA]) * (255 - u32::from(top[ALPHA]));
    let weight = top_weight + below_weight;
    let mix = |channel: usize| {
        let sum = u32::from(top[channel]) * top_weight + u32::from(below[channel]) * below_weight;
        ((sum + weight / 2) / weight.max(1)) as u8
    };
    [mix(0), mix(1), mix(2), ((weight + 127) / 255) as u8]
}
