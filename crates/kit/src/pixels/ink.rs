//! Inks and ramps. A *stop* is one colour of a ramp, numbered from the darkest. A pixel's colour is
//! a stop on a ramp, so a shadow is one stop down and a recolouring is a swap of ramps.
//!
//! A *stand-in* is an ink with no colour of its own. When it is drawn, it takes the colour of the
//! pixel underneath or of the terrain's texture, perhaps lightened or darkened.
//!
//! An [`Ink`] is packed into 32 bits. A [`Ramp`] is the same with a stop of 0.
//!
//! | Bits | Hold |
//! | --- | --- |
//! | 0 to 3 | the ramp's last stop |
//! | 4 to 7 | the ink's stop |
//! | 8 to 29 | the index in the palette of the ramp's first stop |
//! | 30 | whether the colour is drained by smoke |
//! | 31 | whether the colour is translucent |

const FOUR_BITS: u32 = 0xf;
const STOP_SHIFT: u32 = 4;
const INDEX_SHIFT: u32 = 8;
const SMOKED: u32 = 1 << 30;
const TRANSLUCENT: u32 = 1 << 31;

/// Drawing code numbers the stops of any ramp from 0 to this, however many the ramp really has.
const LAST_PATTERN_STOP: i32 = 4;

/// The stop of a stand-in ramp that neither lightens nor darkens.
const UNCHANGED: i32 = 2;

/// The stand-ins, by the names that a picture's `key` table may use in place of a colour.
pub(crate) const STAND_INS: [(&str, Ink); 5] = [
    ("shadow", Ink::SHADOW),
    ("light", Ramp::BELOW.exact_stop(UNCHANGED + 1)),
    ("texture", Ink::TEXTURE),
    ("texture-dark", Ramp::TEXTURE.exact_stop(UNCHANGED - 1)),
    ("texture-light", Ramp::TEXTURE.exact_stop(UNCHANGED + 1)),
];

/// A run of the palette's colours, darkest first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Ramp(u32);

impl Ramp {
    pub(crate) const MAX_STOPS: usize = 16;
    /// Stands in for whatever lies underneath, from two stops darker to two lighter.
    pub(crate) const BELOW: Self = Self::new(1, 5);
    /// Stands in likewise for the texture of the terrain being drawn.
    pub(crate) const TEXTURE: Self = Self::new(6, 5);
    /// How many entries of a palette are taken by the clear ink and the two stand-in ramps.
    pub(super) const RESERVED: usize = 11;

    pub(super) const fn new(first_index: usize, stops: usize) -> Self {
        Self(((first_index as u32) << INDEX_SHIFT) | (stops as u32 - 1))
    }

    /// The same ramp, marked as letting some of what is under it through.
    pub(super) fn translucent(self) -> Self {
        Self(self.0 | TRANSLUCENT)
    }

    pub(crate) const fn last_stop(self) -> i32 {
        (self.0 & FOUR_BITS) as i32
    }

    /// A stop from 0 to [`last_stop`](Self::last_stop).
    pub(crate) const fn exact_stop(self, stop: i32) -> Ink {
        Ink(self.0 | ((stop as u32) << STOP_SHIFT))
    }

    /// The ink at `stop` on a scale from 0 (darkest) to 4 (lightest), whatever the ramp's length.
    pub fn stop(self, stop: i32) -> Ink {
        self.nearest_stop(stop.clamp(0, LAST_PATTERN_STOP), LAST_PATTERN_STOP)
    }

    /// Every stop, darkest first.
    pub fn inks(self) -> impl Iterator<Item = Ink> {
        (0..=self.last_stop()).map(move |stop| self.exact_stop(stop))
    }

    /// The stop that lies as far along this ramp as `stop` does between 0 and `last`.
    fn nearest_stop(self, stop: i32, last: i32) -> Ink {
        self.exact_stop((stop * self.last_stop() + last / 2) / last)
    }
}

/// One stop of a ramp.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, bytemuck::NoUninit)]
#[repr(transparent)]
pub struct Ink(u32);

impl Ink {
    pub const CLEAR: Self = Self(0);
    /// Darkens whatever lies underneath by one stop.
    pub const SHADOW: Self = Ramp::BELOW.exact_stop(UNCHANGED - 1);
    pub(crate) const TEXTURE: Self = Ramp::TEXTURE.exact_stop(UNCHANGED);

    pub fn ramp(self) -> Ramp {
        Ramp(self.0 & !(FOUR_BITS << STOP_SHIFT))
    }

    pub fn stop(self) -> i32 {
        ((self.0 >> STOP_SHIFT) & FOUR_BITS) as i32
    }

    /// Whether this is a colour, rather than clear or a stand-in.
    pub fn is_color(self) -> bool {
        (self.0 >> INDEX_SHIFT) as usize >= Ramp::RESERVED
    }

    pub fn is_translucent(self) -> bool {
        self.0 & TRANSLUCENT != 0
    }

    /// This colour, drained and dimmed as on a ruin.
    pub(crate) fn smoked(self) -> Self {
        Self(self.0 | SMOKED)
    }

    pub(super) fn is_smoked(self) -> bool {
        self.0 & SMOKED != 0
    }

    /// Whether it stands in for a terrain's texture.
    pub fn is_texture(self) -> bool {
        self.ramp() == Ramp::TEXTURE
    }

    /// This ink made `stops` stops lighter, or darker if negative, as far as the ramp goes.
    pub fn lightened(self, stops: i32) -> Self {
        let ramp = self.ramp();
        ramp.exact_stop((self.stop() + stops).clamp(0, ramp.last_stop()))
    }

    pub fn darkened(self, stops: i32) -> Self {
        self.lightened(-stops)
    }

    /// The matching stop of another ramp.
    pub(crate) fn on_ramp(self, ramp: Ramp) -> Self {
        ramp.nearest_stop(self.stop(), self.ramp().last_stop().max(1))
    }

    /// By how many stops this ink lightens the colour that it stands in for. `None` unless it is on
    /// the ramp `stand_in`.
    pub(super) fn lightening(self, stand_in: Ramp) -> Option<i32> {
        if self.ramp() == stand_in {
            Some(self.stop() - UNCHANGED)
        } else {
            None
        }
    }

    pub(super) fn palette_index(self) -> usize {
        ((self.0 & !(SMOKED | TRANSLUCENT)) >> INDEX_SHIFT) as usize + self.stop() as usize
    }
}

/// By how many entries the copy of a palette lies further on than that palette.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PaletteShift(pub(super) u32);

impl PaletteShift {
    /// Clear and the stand-ins are the same in every palette.
    pub(crate) fn ink(self, ink: Ink) -> Ink {
        if ink.is_color() {
            Ink(ink.0 + (self.0 << INDEX_SHIFT))
        } else {
            ink
        }
    }

    pub(crate) fn ramp(self, ramp: Ramp) -> Ramp {
        self.ink(ramp.exact_stop(0)).ramp()
    }
}
