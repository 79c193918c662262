//! A *look*: what a person is drawn with.

use std::ops::{Index, IndexMut};

use crate::catalog::ids::{LookId, PartId};
use crate::pixels::ink::Ramp;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Look {
    pub(crate) figure: Figure,
    /// Only those that the figure takes.
    pub(crate) dyes: Dyes,
}

/// A figure in the ramps that it was drawn in.
impl From<Figure> for Look {
    fn from(figure: Figure) -> Self {
        Self {
            figure,
            dyes: Dyes::default(),
        }
    }
}

/// By [`PartKind`].
pub(crate) type Parts = [Option<PartId>; PartKind::ALL.len()];

/// A look without its colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Figure {
    /// There is always a body.
    Parts(Parts),
    /// The artist's own sheet that this look of the kit has.
    Sheet(LookId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PartKind {
    Body,
    Face,
    Hair,
    Beard,
    Hat,
    Outfit,
    Item,
}

impl PartKind {
    pub(crate) const ALL: [Self; 7] = [
        Self::Body,
        Self::Face,
        Self::Hair,
        Self::Beard,
        Self::Hat,
        Self::Outfit,
        Self::Item,
    ];

    /// The key of a look that names one.
    pub(crate) fn key(self) -> &'static str {
        ["body", "face", "hair", "beard", "hat", "outfit", "item"][self as usize]
    }

    /// The table of a kit that holds them.
    pub(crate) fn table(self) -> &'static str {
        [
            "bodies", "faces", "hair", "beards", "hats", "outfits", "items",
        ][self as usize]
    }

    /// Whether a look that names none has the kit's first.
    pub(crate) fn has_default(self) -> bool {
        matches!(self, Self::Body | Self::Face | Self::Hair | Self::Outfit)
    }
}

/// Something of a person that a look gives a ramp to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Dye {
    Skin,
    Hair,
    Coat,
    Trim,
    Legs,
    Hat,
}

impl Dye {
    pub(crate) const ALL: [Self; 6] = [
        Self::Skin,
        Self::Hair,
        Self::Coat,
        Self::Trim,
        Self::Legs,
        Self::Hat,
    ];

    /// Its key, in a look and in a `paint`.
    pub(crate) fn key(self) -> &'static str {
        ["skin", "hair_color", "coat", "trim", "legs", "hat_color"][self as usize]
    }

    /// The part whose own ramp holds for the others too, where a look gives none.
    pub(crate) fn leading_part(self) -> PartKind {
        match self {
            Self::Skin => PartKind::Body,
            Self::Hair => PartKind::Hair,
            Self::Coat | Self::Trim | Self::Legs => PartKind::Outfit,
            Self::Hat => PartKind::Hat,
        }
    }
}

/// A ramp for some of the dyes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Dyes([Option<Ramp>; Dye::ALL.len()]);

impl Dyes {
    /// The swaps that turn a picture which is drawn in these ramps into one in `wanted`.
    pub(crate) fn swaps_to(self, wanted: Self) -> Vec<(Ramp, Ramp)> {
        let pairs = self.0.into_iter().zip(wanted.0);
        pairs.filter_map(|(own, wanted)| own.zip(wanted)).collect()
    }
}

impl Index<Dye> for Dyes {
    type Output = Option<Ramp>;

    fn index(&self, dye: Dye) -> &Option<Ramp> {
        &self.0[dye as usize]
    }
}

impl IndexMut<Dye> for Dyes {
    fn index_mut(&mut self, dye: Dye) -> &mut Option<Ramp> {
        &mut self.0[dye as usize]
    }
}
