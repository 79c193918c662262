//! A player who tries everything, knowing only the shipped JSON and the manual's rules.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use serde_json::Value;

use crate::support::{cell, list, number, text};

type Cell = (i32, i32);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Walker {
    map: String,
    instance: Option<String>,
    cell: Cell,
    height: u8,
    keys: BTreeSet<String>,
    /// Indoors, the town, cell and height from which the visit began.
    came_from: Option<(String, Cell, u8)>,
}

pub(crate) struct Game {
    pub manifest: Value,
    pub maps: BTreeMap<String, Value>,
}

#[derive(Debug, Default)]
pub(crate) struct Findings {
    pub entered: BTreeSet<String>,
    pub taken: BTreeSet<(String, Cell)>,
    pub crossed_an_edge: bool,
    pub can_be_stranded: bool,
}

const SIDES: [(&str, Cell); 4] = [("north", (0, -1)), ("east", (1, 0)), ("south", (0, 1)), ("west", (-1, 0))];

fn letter(rows: &Value, (x, y): Cell) -> Option<u8> {
    rows.get(usize::try_from(y).ok()?)?.as_str()?.as_bytes().get(usize::try_from(x).ok()?).copied()
}

fn meaning(map: &Value, at: Cell) -> &Value {
    letter(&map["letters"], at).map_or(&Value::Null, |letter| &map["legend"][char::from(letter).to_string()])
}

fn height(map: &Value, at: Cell) -> u8 {
    letter(&map["heights"], at).unwrap_or(b'0')
}

pub(crate) fn warp_at(map: &Value, at: Cell) -> Option<&Value> {
    list(&map["warps"]).iter().find(|warp| cell(&warp["at"]) == at)
}

pub(crate) fn can_land(map: &Value, at: Cell) -> bool {
    meaning(map, at)["walk"] == true
        && meaning(map, at)["jump"].is_null()
        && height(map, at) != b'='
        && warp_at(map, at).is_none()
}

impl Game {
    /// The map, cell and height that one step ends on.
    pub(crate) fn step(&self, name: &str, from: Cell, own_height: u8, side: usize) -> Option<(String, Cell, u8)> {
        let ((direction, (dx, dy)), mut name) = (SIDES[side], name);
        let mut to = (from.0 + dx, from.1 + dy);
        if letter(&self.maps[name]["letters"], to).is_none() {
            let beyond = |edge: &Value| {
                let ((w, h), offset) = (cell(&self.maps[text(&edge["map"])]["size"]), number(&edge["offset"]));
                [(to.0 - offset, h - 1), (0, to.1 - offset), (to.0 - offset, 0), (w - 1, to.1 - offset)][side]
            };
            let leads_on = |edge: &&Value| {
                edge["side"] == direction && letter(&self.maps[text(&edge["map"])]["letters"], beyond(edge)).is_some()
            };
            let edge = list(&self.maps[name]["edges"]).iter().find(leads_on)?;
            (name, to) = (text(&edge["map"]), beyond(edge));
        }
        let map = &self.maps[name];
        if let Some(jump) = meaning(map, to)["jump"].as_str() {
            let below = (to.0 + dx, to.1 + dy);
            return (jump == direction && can_land(map, below)).then(|| (name.to_owned(), below, height(map, below)));
        }
        let there = height(map, to);
        let level = there == own_height || there == b'^' || own_height == b'^' || there == b'=';
        (meaning(map, to)["walk"] == true && level)
            .then(|| (name.to_owned(), to, if there == b'=' { own_height } else { there }))
    }

    fn picking_up(&self, mut walker: Walker) -> Walker {
        for (name, key) in self.manifest["keys"].as_object().unwrap() {
            let here = || {
                key["map"] == *walker.map
                    && cell(&key["land"]) == walker.cell
                    && (key["instance"].is_null() || key["instance"].as_str() == walker.instance.as_deref())
            };
            if key == "game" || here() {
                walker.keys.insert(name.clone());
            }
        }
        walker
    }

    fn landed(&self, walker: &Walker, place: &Value, keeps_instance: bool) -> Walker {
        let (map, at) = (text(&place["map"]).to_owned(), cell(&place["land"]));
        let from_town = self.maps[&walker.map]["kind"] == "town";
        let came_from =
            if from_town { Some((walker.map.clone(), walker.cell, walker.height)) } else { walker.came_from.clone() };
        let instance =
            if keeps_instance { walker.instance.clone() } else { place["instance"].as_str().map(str::to_owned) };
        let came_from = came_from.filter(|_| self.maps[&map]["kind"] == "interior");
        Walker { height: height(&self.maps[&map], at), map, instance, cell: at, keys: walker.keys.clone(), came_from }
    }

    /// Everywhere that one step leads; `None` stands for an external.
    fn moves(&self, walker: &Walker, found: &mut Findings) -> Vec<Option<Walker>> {
        let mut moves = Vec::new();
        for (map, at, height) in (0..4).filter_map(|side| self.step(&walker.map, walker.cell, walker.height, side)) {
            found.crossed_an_edge |= map != walker.map;
            found.entered.insert(map.clone());
            let Some(warp) = warp_at(&self.maps[&map], at) else {
                moves.push(Some(Walker { map, cell: at, height, ..walker.clone() }));
                continue;
            };
            if warp["lock"].as_str().is_some_and(|lock| !walker.keys.contains(lock)) {
                continue;
            }
            found.taken.insert((map, at));
            match text(&warp["to"]) {
                "leave" => moves.extend(walker.came_from.clone().map(|(map, cell, height)| {
                    Some(Walker { map, instance: None, cell, height, keys: walker.keys.clone(), came_from: None })
                })),
                "lift" => {
                    moves.extend(list(&warp["choices"]).iter().map(|floor| Some(self.landed(walker, floor, true))))
                }
                _ if warp["map"].is_null() => moves.push(None),
                to => moves.push(Some(self.landed(walker, warp, to.starts_with("floor:")))),
            }
        }
        moves
    }

    pub(crate) fn play(&self) -> Findings {
        let start = &self.manifest["start"];
        let (map, at) = (text(&start["map"]).to_owned(), cell(&start["land"]));
        let outside = start.get("leave").map(|leave| {
            (
                text(&leave["map"]).to_owned(),
                cell(&leave["land"]),
                height(&self.maps[text(&leave["map"])], cell(&leave["land"])),
            )
        });
        let instance = start["instance"].as_str().map(str::to_owned);
        let first = Walker {
            height: height(&self.maps[&map], at),
            map,
            instance,
            cell: at,
            keys: BTreeSet::new(),
            came_from: outside,
        };
        let homes: Vec<&Value> = self
            .maps
            .values()
            .flat_map(|map| list(&map["warps"]))
            .filter(|warp| warp["one_way"] == true)
            .chain([start])
            .collect();

        let mut walkers = vec![self.picking_up(first)];
        let (mut numbers, mut comes_from) = (HashMap::from([(walkers[0].clone(), 0)]), vec![Vec::new()]);
        let (mut found, mut at_home) = (Findings::default(), Vec::new());
        for at in 0.. {
            let Some(walker) = walkers.get(at).cloned() else { break };
            found.entered.insert(walker.map.clone());
            let is_home = |home: &&Value| {
                home["map"] == *walker.map
                    && cell(&home["land"]) == walker.cell
                    && home["instance"].as_str() == walker.instance.as_deref()
            };
            let moves = self.moves(&walker, &mut found);
            at_home.extend((homes.iter().any(is_home) || moves.contains(&None)).then_some(at));
            for next in moves.into_iter().flatten().map(|next| self.picking_up(next)) {
                let number = *numbers.entry(next.clone()).or_insert_with(|| {
                    walkers.push(next);
                    comes_from.push(Vec::new());
                    walkers.len() - 1
                });
                comes_from[number].push(at);
            }
        }
        let mut gets_home = vec![false; walkers.len()];
        while let Some(at) = at_home.pop() {
            gets_home[at] = true;
            at_home.append(&mut comes_from[at]);
        }
        Findings { can_be_stranded: gets_home.contains(&false), ..found }
    }
}

impl crate::support::Sandbox {
    pub(crate) fn game(&self) -> Game {
        let manifest = self.json("out/manifest.json");
        let maps = list(&manifest["maps"])
            .iter()
            .map(text)
            .map(|name| (name.to_owned(), self.json(&format!("out/maps/{name}.json"))))
            .collect();
        Game { manifest, maps }
    }
}
