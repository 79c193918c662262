//! A world with a story as plain data, from which both its specs and a model of its JSON are made.

use serde_json::Value;

use super::formula::Formula;
use crate::oracle::ground::{Area, AreaKind, Ground};
use crate::oracle::side::Side;
use crate::support::json::Cell;

/// The two floors of the house, which has the instances [`INSTANCES`].
pub(super) const HOUSE: [&str; 2] = ["room", "loft"];
pub(super) const INSTANCES: [&str; 2] = ["me", "you"];

/// Where the stair or the lift is on each floor, and the cell in front of it.
pub(super) const STAIR: Cell = (1, 1);
pub(super) const STAIR_LANDING: Cell = (1, 2);

#[derive(Clone, Default)]
pub(crate) struct Draft {
    pub goal: Option<Formula>,
    /// Each with its value in a new game.
    pub(super) flags: Vec<(String, Value)>,
    pub(super) keys: Vec<Key>,
    /// The start, and then the entries.
    pub(super) starts: Vec<Spot>,
    pub(super) towns: Vec<&'static str>,
    /// Each with the letter of its stair or lift, or of plain wall.
    pub(super) interiors: Vec<(&'static str, char)>,
    pub(super) edges: Vec<Edge>,
    pub entries: Vec<Entry>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Spot {
    pub map: &'static str,
    pub instance: Option<&'static str>,
    pub cell: Cell,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Origin {
    Given,
    Game,
    Lies(Spot),
}

#[derive(Clone)]
pub(super) struct Key {
    pub name: String,
    pub origin: Origin,
    pub is_spent: bool,
    pub opens_water: bool,
}

#[derive(Clone)]
pub(super) struct Edge {
    pub towns: [&'static str; 2],
    /// As the first town has them.
    pub side: Side,
    pub offset: i32,
    /// What each town says that it needs. The second declares the edge only to say that.
    pub needs: [Option<Formula>; 2],
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Destination {
    Spot(Spot),
    Floor(&'static str),
    Lift,
    Leave,
    External,
}

#[derive(Clone, Copy)]
pub(super) enum Kind {
    Area(Area),
    /// Three cells by three. Its one cell is its door.
    Building,
    Prop(&'static str),
    Entity {
        is_solid: bool,
    },
    Warp,
    Zone,
}

/// One item of one of a map's lists.
#[derive(Clone)]
pub(crate) struct Entry {
    pub id: String,
    pub(super) map: &'static str,
    pub(super) kind: Kind,
    /// In reading order. An area has its own.
    pub(super) cells: Vec<Cell>,
    pub(super) rules: Rules,
    /// The `at` of a group that holds it alone, and has all or a part of its `when`.
    pub(super) group: Option<Cell>,
}

#[derive(Clone, Default)]
pub(super) struct Rules {
    pub when: Option<Formula>,
    pub needs: Option<Formula>,
    pub lock: Option<String>,
    pub takes: Vec<String>,
    pub gives: Vec<String>,
    pub sets: Vec<String>,
    pub clears: Vec<String>,
    pub toggles: Vec<String>,
    pub to: Option<Destination>,
    pub is_one_way: bool,
}

impl Rules {
    /// Its lists of names that are not empty, each with its key.
    pub(super) fn lists(&self) -> Vec<(&'static str, &[String])> {
        let mut lists: Vec<(_, &[String])> = vec![
            ("takes", &self.takes),
            ("gives", &self.gives),
            ("sets", &self.sets),
            ("clears", &self.clears),
            ("toggles", &self.toggles),
        ];
        lists.retain(|(_, names)| !names.is_empty());
        lists
    }

    pub(super) fn has_effect(&self) -> bool {
        self.lock.is_some() || self.to.is_some() || !self.lists().is_empty()
    }
}

impl Entry {
    pub(crate) fn when(&self) -> Option<&Formula> {
        self.rules.when.as_ref()
    }

    pub(super) fn is_solid(&self) -> bool {
        matches!(self.kind, Kind::Prop(_) | Kind::Entity { is_solid: true })
    }

    /// Whether it stands for the stair or the lift of its map's plan.
    pub(super) fn is_fitting(&self) -> bool {
        matches!(
            self.rules.to,
            Some(Destination::Floor(_) | Destination::Lift)
        )
    }

    /// The cells that it stands on, if it is solid.
    pub(super) fn footprint(&self) -> Vec<Cell> {
        match self.kind {
            Kind::Building => {
                let (x, y) = self.cells[0];
                cells_of((x - 1, y - 2), (3, 3))
            }
            _ if self.is_solid() => self.cells.clone(),
            _ => Vec::new(),
        }
    }
}

/// The cells of a rectangle, in reading order.
pub(super) fn cells_of((left, top): Cell, (columns, rows): Cell) -> Vec<Cell> {
    let row = |y| (left..left + columns).map(move |x| (x, y));
    (top..top + rows).flat_map(row).collect()
}

/// A town's ground while some of its conditional areas are there, and the others not.
pub(super) struct Stage {
    /// What must all hold.
    pub conditions: Vec<Formula>,
    pub ground: Ground,
}

impl Draft {
    /// A map's entries in the order in which they count: those of groups come last.
    pub(super) fn entries_of(&self, map: &str) -> Vec<&Entry> {
        let mut entries: Vec<&Entry> = self.entries.iter().filter(|e| e.map == map).collect();
        entries.sort_by_key(|entry| entry.group.is_some());
        entries
    }

    /// Every stage of a town. In the first, no conditional area is there.
    pub(super) fn stages(&self, town: &str) -> Vec<Stage> {
        let mut stages: Vec<(Vec<Formula>, Vec<&Area>)> = vec![(Vec::new(), Vec::new())];
        for entry in self.entries_of(town) {
            let Kind::Area(area) = &entry.kind else {
                continue;
            };
            let mut without = Vec::new();
            if let Some(when) = entry.when() {
                without = stages.clone();
                for (conditions, _) in &mut without {
                    conditions.push(when.clone().negated());
                }
            }
            for (conditions, areas) in &mut stages {
                conditions.extend(entry.when().cloned());
                areas.push(area);
            }
            stages.splice(0..0, without);
        }
        let stages = stages.into_iter().map(|(conditions, areas)| Stage {
            conditions,
            ground: Ground::painted(areas),
        });
        stages.collect()
    }

    /// How many of its parts may each double the number of its states.
    pub(super) fn size(&self) -> usize {
        let acts = |entry: &&Entry| entry.rules.lock.is_some() || !entry.rules.lists().is_empty();
        let lies = |key: &&Key| matches!(key.origin, Origin::Lies(_));
        let game_flags = self.flags.iter().filter(|(_, value)| value == "game");
        self.entries.iter().filter(acts).count()
            + self.keys.iter().filter(lies).count()
            + game_flags.count()
    }

    /// The starts, where keys lie, and where warps and ferries land.
    pub(crate) fn spots(&self) -> Vec<Spot> {
        let mut spots = self.starts.clone();
        for key in &self.keys {
            if let Origin::Lies(spot) = key.origin {
                spots.push(spot);
            }
        }
        for entry in &self.entries {
            if let Some(Destination::Spot(spot)) = entry.rules.to {
                spots.push(spot);
            }
        }
        spots
    }

    /// The same world with every way open that its story may shut.
    pub(crate) fn without_obstacles(&self) -> Self {
        let mut open = self.clone();
        open.entries.retain(|entry| {
            let may_go = entry.rules.when.is_some() || entry.rules.lock.is_some();
            let is_obstacle = match entry.kind {
                Kind::Area(area) => matches!(area.kind, AreaKind::Water | AreaKind::Plateau),
                _ => entry.is_solid() && entry.rules.sets.is_empty(),
            };
            !(may_go && is_obstacle)
        });
        for Entry { rules, .. } in &mut open.entries {
            (rules.when, rules.needs, rules.lock) = (None, None, None);
        }
        for edge in &mut open.edges {
            edge.needs = [None, None];
        }
        open
    }
}
