//! A shipped warp. The JSON spreads a warp's target over several optional fields, and [`WarpData`]
//! holds the target as one enum.

use serde::{Deserialize, Serialize};

use super::common::{Place, Properties};
use crate::geometry::{Cell, Side};
use crate::name::Name;
use crate::story::{FlagChanges, When};
use crate::walking::WarpTarget;

/// One cell that takes a walker elsewhere.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(try_from = "FlatWarp", into = "FlatWarp")]
pub struct WarpData {
    pub at: Cell,
    /// The destination as the user wrote it. For an external, the game reads this to decide what
    /// happens.
    pub to: Name,
    pub target: WarpTarget<Place>,
    /// The style of its door: a key of the map's `doors`.
    pub door: Option<Name>,
    /// How many cells of that door lie to its west.
    pub door_column: i32,
    /// Which way the walker looks on landing.
    pub facing: Option<Side>,
    /// The key that unlocks the warp.
    pub lock: Option<Name>,
    /// If the key of `lock` can be lost, a number under which the game records that this lock has been
    /// opened and stays open. All the cells of one warp have the same number.
    pub lock_id: Option<u32>,
    /// It is there only while this holds.
    pub when: When,
    /// It can be taken only while this holds.
    pub needs: When,
    /// How flags change when a walker takes the warp.
    pub flags: FlagChanges,
    /// The hours at which it opens and closes.
    pub hours: Option<[i32; 2]>,
    /// Whether the designer has declared that the warp needs no way back.
    pub one_way: bool,
    pub properties: Properties,
}

impl WarpData {
    /// Whether it can be taken at an hour from 0 to 23. Its hours may run past midnight.
    pub fn is_open_at(&self, hour: i32) -> bool {
        match self.hours {
            None => true,
            Some([opens, closes]) if opens < closes => opens <= hour && hour < closes,
            Some([opens, closes]) => opens <= hour || hour < closes,
        }
    }
}

/// A warp's fields as the JSON has them.
#[derive(Deserialize, Serialize)]
struct FlatWarp {
    at: Cell,
    to: Name,
    #[serde(skip_serializing_if = "Option::is_none")]
    door: Option<Name>,
    #[serde(default, skip_serializing_if = "is_zero")]
    door_column: i32,
    #[serde(skip_serializing_if = "Option::is_none")]
    map: Option<Name>,
    #[serde(skip_serializing_if = "Option::is_none")]
    instance: Option<Name>,
    #[serde(skip_serializing_if = "Option::is_none")]
    land: Option<Cell>,
    #[serde(skip_serializing_if = "Option::is_none")]
    facing: Option<Side>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    choices: Vec<Place>,
    #[serde(skip_serializing_if = "Option::is_none")]
    lock: Option<Name>,
    #[serde(skip_serializing_if = "Option::is_none")]
    lock_id: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    when: When,
    #[serde(skip_serializing_if = "Option::is_none")]
    needs: When,
    #[serde(flatten)]
    flags: FlagChanges,
    #[serde(skip_serializing_if = "Option::is_none")]
    hours: Option<[i32; 2]>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    one_way: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    properties: Properties,
}

impl From<WarpData> for FlatWarp {
    fn from(warp: WarpData) -> Self {
        let mut flat = Self {
            at: warp.at,
            to: warp.to,
            door: warp.door,
            door_column: warp.door_column,
            map: None,
            instance: None,
            land: None,
            facing: warp.facing,
            choices: Vec::new(),
            lock: warp.lock,
            lock_id: warp.lock_id,
            when: warp.when,
            needs: warp.needs,
            flags: warp.flags,
            hours: warp.hours,
            one_way: warp.one_way,
            properties: warp.properties,
        };
        match warp.target {
            WarpTarget::Place(place) | WarpTarget::Floor(place) => {
                flat.map = Some(place.map);
                flat.instance = place.instance;
                flat.land = Some(place.land);
            }
            WarpTarget::Lift(floors) => flat.choices = floors,
            WarpTarget::Leave | WarpTarget::External => {}
        }
        flat
    }
}

impl TryFrom<FlatWarp> for WarpData {
    type Error = &'static str;

    fn try_from(flat: FlatWarp) -> Result<Self, Self::Error> {
        // A stair and a plain warp have the same fields, and so have `leave` and an external. Only the
        // text of `to` distinguishes them.
        let target = match (flat.map, flat.land) {
            (Some(map), Some(land)) => {
                let place = Place {
                    map,
                    instance: flat.instance,
                    land,
                };
                match flat.to.split_once(':') {
                    Some((word, _)) if is_word(word, "floor") => WarpTarget::Floor(place),
                    _ => WarpTarget::Place(place),
                }
            }
            (None, None) if !flat.choices.is_empty() => WarpTarget::Lift(flat.choices),
            (None, None) if is_word(&flat.to, "leave") => WarpTarget::Leave,
            (None, None) => WarpTarget::External,
            _ => return Err("a warp has both `map` and `land`, or neither"),
        };
        Ok(Self {
            at: flat.at,
            to: flat.to,
            target,
            door: flat.door,
            door_column: flat.door_column,
            facing: flat.facing,
            lock: flat.lock,
            lock_id: flat.lock_id,
            when: flat.when,
            needs: flat.needs,
            flags: flat.flags,
            hours: flat.hours,
            one_way: flat.one_way,
            properties: flat.properties,
        })
    }
}

fn is_zero(number: &i32) -> bool {
    *number == 0
}

fn is_word(text: &str, word: &str) -> bool {
    text.trim().eq_ignore_ascii_case(word)
}
