//! Whole projects made from any bytes: several maps that name each other, with values that are
//! mostly sound and now and then wild. Mutating the text of a spec rarely gets past the reader, so
//! this is what exercises the gate.
//!
//! A fuzz target includes this file, so it uses nothing else of the tests.

use arbitrary::Unstructured;

const TOWNS: [&str; 3] = ["a", "b", "c"];
const INTERIORS: [&str; 3] = ["h", "i", "j"];
const IMPORTED: [&str; 2] = ["f", "g"];

const THING_KEYS: [&str; 9] = [
    "when", "needs", "takes", "gives", "lock", "sets", "clears", "toggles", "to",
];

#[derive(Clone, Copy, PartialEq)]
enum Setting {
    Outdoors,
    Indoors,
}

/// Each file's path and text, `forge.toml` first.
pub(crate) fn project(bytes: &[u8]) -> Vec<(String, String)> {
    let mut maker = Maker {
        bytes: Unstructured::new(bytes),
        wild_one_in: 0,
        maps: Vec::new(),
        last_id: 0,
        has_story: false,
    };
    maker.wild_one_in = maker.pick(&[0, 0, 200, 40, 12]);
    maker.has_story = maker.one_in(2);
    let towns = &TOWNS[..1 + maker.below(3)];
    let interiors = &INTERIORS[..maker.below(4)];
    let imported = &IMPORTED[..maker.pick(&[0, 0, 1, 2])];
    maker.maps = [towns, interiors, imported].concat();

    let mut files = vec![("forge.toml".to_owned(), maker.settings(imported))];
    for name in towns {
        files.push((format!("towns/{name}.toml"), maker.town(towns)));
    }
    for name in interiors {
        files.push((format!("interiors/{name}.toml"), maker.interior(interiors)));
    }
    for name in imported {
        files.push((format!("maps/{name}.tmx"), maker.tmx()));
    }
    if !imported.is_empty() && maker.one_in(3) {
        files.push(("maps/all.world".to_owned(), maker.world_file()));
    }
    files
}

/// Writes the parts of a project, taking every choice from the bytes.
struct Maker<'a> {
    bytes: Unstructured<'a>,
    /// One value in so many is wild. For 0, none is.
    wild_one_in: usize,
    /// Every map of the project.
    maps: Vec<&'static str>,
    last_id: usize,
    has_story: bool,
}

impl Maker<'_> {
    fn below(&mut self, count: usize) -> usize {
        self.bytes.choose_index(count).unwrap_or(0)
    }

    /// False once the bytes have run out, so that few bytes make a small project.
    fn one_in(&mut self, count: usize) -> bool {
        self.below(count) + 1 == count
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    fn is_wild(&mut self) -> bool {
        self.wild_one_in > 0 && self.one_in(self.wild_one_in)
    }

    /// One of `count` numbers from `least` up, unless it is wild.
    fn number(&mut self, least: i32, count: usize) -> i32 {
        if self.is_wild() {
            self.pick(&[-1, 0, 9, 40, -9, 99_999_999, -99_999_999])
        } else {
            least + self.below(count) as i32
        }
    }

    /// A cell of a town, or of a room's floor.
    fn cell(&mut self, setting: Setting) -> String {
        match setting {
            Setting::Indoors => format!("{}, {}", self.number(1, 5), self.number(2, 3)),
            Setting::Outdoors => format!("{}, {}", self.number(0, 12), self.number(0, 12)),
        }
    }

    fn rect(&mut self) -> String {
        let left = self.number(0, 8);
        let top = self.number(0, 8);
        let width = self.number(1, 5);
        let height = self.number(1, 5);
        format!("[{left}, {top}, {width}, {height}]")
    }

    fn id(&mut self) -> String {
        self.last_id += 1;
        if self.is_wild() {
            self.pick(&["'s'", "''", "'arrival'", "7"]).to_owned()
        } else {
            format!("'n{}'", self.last_id)
        }
    }

    fn map(&mut self, among: &[&'static str]) -> &'static str {
        if self.is_wild() {
            self.pick(&["gone", "aa", "h", "a", "f", ""])
        } else {
            self.pick(among)
        }
    }

    /// A destination that names a map.
    fn place(&mut self) -> String {
        let map = self.map(&self.maps.clone());
        let mut place = map.to_owned();
        if INTERIORS.contains(&map) || self.is_wild() {
            place += self.pick(&["", "", ":me", ":you"]);
        }
        let form = self.below(4);
        if self.is_wild() {
            let spot = self.pick(&["n1", "n2", "nope", "stairs", ""]);
            return format!("{place}#{spot}");
        }
        let setting = if TOWNS.contains(&map) {
            Setting::Outdoors
        } else {
            Setting::Indoors
        };
        match form {
            0 | 1 if !IMPORTED.contains(&map) => place,
            2 => format!("{place}#s"),
            _ => format!("{place}#{}", self.cell(setting)),
        }
    }

    fn destination(&mut self, setting: Setting) -> String {
        let form = self.below(8);
        if self.is_wild() {
            let wild = ["leave", "lift", "floor:h", "floor:a", "floor:", "#", ":"];
            return self.pick(&wild).to_owned();
        }
        match form {
            7 => "x".to_owned(),
            6 if setting == Setting::Indoors => "leave".to_owned(),
            _ => self.place(),
        }
    }

    /// The keys that a warp and a door share.
    fn warp_keys(&mut self, setting: Setting) -> String {
        let mut keys = if self.is_wild() {
            "facing = 'east'".to_owned()
        } else {
            format!("to = '{}'", self.destination(setting))
        };
        if self.one_in(5) {
            let key = if self.is_wild() {
                "nope"
            } else {
                self.pick(&["k", "l"])
            };
            keys += &format!(", lock = '{key}'");
        }
        if self.one_in(8) {
            keys += ", one_way = true";
        }
        keys + &self.story_keys(&["needs", "sets", "clears"], setting)
    }

    fn condition(&mut self) -> &'static str {
        if self.is_wild() {
            return self.pick(&[
                "",
                "p and",
                "(p",
                "p >= 1",
                "nope",
                "p and not p",
                "m > 9999999",
                "!p",
                "é",
            ]);
        }
        self.pick(&[
            "p",
            "not p",
            "q",
            "not q",
            "w",
            "m",
            "m >= 2",
            "m == 1 or w",
            "not (p and k)",
        ])
    }

    /// Now and then, some of the story's keys. A wild one may be any of them, or hold any value.
    fn story_keys(&mut self, allowed: &[&'static str], setting: Setting) -> String {
        let mut text = String::new();
        for &key in allowed {
            if !self.has_story || !self.one_in(if key == "when" { 3 } else { 7 }) {
                continue;
            }
            let key = if self.is_wild() {
                self.pick(&THING_KEYS)
            } else {
                key
            };
            let value = match key {
                _ if self.is_wild() => self
                    .pick(&["7", "[]", "['p', 'p']", "'w'", "'m'", "['q', 1]", "true"])
                    .to_owned(),
                "when" | "needs" => format!("'{}'", self.condition()),
                "to" => format!("'{}'", self.destination(setting)),
                "lock" => self.pick(&["'k'", "'m'"]).to_owned(),
                "takes" | "gives" => self.pick(&["'m'", "'k'", "['m', 'm']"]).to_owned(),
                "sets" => "'p'".to_owned(),
                _ => self.pick(&["'q'", "['r']"]).to_owned(),
            };
            text += &format!(", {key} = {value}");
        }
        text
    }

    /// `groups`, with groups within them down to `depth`.
    fn groups(&mut self, setting: Setting, depth: usize) -> String {
        if !self.has_story || depth == 0 {
            return String::new();
        }
        self.list("groups", 2, |maker| {
            let at = format!("at = [{}, {}]", maker.number(0, 2), maker.number(0, 1));
            let when = maker.story_keys(&["when"], setting);
            let mut lists = maker.list("entities", 2, |maker| maker.entity(setting));
            lists += &maker.list("warps", 2, |maker| maker.warp(setting));
            if setting == Setting::Outdoors || maker.is_wild() {
                lists += &maker.list("areas", 3, Self::area);
                lists += &maker.list("buildings", 2, Self::building);
            }
            if maker.is_wild() {
                lists += &maker.list("scatter", 2, Self::scatter);
            }
            lists += &maker.groups(setting, depth - 1);
            format!("{at}{when}, {}", lists.trim_end().replace('\n', ", "))
        })
    }

    fn zone(&mut self, setting: Setting) -> String {
        let id = self.id();
        let at = self.cell(setting);
        let story = self.story_keys(&["when", "sets", "clears"], setting);
        format!("id = {id}, kind = 'z', rect = [{at}, 1, 1]{story}")
    }

    /// `name = [{ … }, …]`, with fewer than `limit` entries.
    fn list(&mut self, name: &str, limit: usize, entry: impl Fn(&mut Self) -> String) -> String {
        let mut entries = Vec::new();
        for _ in 0..self.below(limit) {
            if self.is_wild() {
                entries.push("7".to_owned());
            } else {
                entries.push(format!("{{ {} }}", entry(self)));
            }
        }
        format!("{name} = [{}]\n", entries.join(", "))
    }

    fn settings(&mut self, imported: &[&str]) -> String {
        let mut text = format!("start = '{}'\nexternal = ['x']\n", self.place());
        if self.one_in(3) {
            text += &format!("entries = ['{}']\n", self.place());
        }
        text += &format!(
            "keys = {{ k = '{}', l = '{}' }}\n",
            self.place(),
            self.place()
        );
        if self.has_story {
            text = text.replace(
                "keys = { ",
                "keys = { m = { spent = true, opens = 'water' }, ",
            );
            text += "flags = { p = false, q = true, r = false, w = 'game' }\n";
            if self.one_in(2) {
                text += &format!("goal = '{}'\n", self.condition());
            }
        }
        if self.one_in(4) {
            text += "exports = ['tiled', 'godot']\n";
        }
        if !imported.is_empty() {
            text += "tiled = { maps = ['maps/*.tmx'], warp = { to = '{map}#{spot}' }, \
                     ignore = ['f#2'] }\n";
        }
        text
    }

    fn warp(&mut self, setting: Setting) -> String {
        let shape = match (self.below(6), setting) {
            // In the wall, or on the mat.
            (5, Setting::Indoors) => {
                format!("at = [{}]", self.pick(&["1, 1", "3, 1", "5, 1", "3, 5"]))
            }
            (4, Setting::Outdoors) => format!("rect = {}", self.rect()),
            _ => format!("at = [{}]", self.cell(setting)),
        };
        format!("{shape}, {}", self.warp_keys(setting)) + &self.story_keys(&["when"], setting)
    }

    fn prop(&mut self, setting: Setting) -> String {
        let kind = self.pick(&[
            "barrel", "chest", "counter", "vase", "flowers", "bed", "picture",
        ]);
        let at = self.cell(setting);
        let id = self.id();
        format!("kind = '{kind}', at = [{at}], id = {id}, properties = {{ n = 1 }}")
            + &self.story_keys(&THING_KEYS, setting)
    }

    fn entity(&mut self, setting: Setting) -> String {
        let id = self.id();
        let at = self.cell(setting);
        let solid = self.one_in(2);
        format!("id = {id}, kind = 'npc', at = [{at}], solid = {solid}")
            + &self.story_keys(&THING_KEYS, setting)
    }

    /// The keys that towns and interiors share.
    fn map_keys(&mut self, setting: Setting) -> String {
        let mut text = format!("spots.s = [{}]\n", self.cell(setting));
        text += &self.list("warps", 3, |maker| maker.warp(setting));
        text += &self.list("props", 2, |maker| maker.prop(setting));
        text += &self.list("entities", 2, |maker| maker.entity(setting));
        text += &self.groups(setting, 2);
        if self.has_story {
            text += &self.list("zones", 2, |maker| maker.zone(setting));
        }
        if self.is_wild() {
            text += self.pick(&[
                "draft = true\n",
                "oops = [\n",
                "wraps = []\n",
                "zones = [{ id = 'z', kind = 'z', terrain = 'void' }]\n",
            ]);
        }
        text
    }

    fn area(&mut self) -> String {
        let keys = if self.one_in(12) {
            "terrain = 'bridge', height = 1"
        } else {
            self.pick(&[
                "terrain = 'path'",
                "terrain = 'water'",
                "terrain = 'ledge'",
                "terrain = 'stairs'",
                "height = 1",
            ])
        };
        format!("rect = {}, {keys}", self.rect()) + &self.story_keys(&["when"], Setting::Outdoors)
    }

    fn building(&mut self) -> String {
        let shape = self.pick(&["", "", "depth = 2, ", "wings = [{ bay = 0 }], "]);
        let x = self.number(0, 9);
        let y = self.number(0, 7);
        let id = self.id();
        let width = self.number(3, 1);
        let door = self.warp_keys(Setting::Outdoors);
        format!("id = {id}, at = [{x}, {y}], width = {width}, {shape}{door}")
            + &self.story_keys(&["when"], Setting::Outdoors)
    }

    fn scatter(&mut self) -> String {
        format!("kind = 'bush', rect = {}, density = 0.5", self.rect())
    }

    fn town(&mut self, towns: &[&'static str]) -> String {
        let mut text = format!("size = [{}, {}]\n", self.number(12, 2), self.number(12, 2));
        text += &format!("arrival = [{}]\n", self.cell(Setting::Outdoors));
        if self.one_in(2) {
            let side = self.pick(&["north", "east", "south", "west"]);
            let to = self.map(towns);
            let offset = self.number(-3, 7);
            let needs = self.story_keys(&["needs"], Setting::Outdoors);
            text += &format!("edges.{side} = {{ to = '{to}', offset = {offset}{needs} }}\n");
        }
        text += &self.list("areas", 4, Self::area);
        text += &self.list("buildings", 3, Self::building);
        text += &self.list("scatter", 2, Self::scatter);
        if self.one_in(10) {
            text += "border = 'fence'\n";
        }
        text + &self.map_keys(Setting::Outdoors)
    }

    fn interior(&mut self, interiors: &[&'static str]) -> String {
        let mut text = "instances = ['me', 'you']\n".to_owned();
        let mut face = *b"#AAAAA#";
        for (column, letter, key) in [(1, b'U', "up"), (3, b'u', "down"), (5, b'L', "lift")] {
            if !self.one_in(5) {
                continue;
            }
            let floor = self.map(interiors);
            if key == "lift" {
                text += &format!("lift = ['{floor}']\n");
            } else {
                text += &format!("{key} = '{floor}'\n");
            }
            if !self.is_wild() {
                face[column] = letter;
            }
        }
        if self.is_wild() {
            text += &format!("layout = '{}'\n", self.map(interiors));
        }
        let face = String::from_utf8_lossy(&face);
        let front = self.pick(&["###D###", "###DD##", "###D###", "#######"]);
        text += &format!("plan = '''\n#CCCCC#\n{face}\n#.....#\n#.....#\n#.....#\n{front}\n'''\n");
        text + &self.map_keys(Setting::Indoors)
    }

    /// A map from Tiled, of six cells by six.
    fn tmx(&mut self) -> String {
        let tiles: Vec<&str> = (0..36)
            .map(|_| if self.one_in(8) { "1" } else { "0" })
            .collect();
        let tiles = tiles.join(",");
        let mut objects = String::new();
        for id in 1..=1 + self.below(4) {
            objects += &self.tmx_object(id);
        }
        let width = self.number(6, 1);
        format!(
            "<map width='{width}' height='6' tilewidth='16' tileheight='16'>\n\
             <layer name='collision' width='6' height='6'><data encoding='csv'>{tiles}</data>\
             </layer>\n\
             <objectgroup>\n{objects}</objectgroup></map>"
        )
    }

    /// An object with up to two destinations. The first of a map is also its spot `s`.
    fn tmx_object(&mut self, id: usize) -> String {
        let x = i64::from(self.number(-1, 8)) * 16;
        let y = i64::from(self.number(-1, 8)) * 16;
        let width = self.pick(&[16, 16, 0, 4, 64]);
        let height = self.pick(&[16, 16, 0, 4, 64]);
        let mut destinations = Vec::new();
        for _ in 0..self.below(3) {
            let mut destination = self.destination(Setting::Indoors);
            if !destination.contains('#') {
                destination += "#";
            }
            destinations.push(destination);
        }
        let to = destinations.join(";");
        let name = if id == 1 { "s" } else { "" };
        format!(
            "<object id='{id}' name='{name}' x='{x}' y='{y}' width='{width}' height='{height}'>\
             <properties><property name='to' value='{to}'/></properties></object>\n"
        )
    }

    /// Tiled's file that lays maps side by side.
    fn world_file(&mut self) -> String {
        let x = self.pick(&[96, 0, -96, 100]);
        let y = self.pick(&[0, 96, 32, 5]);
        format!(
            r#"{{ "maps": [{{ "fileName": "f.tmx" }}, {{ "fileName": "g.tmx", "x": {x}, "y": {y} }}] }}"#
        )
    }
}
