//! The parts of a shipped map that the story changes.

use serde::{Deserialize, Serialize};

use super::tiles::ObjectCell;
use super::warp::WarpData;
use crate::geometry::{Cell, Size};
use crate::name::Name;
use crate::story::{FlagChanges, When};
use crate::walking::Edge;

/// A prop or an entity that does something when it is used.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub struct ThingData {
    pub id: Name,
    /// Its footprint.
    pub cells: Vec<Cell>,
    #[serde(flatten)]
    pub rules: ThingRules,
    /// Where using it takes the walker.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub warp: Option<WarpData>,
}

/// When a thing can be used, and what that does to the story.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Deserialize, Serialize)]
#[serde(default)]
pub struct ThingRules {
    /// It is there only while this holds.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub when: When,
    /// It can be used only while this holds.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub needs: When,
    /// The key that its first use needs.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lock: Option<Name>,
    /// The keys that it takes from the walker. A key that is listed twice is taken twice.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub takes: Vec<Name>,
    /// The keys that it gives to the walker. A key that is listed twice is given twice.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub gives: Vec<Name>,
    #[serde(flatten)]
    pub flags: FlagChanges,
}

impl ThingRules {
    /// Whether it works only once in each instance of its map.
    pub fn works_once(&self) -> bool {
        !self.takes.is_empty() || !self.gives.is_empty()
    }

    /// The keys that the first use takes from the walker: those in `takes`, with any repeats, and the
    /// key of `lock` if `is_spent` says that opening a lock uses that key up.
    pub fn cost(&self, is_spent: impl Fn(&Name) -> bool) -> Vec<&Name> {
        let spent_lock = self.lock.iter().filter(|key| is_spent(key));
        self.takes.iter().chain(spent_lock).collect()
    }
}

/// Cells that have another letter or height while a condition holds.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Deserialize, Serialize)]
pub struct CellChange {
    pub when: When,
    pub letter: char,
    /// A digit, `^` for stairs or `=` for a deck. With `None`, the cells keep the height that the map
    /// or an earlier change gave them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub height: Option<char>,
    pub cells: Vec<Cell>,
}

/// Tiles that are drawn over the ground while a condition holds.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub struct Patch {
    pub when: When,
    /// If the patch is an object's shadow or flat picture, the index of that object in the map's
    /// `objects`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub object: Option<usize>,
    pub cells: Vec<ObjectCell>,
}

/// A prop, such as a shop counter, across which a walker can use a thing that is two cells away.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub struct Counter {
    pub at: Cell,
    pub size: Size,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub when: When,
}

/// A side of a town across which a walker steps into a neighbouring town.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub struct EdgeData {
    #[serde(flatten)]
    pub edge: Edge<Name>,
    /// The condition that must hold to cross the edge, in either direction.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub needs: When,
}
