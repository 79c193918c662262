//! A [`Draft`] as the files that forge reads.
//!
//! Each entry, key and edge stands on a line of its own, which ends in a comment with its id. So the
//! line of a diagnostic tells what it is about.

use std::collections::BTreeMap;
use std::fmt;

use super::draft::{Destination, Draft, Edge, Entry, HOUSE, INSTANCES, Key, Kind, Origin, Spot};
use super::formula::Formula;
use crate::oracle::ground::SIDE;
use crate::support::json::Cell;

impl fmt::Display for Spot {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}", self.map)?;
        if let Some(instance) = self.instance {
            write!(f, ":{instance}")?;
        }
        write!(f, "#{},{}", self.cell.0, self.cell.1)
    }
}

impl fmt::Display for Destination {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Spot(spot) => write!(f, "{spot}"),
            Self::Floor(floor) => write!(f, "floor:{floor}"),
            Self::Lift => write!(f, "lift"),
            Self::Leave => write!(f, "leave"),
            Self::External => write!(f, "x"),
        }
    }
}

/// The plan of every interior. `fitting` is the letter of its stair or lift, or of plain wall.
pub(super) fn plan(fitting: char) -> [String; 6] {
    let face = format!("#{fitting}AAA#");
    ["#CCCC#", &face, "#....#", "#....#", "#....#", "######"].map(str::to_owned)
}

impl Draft {
    /// The text of each file, by its path.
    pub(crate) fn files(&self) -> BTreeMap<String, String> {
        let mut files = BTreeMap::from([("forge.toml".to_owned(), self.settings())]);
        for &town in &self.towns {
            let mut spec = format!("size = [{SIDE}, {SIDE}]\nspokes = false\n");
            for edge in &self.edges {
                spec += &edge_line(edge, town).unwrap_or_default();
            }
            files.insert(format!("towns/{town}.toml"), spec + &self.lists(town));
        }
        for &(name, fitting) in &self.interiors {
            let mut spec = format!("plan = '''\n{}\n'''\n", plan(fitting).join("\n"));
            if name == HOUSE[0] {
                spec += &format!("instances = {INSTANCES:?}\n");
            }
            spec += &match fitting {
                'U' => format!("up = {:?}\n", HOUSE[1]),
                'u' => format!("down = {:?}\n", HOUSE[0]),
                'L' => format!("lift = {HOUSE:?}\n"),
                _ => String::new(),
            };
            files.insert(format!("interiors/{name}.toml"), spec + &self.lists(name));
        }
        files
    }

    fn settings(&self) -> String {
        let entries: Vec<String> = self.starts[1..].iter().map(Spot::to_string).collect();
        let start = self.starts[0];
        let mut settings = format!("start = '{start}'\nentries = {entries:?}\nexternal = ['x']\n");
        if let Some(goal) = &self.goal {
            settings += &format!("goal = '{goal}'\n");
        }
        settings += "[flags]\n";
        for (flag, value) in &self.flags {
            settings += &format!("{flag} = {value}\n");
        }
        settings += "[keys]\n";
        for key in &self.keys {
            settings += &format!("{0} = {1} # {0}\n", key.name, key_value(key));
        }
        settings
    }

    fn lists(&self, map: &str) -> String {
        let mut lists = BTreeMap::<&str, String>::new();
        for entry in self.entries_of(map) {
            let (list, table) = match entry.group {
                Some(at) => ("groups", group_table(entry, at)),
                None => (list_of(entry), entry_table(entry, (0, 0), entry.when())),
            };
            *lists.entry(list).or_default() += &format!("  {table}, # {}\n", entry.id);
        }
        let lists = lists.iter();
        lists
            .map(|(list, lines)| format!("{list} = [\n{lines}]\n"))
            .collect()
    }
}

fn table(keys: &[String]) -> String {
    format!("{{ {} }}", keys.join(", "))
}

fn key_value(key: &Key) -> String {
    let place = match key.origin {
        Origin::Given => None,
        Origin::Game => Some("'game'".to_owned()),
        Origin::Lies(spot) => Some(format!("'{spot}'")),
    };
    let mut keys = Vec::new();
    if key.is_spent {
        keys.push("spent = true".to_owned());
    }
    if key.opens_water {
        keys.push("opens = ['water']".to_owned());
    }
    match place {
        Some(place) if keys.is_empty() => return place,
        Some(place) => keys.push(format!("at = {place}")),
        None => {}
    }
    table(&keys)
}

/// `None` if the town does not declare the edge.
fn edge_line(edge: &Edge, town: &str) -> Option<String> {
    let end = edge.towns.iter().position(|name| *name == town)?;
    let (side, offset) = match (end, &edge.needs[1]) {
        (0, _) => (edge.side, edge.offset),
        (_, Some(_)) => (edge.side.opposite(), -edge.offset),
        (_, None) => return None,
    };
    let mut keys = vec![format!("to = '{}', offset = {offset}", edge.towns[1 - end])];
    keys.extend(
        edge.needs[end]
            .iter()
            .map(|needs| format!("needs = '{needs}'")),
    );
    let id = edge.towns.join("-");
    Some(format!("edges.{} = {} # {id}\n", side.name(), table(&keys)))
}

fn list_of(entry: &Entry) -> &'static str {
    match entry.kind {
        Kind::Area(_) => "areas",
        Kind::Building => "buildings",
        Kind::Prop(_) => "props",
        Kind::Entity { .. } => "entities",
        Kind::Warp => "warps",
        Kind::Zone => "zones",
    }
}

/// Of a condition with two parts, the group has the first and its entry the second.
fn group_table(entry: &Entry, at: Cell) -> String {
    let (outer, inner) = match entry.when() {
        Some(Formula::And(outer, inner)) => (Some(&**outer), Some(&**inner)),
        when => (when, None),
    };
    let mut keys = vec![format!("at = [{}, {}]", at.0, at.1)];
    keys.extend(outer.map(|when| format!("when = '{when}'")));
    keys.push(format!(
        "{} = [{}]",
        list_of(entry),
        entry_table(entry, at, inner)
    ));
    table(&keys)
}

/// `origin` is what the entry's cells are counted from.
fn entry_table(entry: &Entry, origin: Cell, when: Option<&Formula>) -> String {
    let moved = |&(x, y): &Cell| [x - origin.0, y - origin.1];
    let cells: Vec<[i32; 2]> = entry.cells.iter().map(moved).collect();
    let ([left, top], [right, bottom]) = (cells[0], cells[cells.len() - 1]);
    let rect = format!(
        "rect = {:?}",
        [left, top, right - left + 1, bottom - top + 1]
    );
    let at = format!("at = {:?}", cells[0]);
    let id = format!("id = '{}'", entry.id);
    let mut keys = match entry.kind {
        Kind::Area(area) => [vec![rect], area.keys()].concat(),
        Kind::Building => vec![format!("{id}, door_{at}, width = 3, roof_rows = 1")],
        Kind::Prop(kind) => vec![format!("{id}, kind = '{kind}', at = {cells:?}")],
        Kind::Entity { is_solid } => vec![format!("{id}, kind = 'x', {at}, solid = {is_solid}")],
        Kind::Warp => vec![rect],
        Kind::Zone => vec![format!("{id}, kind = 'x', {rect}")],
    };
    let rules = &entry.rules;
    keys.extend(rules.to.map(|to| format!("to = '{to}'")));
    keys.extend(when.map(|when| format!("when = '{when}'")));
    keys.extend(rules.needs.iter().map(|needs| format!("needs = '{needs}'")));
    keys.extend(rules.lock.iter().map(|key| format!("lock = '{key}'")));
    for (key, names) in rules.lists() {
        keys.push(match names {
            [name] => format!("{key} = '{name}'"),
            _ => format!("{key} = {names:?}"),
        });
    }
    if rules.is_one_way {
        keys.push("one_way = true".to_owned());
    }
    table(&keys)
}
