//! Output grows with the number of conditional entries, and not with their combinations.

use super::random_stages::{assert_draws_alike, options};
use crate::oracle::dice::Dice;
use crate::support::json::{list, number};
use crate::support::kits::pixel_block;
use crate::support::sandbox::Sandbox;
use crate::support::stage::Stage;

/// A town whose `field` has these entries, each of which may ask about the flag of its own number.
fn project(field: &str, entries: &[String]) -> Sandbox {
    let flags: String = (0..64).map(|index| format!("f{index} = false\n")).collect();
    let settings =
        format!("exports = ['tiled']\n[lints]\nnever-happens = 'allow'\n[flags]\n{flags}");
    let town = format!(
        "size = [12, 9]\narrival = [0, 8]\n{field} = [{}]",
        entries.join(",\n")
    );
    Sandbox::new(&[("forge.toml", &settings), ("towns/a.toml", &town)])
}

/// How many tiles the patches have, and the atlas, with so many entries that each have their own flag.
fn output_size(field: &str, count: usize, keys: impl Fn(usize) -> String) -> (usize, i32) {
    let entry = |index| format!("{{ {}, when = 'f{index}' }}", keys(index));
    let entries: Vec<String> = (0..count).map(entry).collect();
    let map = project(field, &entries).shipped("a");
    let patches = list(&map["patches"]).iter();
    let tiles = patches.map(|patch| list(&patch["cells"]).len()).sum();
    (tiles, number(&map["atlas"]["count"]))
}

#[test]
fn entries_on_one_cell_add_up() {
    for kind in ["mushrooms", "rosette"] {
        let keys = |_| format!("kind = '{kind}', at = [3, 2]");
        let (few, few_in_atlas) = output_size("props", 4, keys);
        let (many, many_in_atlas) = output_size("props", 40, keys);
        assert_eq!((many, many_in_atlas), (10 * few, few_in_atlas), "{kind}");
    }
}

#[test]
fn areas_on_one_another_take_a_patch_for_each_terrain() {
    let keys = |index: usize| {
        format!(
            "terrain = '{}', rect = [2, 2, 4, 4]",
            ["sand", "path"][index % 2]
        )
    };
    assert_eq!(
        output_size("areas", 20, keys),
        output_size("areas", 2, keys)
    );
}

fn tile_of_a_floor(index: usize) -> String {
    format!(
        "terrain = 'path', rect = [{}, {}, 1, 1]",
        4 + index % 3,
        3 + index / 3
    )
}

#[test]
fn areas_side_by_side_do_not_multiply() {
    let (tiles, in_atlas) = output_size("areas", 9, tile_of_a_floor);
    // A whole tile for each guise would be 511 on the middle cell alone.
    assert!(tiles < 9 * 60 && in_atlas < 250, "{tiles}, {in_atlas}");
}

#[test]
fn areas_side_by_side_are_still_exact() {
    let entry = |index| format!("{{ {}, when = 'f{index}' }}", tile_of_a_floor(index));
    let story = project("areas", &(0..9).map(entry).collect::<Vec<_>>());
    story.ok("ship");
    let mut dice = Dice::new();
    for round in 0..5 {
        let on: Vec<usize> = (0..9).filter(|_| round == 0 || !dice.one_in(3)).collect();
        let stage = Stage {
            values: on.iter().map(|index| (format!("f{index}"), 1)).collect(),
            ..Stage::default()
        };
        story.ok(&format!("town --scale 1 {}", options(&stage)));
        let entry = |index: &usize| format!("{{ {} }}", tile_of_a_floor(*index));
        let plain = project("areas", &on.iter().map(entry).collect::<Vec<_>>());
        plain.ok("ship a --scale 1");
        assert_draws_alike(&story, &plain, "a", &stage, &options(&stage));
    }
}

/// So many flat pictures that can be seen through, in a shadow. Each has its own flag, or no `when`.
fn stains(count: usize, have_whens: bool) -> Sandbox {
    let entry = |index| {
        let when = if have_whens {
            format!(", when = 'f{index}'")
        } else {
            String::new()
        };
        format!("{{ kind = 'stain', at = [3, 2]{when} }}")
    };
    let mut entries: Vec<String> = (0..count).map(entry).collect();
    entries.push("{ kind = 'barrel', at = [2, 2] }".to_owned());
    let project = project("props", &entries);
    project.edit("forge.toml", "exports", "kit = 'mine'\nexports");
    let pixels = pixel_block("a", 16, 16);
    let kit =
        format!("extends = 'village'\n[props.stain]\nstand = 'flat'\nkey.a = 'light'\n{pixels}");
    project.write("kits/mine/kit.toml", kit);
    project
}

#[test]
fn pictures_that_show_through_one_another_are_exact() {
    let story = stains(3, true);
    story.ok("ship a --scale 1 --set f0 --set f2");
    let plain = stains(2, false);
    plain.ok("ship a --scale 1");
    let stage = Stage {
        values: [("f0".to_owned(), 1), ("f2".to_owned(), 1)].into(),
        ..Stage::default()
    };
    assert_draws_alike(&story, &plain, "a", &stage, "two stains of three");
}

#[test]
fn too_many_pictures_that_show_through_one_another_are_refused() {
    let project = stains(40, true);
    let says = "the story changes the picture of [3, 2] in more than 4096 ways";
    let ship = project.run("ship --message-format json");
    assert_eq!(ship.errors(), [format!("limit: in `a`, {says}")]);
    let preview = project.ok("town --message-format json");
    assert_eq!(
        preview.messages(),
        [format!("limit: `a` is not previewed: {says}")]
    );
}
