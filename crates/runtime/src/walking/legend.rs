//! What the letters of a map stand for.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::footing::Footing;
use super::height::Height;
use crate::geometry::Side;

/// What one letter stands for.
#[derive(Clone, Debug, PartialEq, Hash, Deserialize, Serialize)]
pub struct LegendEntry {
    /// Its name, such as `grass` or `building`.
    pub is: Arc<str>,
    /// Whether a walker may step on it.
    pub walk: bool,
    /// For a ledge, the one direction in which it is jumped.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub jump: Option<Side>,
}

impl LegendEntry {
    /// The ground of a cell that has this letter and `height`.
    #[inline]
    pub fn footing(&self, height: Height) -> Footing {
        Footing {
            walk: self.walk,
            jump: self.jump,
            height,
        }
    }
}

/// The entry of each letter. Letters are printable ASCII, so that a row can be indexed by bytes.
#[derive(Clone, Debug, Hash)]
pub struct Legend {
    entries: Vec<Option<LegendEntry>>,
    /// The letters that a map which has no such cell may give another meaning.
    yielding: Vec<u8>,
}

const ASCII_LETTERS: usize = 128;

impl Default for Legend {
    fn default() -> Self {
        Self {
            entries: vec![None; ASCII_LETTERS],
            yielding: Vec::new(),
        }
    }
}

impl Legend {
    pub const BUILDING: u8 = b'X';
    pub const DOOR: u8 = b'E';
    pub const FENCE: u8 = b'f';
    pub const SOLID: u8 = b'o';
    pub const CLIFF: u8 = b'%';
    /// The legend's name for the face of an interior wall, which is where props such as paintings hang.
    pub const FACE: &str = "wall-face";
    /// The legend's name for the row above such a face.
    pub const CORNICE: &str = "cornice";
    /// The legend's name for a window in such a face.
    pub const WINDOW: &str = "window";
    /// The legend's name for an interior wall that is seen from above.
    pub const WALL: &str = "wall";
    /// The legend's name for the cell of a lift.
    pub const LIFT: &str = "lift";

    /// A legend with only the letters that every map has, and that no terrain may take.
    pub fn with_fixed_letters() -> Self {
        let mut legend = Self::default();
        legend.define(Self::BUILDING, "building", false);
        legend.define(Self::DOOR, "door", true);
        legend.define(Self::FENCE, "fence", false);
        legend.define(Self::SOLID, "solid", false);
        legend.define(Self::CLIFF, "cliff", false);
        legend
    }

    /// The letter in `text`, if that is one printable ASCII character and perhaps spaces.
    pub fn letter(text: &str) -> Option<u8> {
        match *text.trim().as_bytes() {
            [letter] if letter.is_ascii_graphic() => Some(letter),
            _ => None,
        }
    }

    /// Gives an ASCII letter its name, and says whether it is walked on.
    pub fn define(&mut self, letter: u8, is: &str, walk: bool) -> &mut LegendEntry {
        self.entries[usize::from(letter)].insert(LegendEntry {
            is: is.into(),
            walk,
            jump: None,
        })
    }

    /// Lets a map that has no cell of a letter give it another meaning.
    pub fn let_yield(&mut self, letter: u8) {
        self.yielding.push(letter);
    }

    pub fn yields(&self, letter: u8) -> bool {
        self.yielding.contains(&letter)
    }

    /// Every letter, in the order in which a spare one is looked for.
    pub fn all_letters() -> impl Iterator<Item = u8> {
        (b'0'..=b'~').chain(b'!'..b'0')
    }

    #[inline]
    pub fn get(&self, letter: u8) -> Option<&LegendEntry> {
        self.entries.get(usize::from(letter))?.as_ref()
    }

    /// Whether a walker may step on a letter.
    #[inline]
    pub fn walks(&self, letter: u8) -> bool {
        self.get(letter).is_some_and(|entry| entry.walk)
    }

    /// Each letter that is defined, in ASCII order.
    pub fn iter(&self) -> impl Iterator<Item = (u8, &LegendEntry)> + Clone {
        (0..)
            .zip(&self.entries)
            .filter_map(|(letter, entry)| Some((letter, entry.as_ref()?)))
    }
}
