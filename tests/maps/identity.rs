//! What laying out says about a map apart from its text: entry ids, and the renderer's input.

use std::hash::{DefaultHasher, Hash, Hasher};

use composer::{LayoutContext, Styles};
use interiors::InteriorSpec;

use source::{Diagnostics, Source, Sources};
use town::Town;
use world::{EntryId, Map};

use crate::support::layout::{VILLAGE, sound_town};

const TOWN: &str = r#"
size = [24, 24]
arrival = [2, 2]
border = "fence"
spots = { gate = [3, 2], well = [4, 2] }
areas = [
  { terrain = "path", rect = [1, 9, 22, 1] },
  { terrain = "bridge", rect = [3, 12, 1, 1], height = 1 },
]
props = [
  { kind = "pot", at = [[2, 4], [3, 4]] },
  { kind = "fence", line = [[2, 6], [4, 6]], id = "paddock" },
]
buildings = [{ id = "inn", at = [10, 2], to = "inn" }]
entities = [{ id = "cat", kind = "pet", at = [6, 2], solid = true }]
warps = [{ at = [7, 2], to = "inn" }]
zones = [{ id = "yard", kind = "quiet", rect = [1, 1, 2, 2] }]
scatter = [{ kind = "flowers", rect = [10, 14, 8, 8], density = 0.5 }]
"#;

fn lay_out_town(text: &str) -> Town {
    sound_town(text, &world::Story::default())
}

/// The entries of the objects, warps, spots and zones. Neighbours that share one give it once.
fn entries(map: &Map) -> Vec<EntryId> {
    let mut entries: Vec<EntryId> = map.objects.iter().map(|object| object.entry).collect();
    entries.extend(map.warps.iter().map(|warp| warp.entry));
    entries.extend(map.spots.values().map(|spot| spot.entry));
    entries.extend(map.zones.iter().map(|zone| zone.entry));
    entries.dedup();
    entries
}

fn render_hash(town: &Town) -> u64 {
    let mut hasher = DefaultHasher::new();
    town.render_input.hash(&mut hasher);
    hasher.finish()
}

#[test]
fn ids_are_toml_paths() {
    let town = lay_out_town(TOWN);
    let paths: Vec<String> = entries(&town.map).iter().map(EntryId::to_string).collect();
    let objects = "props[0].at[0] props[0].at[1] props[1].line buildings[0] entities[0] areas[1] border scatter[0]";
    let warps = "buildings[0] warps[0]";
    let spots = "arrival spots[0] spots[1] props[1] buildings[0]";
    assert_eq!(
        paths.join(" "),
        format!("{objects} {warps} {spots} zones[0]")
    );
}

#[test]
fn ids_and_the_render_input_stay_when_text_moves() {
    let town = lay_out_town(TOWN);
    let moved = lay_out_town(&format!("# A comment.\n{}", TOWN.replace(" = ", "   =   ")));
    assert_eq!(entries(&moved.map), entries(&town.map));
    assert_eq!(render_hash(&moved), render_hash(&town));
}

#[test]
fn the_render_input_changes_with_the_picture() {
    let hash = render_hash(&lay_out_town(TOWN));
    for (old, new) in [
        ("\"pot\"", "\"stump\""),
        ("[1, 9, 22, 1]", "[1, 9, 21, 1]"),
        ("height = 1", "height = 2"),
        ("at = [10, 2]", "at = [10, 2], roof_shape = \"hipped\""),
    ] {
        assert_ne!(
            render_hash(&lay_out_town(&TOWN.replace(old, new))),
            hash,
            "{new}"
        );
    }
}

#[test]
fn an_inherited_entry_keeps_the_file_and_the_index_that_it_was_written_at() {
    let parent = r#"
plan = """
#CCCC#
#AAAA#
#....#
#....#
##DD##
"""
spots = { bed = [1, 2], hearth = [2, 2] }
props = [{ kind = "barrel", at = [4, 2] }]
"#;
    let child = r#"
layout = "parent"
spots = { bed = [1, 3] }
props = [{ kind = "crate", at = [4, 3] }]
"#;
    let mut sources = Sources::default();
    let mut diagnostics = Diagnostics::default();
    let [parent, child] = [("parent", parent), ("child", child)].map(|(name, text)| {
        let file = sources.add(Source::new(name, text.to_owned()));
        reader::read::<InteriorSpec>(&sources, file, &mut diagnostics).unwrap()
    });
    let interior = interiors::lay_out(
        &"child".into(),
        &child,
        &[&parent.value],
        LayoutContext {
            catalog: &VILLAGE.catalog,
            story: &world::Story::default(),
            styles: &Styles::default(),
        },
        &mut diagnostics,
    );
    assert!(!diagnostics.has_errors(), "{diagnostics:?}");
    let paths: Vec<String> = entries(&interior.unwrap().map)
        .iter()
        .map(|entry| format!("{} {entry}", sources[entry.file].path))
        .collect();
    assert_eq!(
        paths,
        [
            "parent props[0].at[0]",
            "child props[0].at[0]",
            "parent plan[26]",
            "parent spots[1]",
            "child spots[0]",
            "parent plan[26]",
        ]
    );
}
