//! An artist's own walking sheets.

use serde_json::{Value, json};

use super::projects::{assert_ejects_alike, assert_refused, front, project_of, shipped_sheets};
use crate::support::aseprite::{AsepriteFile, FORWARD, Tag};
use crate::support::people::{SIDES, frame_of};
use crate::support::picture::{CLEAR, Picture};
use crate::support::sandbox::Sandbox;
use crate::support::soundness::assert_output_is_sound;

const WIDTH: u32 = 21;
const HEIGHT: u32 = 26;

/// A project whose one person is cut from so many frames across and down. A pixel's red and green are the column and
/// the row of its frame, and its blue is its x within that.
fn with_sheet(keys: &str, columns: u32, rows: u32) -> Sandbox {
    let kit = format!("[looks.mine.sheet]\nimage = 'mine.png'\n{keys}");
    let project = project_of(&kit, &["'mine'"]);
    let picture = Picture::from_fn(columns * WIDTH, rows * HEIGHT, |x, y| {
        [
            (x / WIDTH) as u8,
            (y / HEIGHT) as u8,
            (x % WIDTH) as u8,
            255,
        ]
    });
    project.write_picture("kits/mine/mine.png", &picture);
    project
}

/// For each side, the top left pixel of one column of a shipped sheet, without its alpha.
fn corners(project: &Sandbox, sheet: &Value, column: i32) -> [[u8; 3]; 4] {
    SIDES.map(|side| {
        let [rgb @ .., _] = frame_of(project, sheet, "image", side, column).pixel(0, 0);
        rgb
    })
}

#[test]
fn each_layout_ships_in_one_order() {
    for (layout, columns, rows, stand, walk) in [
        ("walker", 3, [0, 1, 2, 3], 0, json!([1, 0, 2, 0])),
        ("rpgmaker", 3, [3, 2, 0, 1], 1, json!([0, 1, 2, 1])),
        ("rpgmaker-2000", 3, [0, 1, 2, 3], 1, json!([0, 1, 2, 1])),
        ("rpgmaker-xp", 4, [3, 2, 0, 1], 0, json!([1, 2, 3, 0])),
        ("lpc", 9, [0, 3, 2, 1], 0, json!([1, 2, 3, 4, 5, 6, 7, 8])),
    ] {
        let project = with_sheet(&format!("layout = '{layout}'"), columns, 4);
        let sheet = &shipped_sheets(&project)[0];
        assert_eq!(
            corners(&project, sheet, 2),
            rows.map(|row| [2, row, 0]),
            "{layout}"
        );
        assert_eq!((&sheet["stand"], &sheet["walk"]), (&json!(stand), &walk));
        assert_eq!(sheet["frame"], json!([WIDTH, HEIGHT]));
    }
}

#[test]
fn an_order_can_be_spelt_out_and_a_missing_side_is_mirrored() {
    let keys = "rows = ['west', 'south']\ncolumns = 5\ntransposed = true\nstand = 5\nwalk = [2, 3]\nms = 90\nfeet = 20";
    let project = with_sheet(keys, 2, 5);
    let sheet = &shipped_sheets(&project)[0];
    let last = WIDTH as u8 - 1;
    assert_eq!(
        corners(&project, sheet, 3),
        [[1, 3, 0], [0, 3, last], [1, 3, 0], [0, 3, 0]]
    );
    let fields = ["stand", "walk", "ms", "offset"].map(|field| &sheet[field]);
    assert_eq!(json!(fields), json!([4, [1, 2], 90, [-3, -4]]));
    assert_output_is_sound(&project);
    assert_ejects_alike(&project);
}

#[test]
fn the_sides_of_an_aseprite_file_are_its_tags() {
    let kit = "[looks.mine.sheet]\nimage = 'mine.aseprite'\nsouth.tag = 'down'\nnorth.tag = 'up'\neast.tag = 'side'";
    let project = project_of(kit, &["'mine'"]);
    let tags = [("down", 0), ("up", 2), ("side", 4)]
        .map(|(name, first)| Tag::new(name, first, first + 1, FORWARD));
    let file = AsepriteFile::numbered(8, 12, &[70; 6], &tags);
    project.write("kits/mine/mine.aseprite", file.bytes());
    let sheet = &shipped_sheets(&project)[0];
    assert_eq!(
        corners(&project, sheet, 1).map(|[red, ..]| red),
        [4, 6, 2, 6]
    );
    assert_eq!((&sheet["ms"], &sheet["walk"]), (&json!(70), &json!([0, 1])));

    project.edit("kits/mine/kit.toml", "north.tag = 'up'", "north.frame = 3");
    project.refuses(&["as many frames"]);
}

#[test]
fn a_figure_in_a_roomy_frame_stands_on_its_feet_and_takes_a_shadow_and_paint() {
    let sheet = "rows = ['south'], columns = 1, key.a = 'red.2', pixels = '''\n\
                 ......aa......\n......aa......\n..............\n..............\n..............\n'''";
    let kit = format!(
        "looks.a.sheet = {{ paint.coat = 'red', {sheet} }}\nlooks.b.sheet = {{ shadow = false, {sheet} }}"
    );
    let project = project_of(&kit, &["'a'", "'b'", "{ like = 'a', coat = 'blue' }"]);
    let sheets = shipped_sheets(&project);
    assert_eq!(sheets[0]["offset"], json!([1, 13]));
    let [shaded, bare, blue] = [0, 1, 2].map(|index| front(&project, &sheets[index]));
    assert!((1..255).contains(&shaded.pixel(6, 2)[3]));
    assert_eq!(bare.pixel(6, 2), CLEAR);
    assert_eq!(blue.pixel(6, 0), [0x46, 0x6d, 0xb4, 255]);
}

#[test]
fn a_sheet_that_cannot_be_cut_is_refused() {
    for (keys, words) in [
        (
            "layout = 'rpgmaker-xp'",
            "63 by 104 pixels cannot be 4 by 4 frames",
        ),
        ("layout = 'rpg-maker'", "`rpgmaker`"),
        ("rows = ['south', 'south']", "each once"),
        ("rows = []", "each once"),
        ("columns = 0", "`columns` must be"),
        ("stand = 4", "no frame 4"),
        ("walk = [0]", "no frame 0"),
        ("walk = []", "`walk` lists from 1"),
        ("ms = [1, 2]", "one pace"),
        ("feet = 999", "`feet` must be"),
        ("south = 3", "`south` should be"),
        ("[looks.mine]\nhat = 'cap'", "takes no `hat`"),
        ("[looks.mine]\nlike = 'guard'", "not both"),
    ] {
        assert_refused(&with_sheet(keys, 3, 4), &[words]);
    }
}
