//! Small worlds, and short ways to play them.

use serde_json::{Value, json};
use townforge_runtime::{Action, Input, Outcome, Side, Walker, World};

/// A world of open towns, 5 cells by 3. The walker starts on `[1, 1]` of `a`. Each value gives the
/// fields in which the manifest, or a map, differs from that.
pub(crate) fn world(manifest: Value, a: Value, b: Value) -> World {
    let plain_manifest = json!({
        "version": 2,
        "start": { "map": "a", "land": [1, 1] },
        "keys": {},
        "maps": ["a", "b"],
        "files": {},
    });
    let files = json!({
        "manifest.json": overlaid(plain_manifest, manifest),
        "maps/a.json": overlaid(plain_map("a"), a),
        "maps/b.json": overlaid(plain_map("b"), b),
    });
    World::load_with(|path| Ok(files[path].to_string().into_bytes())).unwrap()
}

/// A world in which only `a` has anything, and the key `small` is used up by the lock that it opens.
pub(crate) fn town(a: Value) -> World {
    world(json!({ "spent": ["small"] }), a, json!({}))
}

fn plain_map(name: &str) -> Value {
    json!({
        "version": 2, "name": name, "kind": "town", "size": [5, 3], "tile": 16,
        "letters": [".....", ".....", "....."],
        "legend": {
            ".": { "is": "grass", "walk": true },
            "o": { "is": "solid", "walk": false },
            "w": { "is": "water", "walk": false },
        },
        "atlas": { "image": "", "night": "", "columns": 1, "count": 0, "margin": 0, "spacing": 0 },
        "ground": [], "objects": [], "windows": [], "lights": [], "animations": [], "warps": [],
        "doors": {}, "edges": [], "spots": {}, "entities": [], "zones": [],
    })
}

pub(crate) fn overlaid(mut base: Value, fields: Value) -> Value {
    for (name, value) in fields.as_object().unwrap() {
        base[name] = value.clone();
    }
    base
}

/// A walker at the start, who holds one of each key for each time that it is listed.
pub(crate) fn walker<'a>(world: &'a World, keys: &[&str]) -> Walker<'a> {
    let mut walker = Walker::at_start(world).unwrap();
    for &key in keys {
        let count = walker.story.count(key);
        walker.story.set_count(&key.into(), count + 1);
    }
    walker
}

pub(crate) fn step<'a>(walker: &mut Walker<'a>, side: Side) -> Outcome<'a> {
    walker.act(&Input::new(Action::Step(side)))
}

pub(crate) fn use_thing<'a>(walker: &mut Walker<'a>, id: &str) -> Outcome<'a> {
    walker.act(&Input::new(Action::Use(id.into())))
}

pub(crate) fn set(walker: &mut Walker, flag: &str) {
    walker.story.set_flag(&flag.into(), true);
}

/// The flags that are true, in order of name.
pub(crate) fn flags(walker: &Walker) -> String {
    Vec::from_iter(walker.story.flags.iter().cloned()).join(" ")
}

pub(crate) fn place(walker: &Walker) -> String {
    let cell = walker.position().cell;
    format!("{} {},{}", walker.map().data.name, cell.x, cell.y)
}
