//! A town or an interior, laid out and ready to render.

use std::hash::{Hash, Hasher};

use composer::Person;
use interiors::Interior;
use town::Town;
use world::{Map, hash_contents};

use super::kits::{KitChoice, SeasonChoice};

#[derive(Debug)]
pub(crate) enum LaidOutMap {
    Town(Town, KitChoice),
    Interior(Interior, KitChoice),
    /// Stands in for a map that is too broken to lay out.
    Unreadable(Map),
}

impl LaidOutMap {
    pub(crate) fn map(&self) -> &Map {
        match self {
            Self::Town(town, _) => &town.map,
            Self::Interior(interior, _) => &interior.map,
            Self::Unreadable(map) => map,
        }
    }

    pub(crate) fn people(&self) -> &[Person] {
        match self {
            Self::Town(town, _) => &town.people,
            Self::Interior(interior, _) => &interior.people,
            Self::Unreadable(_) => &[],
        }
    }

    pub(crate) fn kit_choice(&self) -> Option<&KitChoice> {
        match self {
            Self::Town(_, choice) | Self::Interior(_, choice) => Some(choice),
            Self::Unreadable(_) => None,
        }
    }

    /// Whether it is drawn again for each of the project's seasons.
    pub(crate) fn changes_with_seasons(&self) -> bool {
        self.kit_choice()
            .is_some_and(|choice| choice.season == SeasonChoice::Each)
    }
}

/// Hashes everything about the map that can affect the output: its contents, and the input of its renderer.
impl Hash for LaidOutMap {
    fn hash<H: Hasher>(&self, state: &mut H) {
        hash_contents(self.map(), state);
        self.kit_choice().hash(state);
        self.people().hash(state);
        match self {
            Self::Town(town, _) => town.render_input.hash(state),
            Self::Interior(interior, _) => interior.render_input.hash(state),
            Self::Unreadable(_) => {}
        }
    }
}
