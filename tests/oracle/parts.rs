//! What stands on a map and bears on play, read from its JSON.

use serde_json::Value;

use crate::oracle::names::Names;
use crate::oracle::shipped::items;
use crate::oracle::side::Side;
use crate::oracle::story::{Condition, FlagChanges, Instance, Mark};
use crate::support::json::{Cell, cell, list, number, text};

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Place {
    pub map: usize,
    pub cell: Cell,
    pub instance: Instance,
}

impl Place {
    /// Reads the `map`, `land` and `instance` of a start, a warp, a lift's floor or a key.
    pub(crate) fn read(place: &Value, names: &Names) -> Self {
        Self {
            map: names.map(text(&place["map"])),
            cell: cell(&place["land"]),
            instance: names.instance(place),
        }
    }
}

pub(crate) enum Target {
    Place(Place),
    /// The other end of a stair, or the choices of a lift. The walker keeps their instance.
    Floors(Vec<Place>),
    Leave,
    External,
}

impl Target {
    fn read(warp: &Value, names: &Names) -> Self {
        let to = text(&warp["to"]);
        if to == "leave" {
            Self::Leave
        } else if to == "lift" {
            let floors = list(&warp["choices"]).iter();
            Self::Floors(floors.map(|floor| Place::read(floor, names)).collect())
        } else if warp["map"].is_null() {
            Self::External
        } else if to.starts_with("floor:") {
            Self::Floors(vec![Place::read(warp, names)])
        } else {
            Self::Place(Place::read(warp, names))
        }
    }
}

pub(crate) struct Warp {
    pub at: Cell,
    pub target: Target,
    pub when: Condition,
    pub needs: Condition,
    pub lock: Option<usize>,
    /// Only a lock whose key can be lost has one.
    pub opened: Option<Mark>,
    pub changes: FlagChanges,
    pub is_one_way: bool,
}

impl Warp {
    pub(crate) fn read(warp: &Value, map: &Value, names: &mut Names) -> Self {
        let lock_id = warp.get("lock_id");
        Self {
            at: cell(&warp["at"]),
            target: Target::read(warp, names),
            when: names.condition(map, &warp["when"]),
            needs: names.condition(map, &warp["needs"]),
            lock: warp["lock"].as_str().map(|key| names.key(key)),
            opened: lock_id.map(|id| names.mark(map, &format!("#{id}"))),
            changes: names.flag_changes(warp),
            is_one_way: warp["one_way"] == true,
        }
    }
}

pub(crate) struct Thing {
    pub id: String,
    pub cells: Vec<Cell>,
    pub when: Condition,
    pub needs: Condition,
    pub lock: Option<usize>,
    pub takes: Vec<usize>,
    pub gives: Vec<usize>,
    pub changes: FlagChanges,
    /// `None` if every use is like the first.
    pub used: Option<Mark>,
    pub ferry: Option<Warp>,
}

impl Thing {
    pub(crate) fn read(thing: &Value, map: &Value, names: &mut Names) -> Self {
        let id = text(&thing["id"]);
        let mut read = Self {
            id: id.to_owned(),
            cells: list(&thing["cells"]).iter().map(cell).collect(),
            when: names.condition(map, &thing["when"]),
            needs: names.condition(map, &thing["needs"]),
            lock: thing["lock"].as_str().map(|key| names.key(key)),
            takes: names.keys(&thing["takes"]),
            gives: names.keys(&thing["gives"]),
            changes: names.flag_changes(thing),
            used: None,
            ferry: thing.get("warp").map(|warp| Warp::read(warp, map, names)),
        };
        if read.works_once() || read.lock.is_some() {
            read.used = Some(names.mark(map, id));
        }
        read
    }

    pub(crate) fn works_once(&self) -> bool {
        !self.takes.is_empty() || !self.gives.is_empty()
    }
}

pub(crate) struct Zone {
    pub cells: Vec<Cell>,
    pub when: Condition,
    pub changes: FlagChanges,
}

impl Zone {
    /// `None` for a zone that does nothing.
    pub(crate) fn read(zone: &Value, map: &Value, names: &mut Names) -> Option<Self> {
        if items(&zone["sets"]).is_empty() && items(&zone["clears"]).is_empty() {
            return None;
        }
        Some(Self {
            cells: list(&zone["cells"]).iter().map(cell).collect(),
            when: names.condition(map, &zone["when"]),
            changes: names.flag_changes(zone),
        })
    }
}

pub(crate) struct Counter {
    at: Cell,
    size: Cell,
    pub when: Condition,
}

impl Counter {
    pub(crate) fn read(counter: &Value, map: &Value, names: &mut Names) -> Self {
        Self {
            at: cell(&counter["at"]),
            size: cell(&counter["size"]),
            when: names.condition(map, &counter["when"]),
        }
    }

    pub(crate) fn covers(&self, (x, y): Cell) -> bool {
        (0..self.size.0).contains(&(x - self.at.0)) && (0..self.size.1).contains(&(y - self.at.1))
    }
}

pub(crate) struct Edge {
    pub side: Side,
    pub map: usize,
    pub offset: i32,
    pub needs: Condition,
}

impl Edge {
    pub(crate) fn read(edge: &Value, map: &Value, names: &mut Names) -> Self {
        Self {
            side: Side::named(text(&edge["side"])),
            map: names.map(text(&edge["map"])),
            offset: number(&edge["offset"]),
            needs: names.condition(map, &edge["needs"]),
        }
    }
}
