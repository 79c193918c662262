//! The rules by which parts are put together, and an artist's own parts.

use super::projects::{assert_ejects_alike, front, project_of, shipped_sheets};
use crate::support::files::checkout;
use crate::support::people::{SIDES, frame_of};
use crate::support::picture::{CLEAR, Color, Picture};

const INK: Color = [0x1a, 0x16, 0x26, 255];
const HAT: Color = [1, 2, 3, 255];

/// The top row that has an opaque pixel, and the bottom one.
fn extent(frame: &Picture) -> (u32, u32) {
    let opaque = frame
        .coordinates()
        .filter(|&(x, y)| frame.pixel(x, y)[3] == 255);
    let rows: Vec<u32> = opaque.map(|(_, y)| y).collect();
    (rows[0], rows[rows.len() - 1])
}

#[test]
fn an_own_hat_is_centred_outlined_and_hides_the_hair_above_its_brim() {
    let kit = "[hats.flat]\ny = 9\nbrim = 10\nkey.a = '#010203'\npixels = 'aaaaaaaaaa....aaaa'";
    let project = project_of(kit, &["{ hat = 'flat', hair = 'bun' }"]);
    let sheet = &shipped_sheets(&project)[0];
    let standing = front(&project, sheet);
    assert_eq!(extent(&standing).0, 8);
    let across: Vec<Color> = (3..13).map(|x| standing.pixel(x, 9)).collect();
    assert_eq!(across, [INK, INK, HAT, HAT, HAT, HAT, HAT, HAT, INK, INK]);

    let frame = |side, column| frame_of(&project, sheet, "image", side, column);
    assert_eq!(frame("south", 1).pixel(5, 10), HAT, "it drops on a step");
    assert_eq!(frame("east", 0).count(HAT), 4);
    assert!(frame("west", 2) == frame("east", 2).flipped_horizontally());
}

#[test]
fn a_child_is_shorter_and_stands_on_the_same_ground() {
    let project = project_of("", &["{}", "{ body = 'child' }"]);
    let sheets = shipped_sheets(&project);
    let [adult, child] = [0, 1].map(|index| extent(&front(&project, &sheets[index])));
    assert_eq!((adult.0 + 3, adult.1), child);
}

#[test]
fn no_built_in_part_is_cut_off_by_its_frame() {
    let wardrobe = std::fs::read_to_string(checkout("kits/village/wardrobe.toml"));
    let wardrobe: toml::Table = wardrobe.unwrap().parse().unwrap();
    let mut looks = Vec::new();
    for (table, key) in [
        ("hair", "hair"),
        ("hats", "hat"),
        ("outfits", "outfit"),
        ("items", "item"),
    ] {
        let names = wardrobe[table].as_table().unwrap().keys();
        looks.extend(names.map(|name| format!("{{ {key} = '{name}' }}")));
    }
    let project = project_of("", &looks.iter().map(String::as_str).collect::<Vec<_>>());
    for (sheet, look) in shipped_sheets(&project).iter().zip(&looks) {
        for (side, column) in SIDES
            .iter()
            .flat_map(|side| (0..3).map(move |column| (side, column)))
        {
            let frame = frame_of(&project, sheet, "image", side, column);
            for (x, y) in frame
                .coordinates()
                .filter(|&(x, y)| x == 0 || x == 15 || y == 0)
            {
                assert!(
                    [CLEAR, INK].contains(&frame.pixel(x, y)),
                    "{look} {side} {column}"
                );
            }
        }
    }
}

#[test]
fn people_are_scaled_to_the_tile() {
    let looks = ["'guard'", "'child'", "'hermit'"];
    let [small, large] = ["", "tile = 32"].map(|kit| project_of(kit, &looks));
    for (sheet, doubled) in shipped_sheets(&small).iter().zip(shipped_sheets(&large)) {
        for (side, column) in SIDES.into_iter().zip([0, 1, 2, 1]) {
            let wanted = frame_of(&small, sheet, "image", side, column).enlarged(2);
            assert!(frame_of(&large, &doubled, "image", side, column) == wanted);
        }
    }
}

#[test]
fn an_ejected_kit_ships_the_same_people() {
    for kit in ["", "tile = 24"] {
        let project = project_of(
            kit,
            &[
                "'lady'",
                "'steward'",
                "{ like = 'noble', body = 'child', hair = false }",
            ],
        );
        assert_ejects_alike(&project);
    }
}

#[test]
fn what_glows_is_bright_at_night() {
    let project = project_of("", &["{ item = 'lantern' }", "{}"]);
    let sheets = shipped_sheets(&project);
    let [lit, dark] = [0, 1].map(|index| {
        let night = frame_of(&project, &sheets[index], "night", "south", 0);
        night.pixels.iter().filter(|pixel| pixel[0] > 200).count()
    });
    assert!(lit > 0 && dark == 0);
}

#[test]
fn a_part_of_the_wrong_form_is_refused() {
    for (keys, words) in [
        ("hats.a = { pixels = 'aaaa'", "3 views side by side"),
        (
            "hats.a = { pixels = 'aaaaaa', frames = 2",
            "one frame, or 3",
        ),
        ("hats.a = { pixels = 'aaa', y = -1", "`y` must be from 0"),
        (
            "hats.a = { pixels = 'aaa', paint = { coat = 'red', trim = 'red' }",
            "different ramps",
        ),
        ("hair.a = { pixels = 'aaa', brim = 1", "unknown key `brim`"),
        (
            "bodies.a = { pixels = 'aaa', size = [0, 9999]",
            "each side of `size`",
        ),
        ("bodies.a = { pixels = 'aaa', omit = [32]", "no row 32"),
    ] {
        project_of(&format!("{keys}, key.a = 'red.1' }}"), &[]).refuses(&[words]);
    }
}
