//! Making a random [`World`]: two towns, a house of two floors, and perhaps more maps, keys and
//! entries.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use crate::oracle::dice::Dice;
use crate::oracle::game::Game;
use crate::oracle::ground::SIDE;
use crate::oracle::random_ground;
use crate::oracle::shipped::Shipped;
use crate::oracle::side::Side;
use crate::oracle::ways_in::way_in;
use crate::oracle::world::World;
use crate::support::json::{Cell, cell, list};

const TOWNS: [&str; 2] = ["a", "b"];
const IMPORTED: [&str; 2] = ["cellar", "field"];
const HOUSE: [&str; 2] = ["room", "loft"];

/// Where a start or a key may be, each map as often as it should be chosen.
const WEIGHTED_MAPS: [&str; 9] = [
    "a", "a", "b", "room", "room", "loft", "cave", "field", "cellar",
];

/// The cell in front of the stairs or the lift, on both floors of the house.
const STAIR_LANDING: Cell = (1, 2);

/// Why the dice made no world.
pub(crate) enum Unmade {
    /// The spec of a town that the manual says is `bad-height`.
    BadDeck(String),
    /// No free cell was found for a warp, a landing or a key.
    NoRoom,
}

/// The map that a warp is on, and the map or keyword that it leads to.
type Route = (&'static str, &'static str);

/// A cell of a map.
struct Spot {
    /// As a spec names it.
    destination: String,
    /// As the JSON gives it.
    place: Value,
}

pub(crate) fn random_world(dice: &mut Dice) -> Result<World, Unmade> {
    let mut builder = WorldBuilder::new(dice);
    for name in TOWNS {
        builder.add_town(name)?;
    }
    builder.add_house();
    if builder.dice.one_in(2) {
        builder.add_edge();
    }
    builder.connect()?;
    Ok(builder.world)
}

struct WorldBuilder<'a> {
    dice: &'a mut Dice,
    world: World,
    /// The cells that something lands on, or that hold a key.
    reserved: Vec<(&'static str, Cell)>,
    key_count: usize,
}

impl<'a> WorldBuilder<'a> {
    fn new(dice: &'a mut Dice) -> Self {
        let model = Shipped {
            manifest: json!({ "keys": {} }),
            maps: BTreeMap::new(),
        };
        let world = World {
            model,
            has_edge: false,
            settings: String::new(),
            specs: BTreeMap::new(),
        };
        let key_count = dice.below(4);
        Self {
            dice,
            world,
            reserved: Vec::new(),
            key_count,
        }
    }

    fn has_map(&self, name: &str) -> bool {
        self.world.model.maps.contains_key(name)
    }

    fn map_mut(&mut self, name: &str) -> &mut Value {
        self.world.model.maps.get_mut(name).unwrap()
    }

    fn spec_mut(&mut self, name: &str) -> &mut String {
        self.world.specs.get_mut(name).unwrap()
    }

    fn add_town(&mut self, name: &'static str) -> Result<(), Unmade> {
        let town = random_ground::town(self.dice);
        let Some(map) = town.map else {
            return Err(Unmade::BadDeck(town.spec));
        };
        self.world.model.maps.insert(name.to_owned(), map);
        self.world.specs.insert(name, town.spec);
        Ok(())
    }

    fn add_imported_map(&mut self, name: &str) {
        let map = random_ground::imported_map(self.dice);
        self.world.model.maps.insert(name.to_owned(), map);
    }

    /// Adds a room with no mat. `face` is the row of its plan that may hold stairs or a lift.
    fn add_interior(&mut self, name: &'static str, keys: &str, face: &str, warps: &[Value]) {
        let plan = ["#CCCC#", face, "#....#", "#....#", "#....#", "######"];
        let spec = format!("{keys}\nplan = '''\n{}\n'''\n", plan.join("\n"));
        let open = json!({ "walk": true });
        let map = json!({
            "kind": "interior",
            "size": [6, 6],
            "letters": plan,
            "legend": { ".": open, "U": open, "u": open, "L": open },
            "warps": warps,
            "edges": [],
        });
        self.world.specs.insert(name, spec);
        self.world.model.maps.insert(name.to_owned(), map);
    }

    fn add_bare_interior(&mut self, name: &'static str) {
        self.add_interior(name, "", "#AAAA#", &[]);
    }

    /// Two floors, with stairs or a lift between them.
    fn add_house(&mut self) {
        let instances = "instances = ['me', 'you']\n";
        if self.dice.one_in(3) {
            self.add_floor_with_lift("room", "loft", instances);
            self.add_floor_with_lift("loft", "room", "");
        } else {
            let keys = format!("{instances}up = 'loft'");
            self.add_interior("room", &keys, "#UAAA#", &[stair_to("loft")]);
            self.add_interior("loft", "down = 'room'", "#uAAA#", &[stair_to("room")]);
        }
        for name in HOUSE {
            self.reserved.push((name, STAIR_LANDING));
        }
    }

    fn add_floor_with_lift(&mut self, name: &'static str, other: &'static str, keys: &str) {
        let floors = if self.dice.one_in(2) {
            vec![other]
        } else {
            HOUSE.to_vec()
        };
        let choices: Vec<Value> = floors
            .iter()
            .map(|floor| json!({ "map": floor, "land": STAIR_LANDING }))
            .collect();
        let mut lift = json!({ "at": [1, 1], "to": "lift", "choices": choices });
        let mut lock_table = String::new();
        if let Some(key) = self.random_lock() {
            lock_table = format!("[[warps]]\nat = [1, 1]\nto = 'lift'\nlock = '{key}'\n");
            lift["lock"] = key.into();
        }
        self.add_interior(name, &format!("{keys}lift = {floors:?}"), "#LAAA#", &[lift]);
        self.spec_mut(name).push_str(&lock_table);
    }

    /// Joins the two towns along a side.
    fn add_edge(&mut self) {
        let side = self.dice.pick(&Side::ALL);
        let offset = self.dice.below(9) as i32 - 4;
        let line = format!(
            "edges.{} = {{ to = 'b', offset = {offset} }}\n",
            side.name()
        );
        self.spec_mut("a").insert_str(0, &line);
        self.map_mut("a")["edges"] = json!([{ "side": side.name(), "map": "b", "offset": offset }]);
        self.map_mut("b")["edges"] =
            json!([{ "side": side.opposite().name(), "map": "a", "offset": -offset }]);
        self.world.has_edge = true;
    }

    /// Adds the maps that not every world has, and chooses the warps that the world is to have.
    /// Something leads to each of these maps.
    fn add_maps_and_choose_routes(&mut self) -> Vec<Route> {
        let mut routes = vec![
            ("a", "room"),
            ("room", self.dice.pick(&["leave", "leave", "leave", "a"])),
        ];
        let mut between_towns = [("a", "b"), ("b", "a")];
        let mut optional = vec![
            ("a", "a"),
            ("b", "a"),
            ("b", "room"),
            ("b", "room"),
            ("a", "room"),
            ("a", "loft"),
            ("loft", "b"),
            ("room", "a"),
            ("b", "x"),
            ("loft", "room"),
            ("loft", "leave"),
        ];
        if self.dice.one_in(4) {
            self.add_bare_interior("cave");
            routes.push((self.dice.pick(&["a", "b", "room"]), "cave"));
            routes.push(("cave", self.dice.pick(&["leave", "leave", "a", "room"])));
            optional.extend([("b", "cave"), ("cave", "loft"), ("cave", "b")]);
        }
        if self.dice.one_in(3) {
            self.add_imported_map("field");
            routes.extend([("a", "field"), ("field", "a")]);
            optional.extend([("field", "room"), ("field", "b"), ("b", "field")]);
            optional.extend([("field", "field"), ("field", "x")]);
            if self.dice.one_in(2) {
                between_towns = [("field", "b"), ("b", self.dice.pick(&["field", "a"]))];
            }
        }
        if self.dice.one_in(4) {
            self.add_imported_map("cellar");
            let way_out = self.dice.pick(&["room", "room", "leave", "loft", "b"]);
            routes.extend([("room", "cellar"), ("cellar", way_out)]);
            optional.extend([("b", "cellar"), ("cellar", "leave")]);
        }
        if !self.world.has_edge {
            routes.extend(between_towns);
        }
        for _ in 0..self.dice.below(4) {
            routes.push(self.dice.pick(&optional));
        }
        routes
    }

    /// Adds the start, the entries, the keys and the warps.
    fn connect(&mut self) -> Result<(), Unmade> {
        let mut routes = self.add_maps_and_choose_routes();
        let maps: Vec<&str> = WEIGHTED_MAPS
            .into_iter()
            .filter(|map| self.has_map(map))
            .collect();
        let first = if self.dice.one_in(2) {
            "a"
        } else {
            self.dice.pick(&maps)
        };
        let mut start_maps = vec![first];
        if self.dice.one_in(4) {
            start_maps.push(self.dice.pick(&maps));
        }
        if self.dice.one_in(16) {
            // An interior that nothing leads to.
            self.add_bare_interior("attic");
            routes.push(("attic", self.dice.pick(&["a", "a", "room", "leave"])));
            start_maps.insert(self.dice.below(2), "attic");
        }
        let mut starts = Vec::new();
        for map in &start_maps {
            starts.push(self.reserve_spot(map)?);
        }
        self.write_settings(&starts);
        self.add_keys(&maps)?;
        for &(from, to) in &routes {
            self.add_warp(from, to)?;
        }
        for name in IMPORTED {
            if self.has_map(name) && is_indoors(name, &routes, &start_maps) {
                self.map_mut(name)["kind"] = "interior".into();
            }
        }
        self.list_starts_in_manifest(starts);
        Ok(())
    }

    fn write_settings(&mut self, starts: &[Spot]) {
        let start = &starts[0].destination;
        let entries: Vec<&String> = starts[1..].iter().map(|spot| &spot.destination).collect();
        self.world.settings = format!(
            "start = {start:?}\nentries = {entries:?}\nexternal = ['x']\nexports = ['tiled']\n"
        );
        if IMPORTED.iter().any(|name| self.has_map(name)) {
            self.world.settings += "tiled.maps = ['*.tmx']\n";
        }
    }

    /// Each start gets its `leave`, so the warps must be in place.
    fn list_starts_in_manifest(&mut self, starts: Vec<Spot>) {
        let model = &mut self.world.model;
        let places: Vec<Value> = starts.into_iter().map(|spot| spot.place).collect();
        model.manifest["start"] = places[0].clone();
        model.manifest["entries"] = places[1..].into();
        let game = Game::new(model);
        for (index, start) in game.starts.iter().enumerate() {
            let place = match index {
                0 => &mut model.manifest["start"],
                _ => &mut model.manifest["entries"][index - 1],
            };
            if let Some(way) = way_in(&game, start.place) {
                let town = &game.maps[way.doorstep.map].name;
                place["leave"] = json!({ "map": town, "land": way.doorstep.cell });
            }
        }
    }

    fn add_keys(&mut self, maps: &[&'static str]) -> Result<(), Unmade> {
        for index in 0..self.key_count {
            let map = self.dice.pick(maps);
            let spot = if self.dice.one_in(8) {
                Spot {
                    destination: "game".to_owned(),
                    place: json!("game"),
                }
            } else {
                self.reserve_spot(map)?
            };
            self.world.settings += &format!("keys.k{index} = '{}'\n", spot.destination);
            self.world.model.manifest["keys"][format!("k{index}")] = spot.place;
        }
        Ok(())
    }

    /// Chooses a free cell of a map, and keeps warps off it.
    fn reserve_spot(&mut self, map: &'static str) -> Result<Spot, Unmade> {
        let (x, y) = self.free_cell(map)?;
        self.reserved.push((map, (x, y)));
        let mut place = json!({ "map": map, "land": [x, y] });
        let mut destination = map.to_owned();
        if HOUSE.contains(&map) && !self.dice.one_in(3) {
            let instance = self.dice.pick(&["me", "you"]);
            destination += &format!(":{instance}");
            place["instance"] = instance.into();
        }
        destination += &format!("#{x},{y}");
        Ok(Spot { destination, place })
    }

    fn free_cell(&mut self, map: &'static str) -> Result<Cell, Unmade> {
        const TRIES: usize = 40;
        for _ in 0..TRIES {
            let at = (self.dice.below(SIDE) as i32, self.dice.below(SIDE) as i32);
            if is_free(&self.world.model.maps[map], at) && !self.reserved.contains(&(map, at)) {
                return Ok(at);
            }
        }
        Err(Unmade::NoRoom)
    }

    /// The key that a warp needs, or `None` to leave it open.
    fn random_lock(&mut self) -> Option<String> {
        if self.key_count == 0 || !self.dice.one_in(3) {
            return None;
        }
        Some(format!("k{}", self.dice.below(self.key_count)))
    }

    fn add_warp(&mut self, from: &'static str, to: &'static str) -> Result<(), Unmade> {
        let mut warp = json!({ "to": to });
        if !matches!(to, "x" | "leave") {
            let landing = self.reserve_spot(to)?;
            warp = landing.place;
            warp["to"] = landing.destination.into();
        }
        warp["at"] = json!(self.free_cell(from)?);
        if IMPORTED.contains(&from) {
            // In an imported map two warps may share a cell.
            if let Some(other) = list(&self.world.model.maps[from]["warps"]).first()
                && self.dice.one_in(4)
            {
                warp["at"] = other["at"].clone();
            }
        } else {
            let mut table = format!("[[warps]]\nat = {}\nto = {}\n", warp["at"], warp["to"]);
            if let Some(key) = self.random_lock() {
                table += &format!("lock = '{key}'\n");
                warp["lock"] = key.into();
            }
            if !warp["map"].is_null() && self.dice.one_in(10) {
                table += "one_way = true\n";
                warp["one_way"] = true.into();
            }
            self.spec_mut(from).push_str(&table);
        }
        self.map_mut(from)["warps"]
            .as_array_mut()
            .unwrap()
            .push(warp);
        Ok(())
    }
}

/// Whether a cell is open ground of one height, and no warp.
fn is_free(map: &Value, (x, y): Cell) -> bool {
    let letter = |rows: &Value| rows[y as usize].as_str()?.chars().nth(x as usize);
    let Some(terrain) = letter(&map["letters"]) else {
        return false;
    };
    let meaning = &map["legend"][terrain.to_string()];
    let mut warps = list(&map["warps"]).iter();
    meaning["walk"] == true
        && meaning["jump"].is_null()
        && letter(&map["heights"]) != Some('=')
        && !warps.any(|warp| cell(&warp["at"]) == (x, y))
}

fn stair_to(floor: &str) -> Value {
    json!({ "at": [1, 1], "to": format!("floor:{floor}"), "map": floor, "land": STAIR_LANDING })
}

/// An imported map is indoors if it has a `leave`, or if only interiors lead to it and it leads
/// only back to those.
fn is_indoors(name: &str, routes: &[Route], start_maps: &[&str]) -> bool {
    let mut sources = Vec::new();
    let mut targets = Vec::new();
    for &(from, to) in routes {
        if to == name && from != name {
            sources.push(from);
        }
        if from == name && to != name && to != "x" {
            targets.push(to);
        }
    }
    let is_annex = !start_maps.contains(&name)
        && !sources.iter().any(|map| TOWNS.contains(map))
        && targets.iter().all(|map| sources.contains(map));
    targets.contains(&"leave") || is_annex
}
