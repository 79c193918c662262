//! Random small worlds with heights, ledges, decks, edges, instances and keys: the gate against a player who
//! tries everything. A world that does not ship is played from the test's own model of its JSON.

use std::collections::BTreeMap;

use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};
use serde_json::{Value, json};

use crate::player::{Game, can_land};
use crate::support::{Sandbox, cell, letters, list, seeded, text};

const SIDE: usize = 7;
const TOWNS: [&str; 2] = ["a", "b"];

struct Dice(TestRng);

impl Dice {
    fn below(&mut self, count: usize) -> usize {
        self.0.next_u32() as usize % count
    }

    fn one_in(&mut self, count: usize) -> bool {
        self.below(count) == 0
    }
}

/// A town's spec, and its JSON as the manual describes it. Nothing if a deck is ambiguous.
fn town(dice: &mut Dice) -> (String, Option<Value>) {
    let (mut ground, mut terrain, mut deck) = ([[0; SIDE]; SIDE], [[b'.'; SIDE]; SIDE], [[None; SIDE]; SIDE]);
    let mut wet = [[false; SIDE]; SIDE];
    let mut spec = format!("size = [{SIDE}, {SIDE}]\n");
    let kinds = [
        "",
        "",
        "stairs",
        "stairs",
        "stairs",
        "water",
        "ledge",
        "ledge",
        "ledge-west",
        "ledge-east",
        "bridge",
        "bridge",
    ];
    let mut chosen: Vec<usize> = (0..dice.below(7)).map(|_| dice.below(kinds.len())).collect();
    chosen.sort_by_key(|kind| *kind > 1);
    for kind in chosen.into_iter().map(|kind| kinds[kind]) {
        let (w, h) = match kind {
            "" => (2 + dice.below(6), 2 + dice.below(4)),
            "ledge" => ((4 + dice.below(7)).min(SIDE), 1),
            "ledge-west" | "ledge-east" => (1, (4 + dice.below(7)).min(SIDE)),
            "stairs" => (1, 1 + dice.below(3)),
            _ => (1 + dice.below(4), 1 + dice.below(2)),
        };
        let (x, y, height) = (dice.below(SIDE - w + 1), dice.below(SIDE - h + 1), 1 + u8::from(dice.one_in(6)));
        spec += &format!("[[areas]]\nrect = [{x}, {y}, {w}, {h}]\n");
        spec.extend((!kind.is_empty()).then(|| format!("terrain = '{kind}'\n")));
        spec.extend(matches!(kind, "" | "bridge").then(|| format!("height = {height}\n")));
        for (x, y) in (y..y + h).flat_map(|y| (x..x + w).map(move |x| (x, y))) {
            match kind {
                "" => ground[y][x] = height,
                "bridge" => (terrain[y][x], deck[y][x]) = (b'=', Some(height)),
                "water" => (terrain[y][x], wet[y][x]) = (b'w', true),
                _ => {
                    terrain[y][x] = b"^v<>"[["stairs", "ledge", "ledge-west", "ledge-east"]
                        .iter()
                        .position(|known| *known == kind)
                        .unwrap()]
                }
            }
        }
    }
    let height = |x: usize, y: usize| match (terrain[y][x], deck[y][x]) {
        (b'^', _) => b'^',
        (b'=', Some(deck)) if deck > ground[y][x] && !wet[y][x] => b'=',
        (b'=', Some(deck)) => b'0' + deck,
        _ => b'0' + ground[y][x],
    };
    let is_face = |x: usize, y: usize| {
        y > 0 && ground[y - 1][x] > ground[y][x] && terrain[y - 1][x] != b'^' && matches!(terrain[y][x], b'.' | b'w')
    };
    let letter = |x: usize, y: usize| if is_face(x, y) { b'%' } else { terrain[y][x] };
    let is_bad = |x: usize, y: usize| {
        let pair = [b'0' + ground[y][x], b'0' + deck[y][x].unwrap()];
        let near = [(x + 1, y), (x.wrapping_sub(1), y), (x, y + 1), (x, y.wrapping_sub(1))]
            .into_iter()
            .filter(|(x, y)| *x < SIDE && *y < SIDE);
        let clashes = |(nx, ny): (usize, usize)| match height(nx, ny) {
            _ if matches!(letter(nx, ny), b'w' | b'%') => false,
            b'=' => (ground[ny][nx], deck[ny][nx]) != (ground[y][x], deck[y][x]),
            other => !pair.contains(&other),
        };
        pair[1] < pair[0] || (height(x, y) == b'=' && near.into_iter().any(clashes))
    };
    let rows = |of: &dyn Fn(usize, usize) -> u8| {
        (0..SIDE).map(|y| (0..SIDE).map(|x| char::from(of(x, y))).collect()).collect::<Vec<String>>()
    };
    let open = json!({ "walk": true });
    let ledge = |jump: &str| json!({ "walk": true, "jump": jump });
    let legend =
        json!({ ".": open, "^": open, "=": open, "v": ledge("south"), "<": ledge("west"), ">": ledge("east") });
    let map = json!({ "kind": "town", "size": [SIDE, SIDE], "letters": rows(&letter), "heights": rows(&height), "legend": legend, "warps": [], "edges": [] });
    (
        spec,
        (0..SIDE * SIDE)
            .all(|at| terrain[at / SIDE][at % SIDE] != b'=' || !is_bad(at % SIDE, at / SIDE))
            .then_some(map),
    )
}

fn room(plan: [&str; 5], warps: Value) -> Value {
    let open = json!({ "walk": true });
    json!({ "kind": "interior", "size": [6, 5], "letters": plan, "legend": { ".": open, "U": open, "u": open, "D": open }, "warps": warps, "edges": [] })
}

struct World {
    /// What goes at the top of each map's file, and what under it.
    specs: BTreeMap<&'static str, [String; 2]>,
    game: Game,
    spots: Vec<(&'static str, (i32, i32))>,
}

impl World {
    /// A free cell of a map, named as a spot: its destination, and its place in the JSON.
    fn spot(&mut self, dice: &mut Dice, map: &'static str) -> Option<(String, Value)> {
        let at = self.free_cell(dice, map)?;
        self.spots.push((map, at));
        self.specs.get_mut(map)?[0] += &format!("spots.s{} = [{}, {}]\n", self.spots.len(), at.0, at.1);
        let instance = (!TOWNS.contains(&map)).then(|| [Some("me"), Some("you"), None][dice.below(3)]).flatten();
        let to = format!("{map}{}#s{}", instance.map_or(String::new(), |name| format!(":{name}")), self.spots.len());
        Some((to, json!({ "map": map, "instance": instance, "land": [at.0, at.1] })))
    }

    fn free_cell(&self, dice: &mut Dice, map: &'static str) -> Option<(i32, i32)> {
        let is_free = |at: &(i32, i32)| can_land(&self.game.maps[map], *at) && !self.spots.contains(&(map, *at));
        (0..20).map(|_| (dice.below(SIDE) as i32, dice.below(SIDE) as i32)).find(is_free)
    }

    fn warp(&mut self, dice: &mut Dice, from: &'static str, to: &'static str, keys: usize) -> Option<()> {
        let (to, mut warp) =
            if matches!(to, "x" | "leave") { (to.to_owned(), json!({})) } else { self.spot(dice, to)? };
        let at = self.free_cell(dice, from)?;
        let mut spec = format!("[[warps]]\nat = [{}, {}]\nto = '{to}'\n", at.0, at.1);
        if keys > 0 && dice.one_in(2) {
            warp["lock"] = format!("k{}", dice.below(keys)).into();
            spec += &format!("lock = {}\n", warp["lock"]);
        }
        if !warp["map"].is_null() && dice.one_in(8) {
            warp["one_way"] = true.into();
            spec += "one_way = true\n";
        }
        (warp["at"], warp["to"]) = (json!([at.0, at.1]), to.into());
        self.specs.get_mut(from)?[1] += &spec;
        self.game.maps.get_mut(from)?["warps"].as_array_mut()?.push(warp);
        Some(())
    }

    fn project(&self, settings: &str) -> Sandbox {
        let project = Sandbox::new(&[("forge.toml", settings)]);
        for (name, parts) in &self.specs {
            project.write(
                &format!("{}/{name}.toml", if TOWNS.contains(name) { "towns" } else { "interiors" }),
                parts.concat(),
            );
        }
        project
    }
}

/// Makes a world and holds the gate to it. Gives the verdict, or nothing if the dice left no room.
fn try_world(dice: &mut Dice) -> Option<&'static str> {
    let (ground_floor, loft) =
        (["#CCCC#", "#UAAA#", "#....#", "#....#", "######"], ["#CCCC#", "#uAAA#", "#....#", "#....#", "######"]);
    let stair = |to: &str| json!([{ "at": [1, 1], "to": format!("floor:{to}"), "map": to, "land": [1, 2] }]);
    let game = Game {
        manifest: json!({ "keys": {} }),
        maps: BTreeMap::from([
            ("room".to_owned(), room(ground_floor, stair("loft"))),
            ("loft".to_owned(), room(loft, stair("room"))),
        ]),
    };
    let interior =
        |keys: &str, plan: [&str; 5]| [format!("{keys}\nplan = '''\n{}\n'''\n", plan.join("\n")), String::new()];
    let specs = BTreeMap::from([
        ("room", interior("up = 'loft'\ninstances = ['me', 'you']", ground_floor)),
        ("loft", interior("down = 'room'", loft)),
    ]);
    let mut world = World { specs, game, spots: vec![("room", (1, 2)), ("loft", (1, 2))] };
    for name in TOWNS {
        let (spec, map) = town(dice);
        let Some(map) = map else {
            assert!(Sandbox::town(&spec).errors().iter().any(|error| error.starts_with("bad-height")), "{spec}");
            return Some("bad-height");
        };
        world.specs.insert(name, [String::new(), spec]);
        world.game.maps.insert(name.to_owned(), map);
    }
    let joined = dice.one_in(2);
    if joined {
        let ([side, back], offset) = (
            [["north", "south"], ["east", "west"], ["south", "north"], ["west", "east"]][dice.below(4)],
            dice.below(9) as i32 - 4,
        );
        world.specs.get_mut("a")?[0] += &format!("edges.{side} = {{ to = 'b', offset = {offset} }}\n");
        world.game.maps.get_mut("a")?["edges"] = json!([{ "side": side, "map": "b", "offset": offset }]);
        world.game.maps.get_mut("b")?["edges"] = json!([{ "side": back, "map": "a", "offset": -offset }]);
    }

    let (start, place) = world.spot(dice, "a")?;
    world.game.manifest["start"] = place;
    let (mut settings, keys) = (format!("start = '{start}'\nexternal = ['x']\n[keys]\n"), dice.below(5));
    for key in 0..keys {
        let map = ["a", "a", "a", "b", "room", "loft"][dice.below(6)];
        let (to, place) = if dice.one_in(8) { ("game".to_owned(), json!("game")) } else { world.spot(dice, map)? };
        settings += &format!("k{key} = '{to}'\n");
        world.game.manifest["keys"][format!("k{key}")] = place;
    }
    let mut routes = vec![("a", "room"), ("room", "leave")];
    routes.extend([("a", "b"), ("b", "a")].into_iter().filter(|_| !joined));
    let more = [
        ("a", "a"),
        ("b", "a"),
        ("b", "room"),
        ("a", "room"),
        ("a", "loft"),
        ("loft", "b"),
        ("room", "a"),
        ("b", "x"),
        ("loft", "room"),
    ];
    routes.extend((0..dice.below(4)).map(|_| more[dice.below(more.len())]));
    routes.into_iter().try_for_each(|(from, to)| world.warp(dice, from, to, keys))?;

    let project = world.project(&format!("{settings}[lints]\ntrap = 'allow'"));
    let story = || format!("{settings}{:#?}\n{}", world.specs, world.project(&settings).run("check").stderr);
    let ships = project.run("ship").status == 0;
    let shipped = ships.then(|| project.game());
    for (name, map) in shipped.iter().flat_map(|game| &game.maps) {
        assert_eq!(letters(map), letters(&world.game.maps[name]), "{}", story());
    }
    let game = shipped.as_ref().unwrap_or(&world.game);
    let found = game.play();
    let mut warps = game
        .maps
        .iter()
        .flat_map(|(name, map)| list(&map["warps"]).iter().map(move |warp| (name.clone(), cell(&warp["at"]))));
    let is_whole =
        warps.all(|warp| found.taken.contains(&warp)) && found.entered.len() == 4 && found.crossed_an_edge == joined;
    assert_eq!(ships, is_whole, "{}", story());

    let run = world.project(&settings).run("check --message-format json");
    let is_trap = |record: &Value| record["code"] == "trap";
    assert!(
        run.records().iter().all(|record| is_trap(record) || text(&record["code"]).starts_with("unreachable-")),
        "{}",
        story()
    );
    if !ships {
        return Some("unreachable");
    }
    assert_eq!(run.records().iter().any(is_trap), found.can_be_stranded, "{}", story());
    Some(match (found.can_be_stranded, run.stdout.contains("without the key")) {
        (false, _) => "sound",
        (true, false) => "trap",
        (true, true) => "trap for want of a key",
    })
}

#[test]
fn the_gate_agrees_with_a_player_who_tries_everything() {
    let mut dice = Dice(TestRng::deterministic_rng(RngAlgorithm::ChaCha));
    let mut verdicts = BTreeMap::<&str, u32>::new();
    for verdict in (0..seeded(400).cases).filter_map(|_| try_world(&mut dice)) {
        *verdicts.entry(verdict).or_default() += 1;
    }
    println!("{verdicts:?}");
    assert!(verdicts.len() == 5 && verdicts.values().all(|count| *count >= 5), "too few of some verdict: {verdicts:?}");
}

#[test]
fn the_sample_can_be_played_through() {
    let project = Sandbox::sample();
    project.ok("ship");
    let (game, found) = (project.game(), project.game().play());
    assert!(found.entered.len() == game.maps.len() && !found.can_be_stranded);
}
