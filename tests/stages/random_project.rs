//! Random projects with a story, and the plain project that each of their stages stands for.

use std::fmt::Write;

use crate::oracle::dice::Dice;
use crate::support::json::{number, text};
use crate::support::sandbox::Sandbox;
use crate::support::stage::Stage;

const FLAGS: [&str; 6] = ["f0", "f1", "f2", "f3", "f4", "f5"];

/// No warning may mark a preview, and nothing is placed by rule.
const SETTINGS: &str = "kit = 'mine'\nstart = 'a'\nexports = ['tiled', 'godot']\n\
    [flags]\nf0 = true\nf1 = false\nf2 = false\nf3 = false\nf4 = false\nf5 = 'game'\n\
    [keys]\nk = { opens = ['water'] }\n\
    [lints]\nunused-map = 'allow'\nunreachable-entity = 'allow'\nnever-happens = 'allow'\n\
    dead-end = 'allow'\nno-effect = 'allow'\ninvisible = 'allow'\n";

/// `box` has three pictures, which are those of three other props. `stain` and `glass` can be seen
/// through, and `spring` moves.
const KIT: &str = "extends = 'village'
[props.box]
from = 'props.crate'
open.from = 'props.barrel'
on.from = 'props.lamp'
[props.box-plain]
from = 'props.crate'
[props.box-open]
from = 'props.barrel'
[props.box-on]
from = 'props.lamp'
[props.stain]
stand = 'flat'
key = { a = '#ff000060', l = 'light', b = 'blue.2' }
pixels = '''\naaaallllbbbbaaaallll\naaaallllbbbbaaaallll\naaaallllbbbbaaaallll\n'''
[props.spring]
stand = 'flat'
shadow = 'drop'
frames = 2
ms = 500
key = { a = 'blue.1', b = 'blue.3' }
pixels = '''\naaaa....bbbbbbbb\naaaa....bbbbbbbb\naaaaaaaa....bbbb\naaaaaaaa....bbbb\n'''
[terrain.glass]
letter = 'y'
key = { a = '#80c0ff80' }
pixels = 'a'
";

const TOWN: &str = "size = [14, 12]\narrival = [13, 0]\nspokes = false\n";
/// The walker stays on one cell, so that no lever is ever pulled.
const PEN: &str =
    "{ terrain = 'void', rect = [12, 0, 2, 2] }, { terrain = 'grass', rect = [13, 0, 1, 1] },";
const ROOM: &str = "plan = '''\n#CCCCCCCCCC#\n#AANAAANAAA#\n#..........#\n#.rrr......#\n\
                    #.rrr...OO.#\n#..........#\n#..........#\n#..........#\n#####D######\n'''\n";
/// Two halls, with a pillar in one. No area reaches the cell by the mat, which is walled in.
const CELLAR: &str = "plan = '''\n#CCCCC#CCCCC#\n#AAAAA#AAAAA#\n#.....#.....#\n#.....#.....#\n\
                      #..#..#.....#\n#.....#...r.#\n#.....d.....#\n#.....#.....#\n#.....#..O..#\n\
                      #.....#.....#\n#############\n#############\n##.##########\n##D##########\n'''\n";

const TERRAINS: [&str; 14] = [
    "water",
    "water",
    "water",
    "path",
    "cobble",
    "sand",
    "grass",
    "tall-grass",
    "meadow",
    "void",
    "glass",
    "bridge",
    "stairs",
    "ledge",
];
const OUTDOOR_PROPS: [&str; 12] = [
    "tree", "lamp", "lamp", "fountain", "flowers", "bench", "stain", "stain", "spring", "puddle",
    "gate", "vase",
];
const INDOOR_PROPS: [&str; 10] = [
    "table",
    "double-bed",
    "vase",
    "vase",
    "floor-lamp",
    "shelf",
    "stain",
    "spring",
    "dais",
    "fireplace",
];

const LOOKS: [&str; 4] = [
    "'guard'",
    "'child'",
    "{ like = 'wizard', coat = 'red' }",
    "{ hair = 'long', outfit = 'cape' }",
];

/// A condition as text, and the values that it asks about.
struct When {
    text: String,
    holds: Box<dyn Fn(&Stage) -> bool>,
}

#[derive(Clone, Copy)]
enum Effect {
    Lock,
    Gives,
    Toggles(&'static str),
}

struct Entry {
    list: &'static str,
    /// The kind of a prop or an entity.
    kind: &'static str,
    keys: String,
    when: Option<When>,
    /// With its id.
    thing: Option<(String, Effect)>,
    /// The `when` of a group that it is alone in.
    group: Option<When>,
}

pub(super) struct RandomProject {
    pub sandbox: Sandbox,
    /// Each map's path, the top of its file, and its entries.
    maps: [(&'static str, String, Vec<Entry>); 3],
}

impl RandomProject {
    /// Entries that forge refuses are taken out. `None` if that does not mend the project.
    pub(super) fn new(dice: &mut Dice) -> Option<Self> {
        let town = format!("{TOWN}cliff_rows = {}\n", 1 + dice.below(2));
        let mut project = Self {
            sandbox: Sandbox::new(&[("forge.toml", SETTINGS), ("kits/mine/kit.toml", KIT)]),
            maps: [
                ("towns/a.toml", town, town_entries(dice)),
                ("interiors/room.toml", ROOM.to_owned(), room_entries(dice)),
                (
                    "interiors/cellar.toml",
                    cellar_keys(dice),
                    cellar_entries(dice),
                ),
            ],
        };
        for (_, _, entries) in &mut project.maps {
            entries.extend(random_people(dice));
        }
        loop {
            let lines = project.write(&project.sandbox, None);
            let records = project.sandbox.run("check --message-format json").records();
            if records.is_empty() {
                return Some(project);
            }
            let mut is_mending = false;
            for ((path, _, entries), lines) in project.maps.iter_mut().zip(lines) {
                let in_file = records.iter().filter(|error| text(&error["file"]) == *path);
                let faulty: Vec<i32> = in_file.map(|error| number(&error["line"])).collect();
                let mut is_sound = lines.iter().map(|line| !faulty.contains(line));
                entries.retain(|_| is_sound.next().unwrap());
                is_mending |= entries.len() < lines.len();
            }
            if !is_mending {
                return None;
            }
        }
    }

    pub(super) fn random_stage(&self, dice: &mut Dice) -> Stage {
        let mut stage = Stage::default();
        for flag in FLAGS {
            stage.values.insert(flag.to_owned(), dice.below(2) as i32);
        }
        stage.values.insert("k".to_owned(), dice.below(3) as i32);
        let entries = self.maps.iter().flat_map(|(_, _, entries)| entries);
        for (id, _) in entries.filter_map(|entry| entry.thing.as_ref()) {
            if dice.one_in(2) {
                stage.used.insert(id.clone());
            }
        }
        stage
    }

    /// The project with no story that has just what is there in a stage.
    pub(super) fn without_story(&self, stage: &Stage) -> Sandbox {
        // Nobody holds `raft`. It is there because rock stands further into water that nothing opens.
        let settings = SETTINGS.replace("k = { opens", "k = {}\nraft = { opens");
        let plain = Sandbox::new(&[("forge.toml", &settings), ("kits/mine/kit.toml", KIT)]);
        self.write(&plain, Some(stage));
        plain
    }

    /// Writes each entry on a line of its own, and gives those lines.
    fn write(&self, sandbox: &Sandbox, stage: Option<&Stage>) -> Vec<Vec<i32>> {
        let mut all_lines = Vec::new();
        for (path, top, entries) in &self.maps {
            let mut spec = top.clone();
            let mut lines = vec![0; entries.len()];
            for list in ["areas", "props", "buildings", "entities", "groups"] {
                if path.starts_with("interiors") && list == "buildings" {
                    continue;
                }
                writeln!(spec, "{list} = [").unwrap();
                for (entry, line) in entries.iter().zip(&mut lines) {
                    if entry.group.as_ref().map_or(entry.list, |_| "groups") == list
                        && let Some(table) = entry.table(stage)
                    {
                        writeln!(spec, "{table},").unwrap();
                        *line = spec.lines().count() as i32;
                    }
                }
                let has_pen = list == "areas" && path.starts_with("towns");
                writeln!(spec, "{}]", if has_pen { PEN } else { "" }).unwrap();
            }
            sandbox.write(path, spec);
            all_lines.push(lines);
        }
        all_lines
    }
}

impl Entry {
    fn new(dice: &mut Dice, list: &'static str, kind: &'static str, keys: String) -> Self {
        Self {
            list,
            kind,
            keys,
            when: (!dice.one_in(3)).then(|| random_when(dice)),
            thing: None,
            group: dice.one_in(8).then(|| random_when(dice)),
        }
    }

    /// With its story, or as it is in a stage. `None` if it is not there then.
    fn table(&self, stage: Option<&Stage>) -> Option<String> {
        let when_key = |when: &Option<When>| match (when, stage) {
            (None, _) => Some(String::new()),
            (Some(when), None) => Some(format!(", when = '{}'", when.text)),
            (Some(when), Some(stage)) => (when.holds)(stage).then(String::new),
        };
        let mut keys = format!("{}{}", self.keys, when_key(&self.when)?);
        let mut kind = self.kind;
        match (&self.thing, stage) {
            (None, _) => {}
            (Some((id, effect)), None) => {
                let effect = match effect {
                    Effect::Lock => "lock = 'k'".to_owned(),
                    Effect::Gives => "gives = 'k'".to_owned(),
                    Effect::Toggles(flag) => format!("toggles = '{flag}'"),
                };
                write!(keys, ", id = '{id}', {effect}").unwrap();
            }
            (Some((id, effect)), Some(stage)) => {
                kind = match (kind, effect, stage.used.contains(id)) {
                    ("box", Effect::Toggles(flag), _) if stage.value(flag) > 0 => "box-on",
                    ("box", _, true) => "box-open",
                    ("box", _, false) => "box-plain",
                    (_, Effect::Lock, true) => return None,
                    _ => kind,
                };
            }
        }
        if !kind.is_empty() {
            write!(keys, ", kind = '{kind}'").unwrap();
        }
        if self.group.is_none() {
            return Some(format!("{{ {keys} }}"));
        }
        let when = when_key(&self.group)?;
        Some(format!(
            "{{ at = [0, 1]{when}, {} = [{{ {keys} }}] }}",
            self.list
        ))
    }
}

fn random_when(dice: &mut Dice) -> When {
    let (name, least) = match dice.below(8) {
        0 => ("k", 1 + dice.below(2) as i32),
        _ => (dice.pick(&FLAGS), 1),
    };
    let is_negated = dice.one_in(3);
    let test = if least > 1 {
        format!("{name} >= {least}")
    } else {
        name.to_owned()
    };
    let first = When {
        text: if is_negated {
            format!("not ({test})")
        } else {
            test
        },
        holds: Box::new(move |stage| (stage.value(name) >= least) != is_negated),
    };
    if !dice.one_in(4) {
        return first;
    }
    let second = random_when(dice);
    let word = dice.pick(&["and", "or"]);
    When {
        text: format!("{} {word} ({})", first.text, second.text),
        holds: Box::new(move |stage| match word {
            "and" => (first.holds)(stage) && (second.holds)(stage),
            _ => (first.holds)(stage) || (second.holds)(stage),
        }),
    }
}

fn random_rect(dice: &mut Dice, (columns, rows): (usize, usize), longest: usize) -> String {
    let (width, height) = (1 + dice.below(longest), 1 + dice.below(longest));
    let (x, y) = (
        dice.below(columns - width + 1),
        dice.below(rows - height + 1),
    );
    format!("rect = [{x}, {y}, {width}, {height}]")
}

fn random_areas(dice: &mut Dice) -> Vec<Entry> {
    let mut entries = Vec::new();
    for _ in 0..dice.below(10) {
        let rect = random_rect(dice, (11, 11), 5);
        let keys = match dice.below(5) {
            0 => format!("{rect}, height = {}", dice.below(3)),
            1 => format!("{rect}, height = 1, terrain = 'water'"),
            _ => format!("{rect}, terrain = '{}'", dice.pick(&TERRAINS)),
        };
        entries.push(Entry::new(dice, "areas", "", keys));
    }
    entries
}

fn cellar_keys(dice: &mut Dice) -> String {
    let wall = dice.pick(&["stripe", "cave"]);
    let floor = dice.pick(&["floor = 'stone'", "floor = 'earth'", "ground = 'earth'"]);
    let rows = 1 + dice.below(3);
    format!("{CELLAR}wall = '{wall}'\n{floor}\ncliff_rows = {rows}\n")
}

fn cellar_entries(dice: &mut Dice) -> Vec<Entry> {
    let mut entries = random_areas(dice);
    entries.extend(random_areas(dice));
    for _ in 0..dice.below(8) {
        let kind = dice.pick(&["woods", "stain", "spring", "vase"]);
        let at = format!("at = [{}, {}]", 1 + dice.below(10), 2 + dice.below(7));
        entries.push(Entry::new(dice, "props", kind, at));
    }
    entries
}

fn town_entries(dice: &mut Dice) -> Vec<Entry> {
    let mut entries = random_areas(dice);
    for index in 0..dice.below(3) {
        let (x, y) = (dice.below(8), dice.below(7));
        let keys = format!("id = 'b{index}', at = [{x}, {y}], width = 3, door = false");
        entries.push(Entry::new(dice, "buildings", "", keys));
    }
    for _ in 0..dice.below(12) {
        let kind = dice.pick(&["fence", "fence", "hedge", "woods", "woods", "rug"]);
        let rect = random_rect(dice, (11, 11), 3);
        entries.push(random_prop(dice, kind, rect, entries.len()));
    }
    for _ in 0..dice.below(30) {
        let kind = if dice.one_in(5) {
            "box"
        } else {
            dice.pick(&OUTDOOR_PROPS)
        };
        let at = format!("at = [{}, {}]", dice.below(10), dice.below(10));
        entries.push(random_prop(dice, kind, at, entries.len()));
    }
    entries
}

fn room_entries(dice: &mut Dice) -> Vec<Entry> {
    let mut entries = Vec::new();
    for _ in 0..dice.below(24) {
        let (kind, row) = match dice.below(8) {
            0 => (dice.pick(&["picture", "torch"]), 1),
            1 => ("box", 2 + dice.below(3)),
            2 | 3 => (dice.pick(&["counter", "rug"]), 2 + dice.below(3)),
            _ => (dice.pick(&INDOOR_PROPS), 2 + dice.below(3)),
        };
        let at = format!("at = [{}, {row}]", 1 + dice.below(9));
        entries.push(random_prop(dice, kind, at, 100 + entries.len()));
    }
    entries
}

/// They stand on cells that both the town and the room have.
fn random_people(dice: &mut Dice) -> Vec<Entry> {
    let mut entries = Vec::new();
    for index in 0..dice.below(10) {
        let (x, y) = (1 + dice.below(10), 2 + dice.below(5));
        let look = dice.pick(&LOOKS);
        let facing = dice.pick(&["north", "east", "south", "west"]);
        let keys = format!("id = 'p{index}', at = [{x}, {y}], facing = '{facing}', look = {look}");
        entries.push(Entry::new(dice, "entities", "npc", keys));
    }
    entries
}

/// `number` makes its id, if it is a thing.
fn random_prop(dice: &mut Dice, kind: &'static str, place: String, number: usize) -> Entry {
    let mut entry = Entry::new(dice, "props", kind, place);
    if kind == "box" || (kind != "gate" && dice.one_in(6)) {
        let effect = dice.pick(&[Effect::Lock, Effect::Gives, Effect::Toggles("f1")]);
        entry.thing = Some((format!("t{number}"), effect));
    }
    entry
}
