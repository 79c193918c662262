//! `forge lint`, and the same rules in `forge kit`.

use crate::support::aseprite::AsepriteFile;
use crate::support::corpus::corpus;
use crate::support::files::files;
use crate::support::kits::{pixel_block, with_kit};
use crate::support::picture::{Color, Picture};
use crate::support::run::{Run, run};
use crate::support::sandbox::Sandbox;

const COLORS: [(&str, [u8; 3]); 10] = [
    ("water-d", [30, 70, 130]),
    ("water-m", [50, 110, 170]),
    ("water-l", [110, 170, 210]),
    ("soil-d", [80, 55, 40]),
    ("soil-m", [115, 85, 60]),
    ("soil-l", [150, 115, 80]),
    ("rock-d", [70, 70, 80]),
    ("rock-m", [105, 105, 115]),
    ("rock-l", [145, 145, 150]),
    ("green-m", [70, 130, 60]),
];

const LAYOUT: &str = "[water]\nmask16 = 0\ntiles = [19]\nopen = 'water-m'\n\
    shore = { north = 'water-d', west = 'water-d', east = 'water-l', south = 'water-l' }\n\
    [soil]\ntiles = [16, 17]\n[rock]\ntiles = [18]\n";

fn color(name: &str) -> Color {
    let (_, [red, green, blue]) = *COLORS.iter().find(|(known, _)| *known == name).unwrap();
    [red, green, blue, 255]
}

/// The bit that an artist believes each side to have in the index of a `mask16` tile.
#[derive(Clone, Copy)]
struct SideBits {
    north: u32,
    east: u32,
    south: u32,
    west: u32,
}

const RIGHT_BITS: SideBits = SideBits {
    north: 1,
    east: 2,
    south: 4,
    west: 8,
};

/// Sixteen water tiles in mask order, two soils, a rock and a second open water.
fn sheet(bits: SideBits) -> Picture {
    Picture::from_fn(64, 80, |x, y| {
        let tile = y / 16 * 4 + x / 16;
        let x = x % 16;
        let y = y % 16;
        match tile {
            0..16 => water(bits, tile, tile, x, y),
            16 | 17 => speckled("soil", tile, x, y),
            18 => speckled("rock", tile, x, y),
            _ => water(bits, tile, 0, x, y),
        }
    })
}

/// A pixel of water, with a bank on each side whose bit is set in `mask`: dark to the north and
/// west, light elsewhere.
fn water(bits: SideBits, tile: u32, mask: u32, x: u32, y: u32) -> Color {
    let is_bank = |bit: u32, depth: u32, along: u32| {
        mask & bit != 0 && (depth == 0 || (depth == 1 && along % 4 < 2))
    };
    if is_bank(bits.north, y, x) || is_bank(bits.west, x, y) {
        color("water-d")
    } else if is_bank(bits.east, 15 - x, y) || is_bank(bits.south, 15 - y, x) {
        color("water-l")
    } else if (2..14).contains(&x) && (2..14).contains(&y) {
        speckled("water", tile, x, y)
    } else {
        color("water-m")
    }
}

/// A pixel of a material's middle shade, with a few dark and light specks. Those lie elsewhere from
/// tile 17 on.
fn speckled(material: &str, tile: u32, x: u32, y: u32) -> Color {
    let shift = if tile < 17 { 0 } else { 7 };
    let shade = match (x / 2 + y * 5 + shift) % 16 {
        0 => "d",
        9 => "l",
        _ => "m",
    };
    color(&format!("{material}-{shade}"))
}

fn lint(sheet: &Picture) -> Run {
    let mut palette = "GIMP Palette\n".to_owned();
    for (name, [red, green, blue]) in COLORS {
        palette += &format!("{red} {green} {blue}\t{name}\n");
    }
    let folder = Sandbox::new(&[("valley.gpl", &palette), ("layout.toml", LAYOUT)]);
    folder.write_picture("sheet.png", sheet);
    folder.run("lint sheet.png --palette valley.gpl --layout layout.toml --message-format json")
}

#[test]
fn a_sound_sheet_has_no_findings() {
    let run = lint(&sheet(RIGHT_BITS));
    assert_eq!(run.status, 0);
    assert_eq!(
        run.stderr,
        "checked 172 joins, 2752 pixel pairs and 68 shore edges: 0 findings\n"
    );
}

#[test]
fn swapping_east_and_south_spoils_eight_tiles() {
    let swapped = SideBits {
        east: RIGHT_BITS.south,
        south: RIGHT_BITS.east,
        ..RIGHT_BITS
    };
    let run = lint(&sheet(swapped));
    let tiles: Vec<String> = run
        .messages()
        .iter()
        .map(|finding| finding.split(" of ").next().unwrap().to_owned())
        .collect();
    assert_eq!(
        tiles,
        [2, 3, 4, 5, 10, 11, 12, 13].map(|tile| format!("shore: tile {tile}"))
    );
    assert_eq!(run.status, 1);
}

#[test]
fn six_pixels_of_reeds_make_ten_faults() {
    let mut reeds = sheet(RIGHT_BITS);
    reeds.paste(&Picture::filled(3, 2, color("green-m")), 5, 14);
    let findings = lint(&reeds).messages();
    assert_eq!(findings.len(), 10);
    let seams = findings
        .iter()
        .filter(|finding| finding.starts_with("seam"));
    assert_eq!(seams.count(), 9);
    assert_eq!(
        findings[0],
        "seam: tile 0 of `water` above tile 0: green-m meets water-m at column 5"
    );
}

#[test]
fn a_stray_colour_is_reported_once_with_its_first_pixel() {
    let mut strayed = sheet(RIGHT_BITS);
    let nearly_soil = [116, 85, 60, 255];
    strayed.set_pixel(0, 70, nearly_soil);
    strayed.set_pixel(9, 66, nearly_soil);
    let expected = "off-palette: #74553c, first at pixel [9, 66], is off the palette; \
                    the nearest entry is #73553c `soil-m`";
    assert_eq!(lint(&strayed).messages(), [expected]);
}

#[test]
fn a_heavier_variant_is_a_warning() {
    let mut patched = sheet(RIGHT_BITS);
    patched.paste(&Picture::filled(7, 6, color("soil-l")), 20, 68);
    let run = lint(&patched);
    let findings = run.messages();
    assert_eq!(run.status, 0);
    assert_eq!(findings.len(), 1);
    assert!(findings[0].starts_with("variant-weight: tile 17 of `soil` is lighter"));
}

#[test]
fn a_sheet_of_the_wrong_size_is_refused() {
    let findings = lint(&Picture::clear(64, 78)).messages();
    assert!(findings[0].starts_with("bad-picture: this sheet is 64 by 78"));
    let findings = lint(&Picture::clear(64, 64)).messages();
    assert!(findings[0].starts_with("out-of-bounds: there is no tile 19"));
}

#[test]
fn every_palette_format_holds_the_same_colours() {
    let folder = Sandbox::empty();
    let colors = [[1, 2, 3, 255], [250, 0, 16, 128], [9, 9, 9, 0]];
    folder.write_picture("a.png", &Picture::from_fn(3, 1, |x, _| colors[x as usize]));
    for (palette, status) in [
        (
            "\u{feff}GIMP Palette\r\nName: x\r\nColumns: 2\r\n#\r\n  1   2   3\tone two\r\n\
             250 0 16\r\n",
            0,
        ),
        ("GIMP Palette\nChannels: RGBA\n1 2 3 255 a\n250 0 16 9 b", 0),
        ("JASC-PAL\n0100\n2\n1 2 3\n250 0 16", 0),
        ("010203\n\n#FA0010bb\n", 0),
        ("010203\n", 1),
        ("JASC-PAL\n0100\n3\n1 2 3\n250 0 16", 1),
        ("GIMP Palette\n1 2 300\n", 1),
        ("", 1),
    ] {
        folder.write("colours", palette);
        assert_eq!(
            folder.run("lint a.png --palette colours").status,
            status,
            "{palette}"
        );
    }
}

#[test]
fn the_palettes_of_the_corpus_are_read() {
    let Some(palettes) = corpus("palettes") else {
        return;
    };
    let folder = Sandbox::empty();
    folder.write_picture("a.png", &Picture::clear(1, 1));
    let mut refused = Vec::new();
    for path in files(&palettes, "").into_keys() {
        if ![".gpl", ".pal", ".hex"]
            .iter()
            .any(|ending| path.ends_with(ending))
        {
            continue;
        }
        let mut lint = folder.command("lint a.png --palette");
        if run(lint.arg(palettes.join(&path))).status != 0 {
            refused.push(path);
        }
    }
    assert_eq!(refused, ["colorpalettecodable/empty.pal"]);
}

#[test]
fn the_built_in_kit_passes_its_own_lints() {
    let run = Sandbox::new(&[("forge.toml", "")]).ok("kit --scale 1");
    assert!(run.stdout.ends_with(": 0 findings\n"));
    assert!(!run.stdout.contains("checked 0 joins"));
}

#[test]
fn a_kit_is_held_to_the_same_rules() {
    let torn = pixel_block("a", 16, 16).replacen('a', "b", 1);
    let project = with_kit(
        &format!(
            "extends = 'village'\n[terrain.t]\nletter = 't'\n\
             key = {{ a = 'dirt.3', b = 'leaf.3' }}\n{torn}"
        ),
        "size = [1, 1]\narrival = [0, 0]",
    );
    let run = project.run("kit --scale 1 --message-format json");
    assert_eq!(
        run.messages()[1],
        "seam: variant 0 of `t` west of variant 0: dirt-3 meets leaf-3 at row 0"
    );

    project.write("kits/mine/mine.hex", "e2c388");
    project.edit("kits/mine/kit.toml", "\n", "\npalette = 'mine.hex'\n");
    project.refuses(&["off-palette", "#5cab44, first at pixel [0, 0]"]);
    project.edit("forge.toml", "\n", "\nlints = { off-palette = 'warn' }\n");
    let said = project.ok("ship").stderr;
    assert!(said.starts_with("warning[off-palette]"));
}

#[test]
fn a_colour_of_an_inherited_palette_is_still_held_to_the_kits_own() {
    let prop = |name: &str| format!("[props.{name}]\nkey = {{ a = 'leaf.3' }}\npixels = 'a'");
    let base = format!("extends = 'village'\npalette = 'own.hex'\n{}", prop("one"));
    let mine = format!("extends = 'base'\npalette = 'own.hex'\n{}", prop("two"));
    let project = with_kit(&mine, "size = [1, 1]\narrival = [0, 0]");
    project.write("kits/base/kit.toml", base);
    project.write("kits/base/own.hex", "5cab44");
    project.write("kits/mine/own.hex", "5cab44");
    project.ok("check");
    project.write("kits/mine/own.hex", "e2c388");
    project.refuses(&["off-palette", "the nearest entry is #e2c388"]);
}

#[test]
fn names_that_only_spell_a_colour_are_no_materials() {
    let kit = "palette = 'p.gpl'\n[ramps]\nmoss = ['#3ca370']\nlawn = ['#3ca370', '#8fde5d']\n\
               [terrain.t]\nletter = 't'\npixels = 'ab'\nkey = { a = 'lawn.0', b = 'lawn.1' }";
    for (names, status) in [
        (["3ca370", "8fde5d"], 0),
        (["#3CA370", "#8FDE5D"], 0),
        (["Index 0", "Index 1"], 0),
        (["(60, 163, 112)", "(143, 222, 93)"], 0),
        (["moss", "lime"], 1),
    ] {
        let project = with_kit(kit, "");
        project.write(
            "kits/mine/p.gpl",
            format!(
                "GIMP Palette\n60 163 112\t{}\n143 222 93\t{}\n",
                names[0], names[1]
            ),
        );
        assert_eq!(project.run("kit --scale 1").status, status, "{names:?}");
    }
}

#[test]
fn every_frame_of_a_sheet_is_linted() {
    let folder = Sandbox::new(&[("p.hex", "010000")]);
    let two_frames = AsepriteFile::numbered(1, 1, &[100; 2], &[]);
    folder.write("a.aseprite", two_frames.bytes());
    let findings = folder
        .run("lint a.aseprite --palette p.hex --message-format json")
        .messages();
    assert_eq!(findings.len(), 1, "{findings:?}");
    assert!(
        findings[0].contains("#020000, first at pixel [0, 0] of frame 2,"),
        "{findings:?}"
    );
}

#[test]
fn an_ejected_kit_keeps_the_colours_that_its_shores_must_have() {
    let project = with_kit(
        "extends = 'village'\n[terrain.t]\nletter = 't'\nimage = 'sheet.png'\n\
         rect = [0, 0, 64, 64]\nlayout = 'mask16'\nopen = '#326eaa'\n\
         shore = { north = '#1e4682', west = '#1e4682', east = '#6eaad2', south = '#6eaad2' }",
        "size = [1, 1]\narrival = [0, 0]",
    );
    let swapped = SideBits {
        east: RIGHT_BITS.south,
        south: RIGHT_BITS.east,
        ..RIGHT_BITS
    };
    project.write_picture("kits/mine/sheet.png", &sheet(swapped));
    let count_shore_findings = || {
        let findings = project
            .run("kit --scale 1 --message-format json")
            .messages();
        let of_shores = findings.iter().filter(|text| text.starts_with("shore"));
        of_shores.count()
    };
    assert_eq!(count_shore_findings(), 8);
    project.ok("kit --eject painted");
    project.edit("forge.toml", "mine", "painted");
    assert_eq!(count_shore_findings(), 8);
}
