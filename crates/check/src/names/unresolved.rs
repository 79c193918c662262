//! The error of a link that leads nowhere.

use source::Reported;
use world::MapId;

/// A link that does not resolve. Its diagnostic has been made.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Unresolved {
    /// The map that was probably meant. Later messages assume that this map is reached, so that one
    /// typo gives one message.
    pub likely_map: Option<MapId>,
}

impl Unresolved {
    /// The link's map is not known, and cannot be guessed.
    pub(crate) const UNKNOWN_MAP: Self = Self { likely_map: None };

    /// The map is known, but not where on it the link lands.
    pub(crate) fn on(map: MapId) -> Self {
        Self {
            likely_map: Some(map),
        }
    }
}

impl From<Unresolved> for Reported {
    fn from(_: Unresolved) -> Self {
        Self
    }
}
