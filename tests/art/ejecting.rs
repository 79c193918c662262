//! `forge kit --eject` leaves out no kind of piece and no key.

use std::collections::BTreeSet;
use std::sync::Arc;

use kit::Kit;
use serde_json::Value;
use source::{Diagnostics, Sources, Span, Spanned};
use townforge::{BuiltInKits, MemoryFiles};

use crate::support::kits::{extended_kit, load_kit, pixel_block};

/// A use of every key that the built-in kit does without. A key that is added to a kit's spec belongs
/// in the built-in kit or here.
const OTHER_KEYS: &str = "
night.ink = ['#010203']
looks.drawn.sheet = { from = 'fittings.walker', paint = { skin = 'skin', hair_color = 'brick', coat = 'blue', trim = 'red', legs = 'grey', hat_color = 'wood' } }
looks.redrawn = { like = 'drawn', coat = 'red' }
walls.tiled = { from = 'props.kiosk', slice = [8, 8, 8, 8] }
walls.stepped = { from = 'walls.brick', steps.from = 'props.crate' }
roofs.tiled = { from = 'props.kiosk', slice = [8, 8, 8, 8], hipped.from = 'props.tent' }
stamps.booth = { from = 'props.kiosk', door = 0, solid = ['XX.'], snow = 12 }

[terrain.moss]
like = 'grass'
layout = 'quarters'
texture.from = 'terrain.path'
open = 'grass.3'
shore = { north = 'red.0', east = 'red.1', south = 'red.2', west = 'red.3' }
key = { a = 'texture' }
SHEET
";

/// A kit has one cliff, so the form that the built-in kit lacks needs a kit of its own.
const OTHER_CLIFF: &str = "cliffs.strips = { rim = 'red', from = 'props.crate', tall.from = 'props.tree', side.from = 'props.pot' }";

/// The keys that an ejected kit has no need of.
const NEVER_EJECTED: [&str; 11] = [
    // Other orders of a walking sheet.
    "looks.*.sheet.layout",
    "looks.*.sheet.rows",
    "looks.*.sheet.transposed",
    "looks.*.sheet.north",
    "looks.*.sheet.east",
    "looks.*.sheet.south",
    "looks.*.sheet.west",
    // It stands alone, and its colours have been checked.
    "extends",
    "palette",
    "sheets",
    // Another way to write `stand`.
    "props.*.walk",
];

/// Second spellings of keys.
const OTHER_SPELLINGS: [&str; 5] = ["hair_colour", "hat_colour", "colour", "colours", "stories"];

/// Kits that between them use every key.
fn kits() -> [Kit; 2] {
    let sheet = pixel_block("a", 80, 16);
    [
        OTHER_KEYS.replace("SHEET", sheet.trim()).as_str(),
        OTHER_CLIFF,
    ]
    .map(extended_kit)
}

fn ejected(kit: &Kit) -> MemoryFiles {
    let mut files = MemoryFiles::default();
    for (path, bytes) in kit::eject(kit).unwrap() {
        files.insert(format!("kits/mine/{path}"), bytes);
    }
    files
}

/// Everything in a kit whose pieces have all been made, but for where it was written.
fn contents(kit: &Kit) -> String {
    let text = format!("{:?} {:?}", kit.catalog, kit.art);
    let mut parts = text.split("Span {");
    let mut contents = parts.next().unwrap().to_owned();
    for part in parts {
        contents += part.split_once('}').unwrap().1;
    }
    contents
}

#[test]
fn an_ejected_kit_reads_back_to_the_same_pieces() {
    for kit in kits() {
        assert_reads_back(&kit);
    }
}

fn assert_reads_back(kit: &Kit) {
    let (copy, diagnostics) = load_kit("mine", &ejected(kit));
    let mut copy = copy.unwrap_or_else(|| panic!("{diagnostics:?}"));
    // Only a kit that extends no other has this note.
    Arc::get_mut(&mut copy.catalog).unwrap().hint = None;
    // This looks at every piece, and so makes it.
    kit::eject(&copy).unwrap();

    let (before, after) = (contents(kit), contents(&copy));
    let same = before
        .bytes()
        .zip(after.bytes())
        .take_while(|(a, b)| a == b)
        .count();
    let around = |text: &str| text[same.saturating_sub(200)..text.len().min(same + 200)].to_owned();
    assert_eq!(around(&before), around(&after));
}

/// Adds the path of each key that `schema` allows, such as `props.*.light`, without the picture keys.
fn add_allowed(root: &Value, schema: &Value, path: &str, paths: &mut BTreeSet<String>) {
    if let Some(pointer) = schema["$ref"].as_str() {
        return add_allowed(root, root.pointer(&pointer[1..]).unwrap(), path, paths);
    }
    for choice in ["allOf", "anyOf"]
        .iter()
        .filter_map(|key| schema[key].as_array())
        .flatten()
    {
        add_allowed(root, choice, path, paths);
    }
    if schema["additionalProperties"].is_object() {
        add_allowed(
            root,
            &schema["additionalProperties"],
            &format!("{path}*."),
            paths,
        );
    }
    let picture_keys = &root["definitions"]["ArtKeys"]["properties"];
    for (key, inner) in schema["properties"].as_object().into_iter().flatten() {
        let is_picture_key = !path.is_empty() && picture_keys.get(key).is_some();
        if !is_picture_key && !OTHER_SPELLINGS.contains(&key.as_str()) {
            paths.insert(format!("{path}{key}"));
            add_allowed(root, inner, &format!("{path}{key}."), paths);
        }
    }
}

fn has_path(value: &toml::Value, path: &str) -> bool {
    let (key, rest) = path.split_once('.').unwrap_or((path, ""));
    let mut entries = value.as_table().into_iter().flatten();
    entries.any(|(name, inner)| {
        (key == "*" || name == key) && (rest.is_empty() || has_path(inner, rest))
    })
}

#[test]
fn an_ejected_kit_has_every_key_of_the_schema() {
    let schema: Value = serde_json::from_str(&townforge::schema("kit").unwrap()).unwrap();
    let mut paths = BTreeSet::new();
    add_allowed(&schema, &schema, "", &mut paths);
    assert!(paths.contains("props.*.light"));
    // Fittings have the keys of props, and are written by the same code.
    paths.retain(|path| !path.starts_with("fittings."));
    // The table `snow` is a season's.
    paths.retain(|path| path.split('.').next() != Some("snow"));
    // Likewise the `paint` of every part is written as that of a sheet is.
    paths.retain(|path| path.starts_with("looks.") || !path.contains(".paint."));
    for kit in kits() {
        let files = kit::eject(&kit).unwrap();
        let (_, text) = files.iter().find(|(path, _)| path == "kit.toml").unwrap();
        let written: toml::Value = toml::from_slice(text).unwrap();
        paths.retain(|path| !has_path(&written, path));
    }
    let (project, sources) = (MemoryFiles::default(), &mut Sources::default());
    let name = Spanned::new("village".to_owned(), Span::default());
    let kit = kit::load(
        &name,
        &project,
        &BuiltInKits,
        sources,
        &mut Diagnostics::default(),
    );
    let seasons = kit::eject_seasons(&kit.unwrap().unwrap(), &project, &BuiltInKits, sources);
    for (file, text) in seasons.unwrap().unwrap() {
        if file.ends_with(".toml") {
            let written: toml::Value = toml::from_slice(&text).unwrap();
            paths.retain(|path| !has_path(&written, path));
        }
    }
    assert_eq!(paths, NEVER_EJECTED.map(str::to_owned).into());
}
