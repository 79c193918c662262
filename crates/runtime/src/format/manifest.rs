//! `manifest.json`.

use std::collections::BTreeMap;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::common::Place;
use crate::name::Name;
use crate::story::{StoryState, When};

/// Where the game starts, its keys and maps, and the hash of every other shipped file.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub struct Manifest {
    pub version: u32,
    pub start: StartPlace,
    /// Further places where the game may put the walker.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub entries: Vec<StartPlace>,
    /// What finishes the game.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub goal: When,
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    pub flags: IndexMap<Name, FlagStart>,
    pub keys: IndexMap<Name, KeyPlace>,
    /// The keys that are used up by opening a lock.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub spent: Vec<Name>,
    /// For each key, the terrains that can be walked on while it is held, as a legend names them.
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    pub opens: IndexMap<Name, Vec<Name>>,
    /// The seasons that every town has an atlas for.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub seasons: Vec<Name>,
    /// The names of the shipped maps. Each map is in `maps/NAME.json`.
    pub maps: Vec<Name>,
    /// SHA-256 in hex, by path.
    pub files: BTreeMap<String, String>,
}

impl Manifest {
    /// The path of the manifest within the output folder.
    pub const PATH: &str = "manifest.json";

    /// The state of the story in a new game. Every [`FlagStart::Game`] flag is false in it.
    pub fn new_game(&self) -> StoryState {
        let mut story = StoryState::default();
        for (flag, start) in &self.flags {
            story.set_flag(flag, *start == FlagStart::Value(true));
        }
        for (key, place) in &self.keys {
            if *place == KeyPlace::Game {
                story.set_count(key, 1);
            }
        }
        story
    }
}

/// Where a walker begins.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub struct StartPlace {
    #[serde(flatten)]
    pub place: Place,
    /// For a start indoors, where `leave` leads.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub leave: Option<Place>,
}

/// Where a walker gets a key.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub enum KeyPlace {
    /// The game's own code grants the key. A walker holds it from the start of a new game.
    #[serde(rename = "game")]
    Game,
    /// The key is obtained only by using a thing that gives it.
    #[serde(rename = "given")]
    Given,
    /// The key is picked up by standing on a cell. If the place names no instance, the key can be
    /// picked up in any instance of that map.
    #[serde(untagged)]
    Lies(Place),
}

/// A flag's value in a new game.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
pub enum FlagStart {
    /// It may be true or false, since the game's own scripts set it.
    #[serde(rename = "game")]
    Game,
    #[serde(untagged)]
    Value(bool),
}
