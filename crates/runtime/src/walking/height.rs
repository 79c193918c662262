//! How high a cell or a walker is.

/// A level from 0 to 9, or [`STAIRS`](Self::STAIRS), or [`DECK`](Self::DECK).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Height(pub u8);

/// How each height is written in a shipped map.
const LETTERS: &[u8] = b"0123456789^=";

impl Height {
    /// A walker can step between stairs and a cell of any height.
    pub const STAIRS: Self = Self(10);
    /// A bridge over walkable ground. A walker keeps the height that they came with.
    pub const DECK: Self = Self(11);

    /// Every height that a walker can have: the levels and `STAIRS`. `DECK` is only ever the height of
    /// a cell.
    pub fn of_walkers() -> impl Iterator<Item = Self> {
        (0..=Self::STAIRS.0).map(Self)
    }

    /// Whether it is one of the levels, rather than stairs or a deck.
    pub fn is_level(self) -> bool {
        self.0 < Self::STAIRS.0
    }

    /// Whether a walker at this height can use what stands on a cell of the height `ground`.
    pub fn is_level_with(self, ground: Self) -> bool {
        self == ground || self == Self::STAIRS || !ground.is_level()
    }

    /// The height that a letter of a shipped map's `heights` stands for.
    pub fn from_letter(letter: u8) -> Option<Self> {
        let index = LETTERS.iter().position(|known| *known == letter)?;
        Some(Self(index as u8))
    }

    /// A digit, `^` for stairs or `=` for a deck.
    pub fn letter(self) -> char {
        char::from(LETTERS[usize::from(self.0)])
    }
}
