//! One pixel of a sprite, and how it is drawn on another.

use std::hash::{Hash, Hasher};

use crate::pixels::ink::{Ink, Ramp};

/// A pixel by day and by night.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, bytemuck::NoUninit)]
#[repr(C)]
pub struct Pixel {
    pub ink: Ink,
    /// The ink that glows here at night, without the night's tint. It is clear for most pixels.
    pub lit: Ink,
    /// A translucent ink that lies over `ink`.
    pub(crate) veil: Ink,
}

impl Pixel {
    pub fn is_clear(self) -> bool {
        self.ink == Ink::CLEAR
    }

    /// Whether it hides what lies under it.
    pub fn is_opaque(self) -> bool {
        self.ink.is_color() && !self.ink.is_translucent()
    }

    /// This pixel made `stops` stops lighter along its ramp, or darker if negative.
    pub fn lightened(self, stops: i32) -> Self {
        Self {
            ink: self.ink.lightened(stops),
            ..self
        }
    }

    pub fn darkened(self, stops: i32) -> Self {
        self.lightened(-stops)
    }

    /// This pixel drawn on `below`.
    pub fn over(self, below: Self) -> Self {
        if self.is_opaque() {
            return self;
        }
        // A shadow or highlight ink has no colour of its own, and darkens or lightens `below`.
        if let Some(stops) = self.ink.lightening(Ramp::BELOW)
            && !below.is_clear()
        {
            return below.lightened(stops);
        }
        if self.is_clear() {
            // A pixel that is clear by day may still glow.
            if self.lit == Ink::CLEAR {
                return below;
            }
            return Self {
                lit: self.lit,
                ..below
            };
        }
        if self.ink.is_translucent() && below.ink.is_color() {
            return Self {
                ink: below.ink,
                lit: self.lit,
                veil: self.ink,
            };
        }
        self
    }

    /// Like [`over`](Self::over), for a pixel of a terrain's border. If its ink is a placeholder
    /// for the terrain's texture, the result is `texture`, lightened or darkened as the ink says.
    pub fn over_with_texture(self, texture: Self, below: Self) -> Self {
        match self.ink.lightening(Ramp::TEXTURE) {
            Some(stops) => texture.lightened(stops),
            None => self.over(below),
        }
    }
}

impl Hash for Pixel {
    fn hash<H: Hasher>(&self, state: &mut H) {
        // Nearly all pixels are told apart by their ink alone.
        self.ink.hash(state);
    }
}

impl From<Ink> for Pixel {
    fn from(ink: Ink) -> Self {
        Self {
            ink,
            ..Self::default()
        }
    }
}
