//! The built dungeon: its walls, and the pictures of its things.

use crate::support::kits::pixel_block;
use crate::support::picture::Picture;
use crate::support::redraw::ship_and_redraw;
use crate::support::sandbox::Sandbox;

const SETTINGS: &str = "start = 'a'\n[flags]\nf = false\n[keys]\nk = 'game'\nloot = {}";
const SIDES: [&str; 4] = ["north", "east", "south", "west"];

fn hall(props: &str) -> Sandbox {
    let floor = "#..........#\n".repeat(8);
    let spec = format!(
        "wall = 'masonry'\nfloor = 'flagstones'\narrival = [1, 9]\nprops = [{props}]\n\
         plan = '''\n#CCCCCCCCCC#\n#AAAAAAAAAA#\n{floor}############\n'''"
    );
    Sandbox::new(&[("forge.toml", SETTINGS), ("interiors/a.toml", &spec)])
}

fn preview(project: &Sandbox, options: &str) -> Picture {
    project.ok(&format!("interiors --scale 1 {options}"));
    project.picture("preview/a.png")
}

#[test]
fn each_thing_has_two_pictures_of_its_own_on_every_side() {
    for (kind, keys, options) in [
        ("gate", "open = 'f'", "--set f"),
        ("narrow-gate", "open = 'f'", "--set f"),
        ("dungeon-door", "lock = 'k'", "--used t"),
        ("narrow-door", "lock = 'k'", "--used t"),
        ("chest", "gives = 'loot'", "--used t"),
        ("treasure-chest", "gives = 'loot'", "--used t"),
        ("lever", "toggles = 'f'", "--set f"),
        ("wall-lever", "toggles = 'f'", "--set f"),
    ] {
        let mut seen = vec![preview(&hall(""), "")];
        for (side, on_wall) in SIDES.into_iter().zip([[5, 10], [0, 5], [5, 1], [11, 5]]) {
            let at = if kind == "wall-lever" {
                on_wall
            } else {
                [5, 5]
            };
            let project = hall(&format!(
                "{{ kind = '{kind}', id = 't', at = {at:?}, facing = '{side}', {keys} }}"
            ));
            let (before, after) = (preview(&project, ""), preview(&project, options));
            assert!(!seen.contains(&before), "{kind} facing {side}");
            assert!(after != before && after != seen[0], "{kind} facing {side}");
            assert!(
                ship_and_redraw(&project, "a") == before,
                "{kind} facing {side}"
            );
            seen.push(before);
        }
    }
}

#[test]
fn what_is_pressed_sunk_or_broken_is_still_seen() {
    let bare = preview(&hall(""), "");
    for (keys, options) in [
        ("kind = 'switch', sets = 'f'", "--set f"),
        ("kind = 'switch', clears = 'f'", "--set f"),
        ("kind = 'spikes', open = 'f'", "--set f"),
        ("kind = 'urn', gives = 'loot'", "--used t"),
        ("kind = 'cut-bush', lock = 'k'", "--used t"),
        ("kind = 'push-boulder', lock = 'k'", "--used t"),
    ] {
        let project = hall(&format!("{{ id = 't', at = [5, 5], {keys} }}"));
        let (before, after) = (preview(&project, ""), preview(&project, options));
        assert!(before != bare && after != bare && before != after, "{keys}");
    }
}

#[test]
fn a_prop_with_no_open_picture_is_gone_while_it_is_open() {
    let project = hall("{ kind = 'barrel', at = [5, 5], open = 'f' }");
    let bare = preview(&hall(""), "");
    assert!(preview(&project, "") != bare);
    assert!(preview(&project, "--set f") == bare);
}

#[test]
fn a_missing_west_is_east_mirrored() {
    let [east, west] = ["east", "west"].map(|side| {
        let project = hall(&format!(
            "{{ kind = 'treasure-chest', at = [5, 5], facing = '{side}' }}"
        ));
        preview(&project, "").crop(5 * 16, 5 * 16, 16, 16)
    });
    let lid = [0xe6, 0x75, 0x4e, 255];
    let is_lid = |picture: &Picture| -> Vec<bool> {
        picture
            .coordinates()
            .map(|(x, y)| picture.pixel(x, y) == lid)
            .collect()
    };
    assert_ne!(is_lid(&east), is_lid(&west));
    assert_eq!(is_lid(&east.flipped_horizontally()), is_lid(&west));
}

#[test]
fn a_picture_for_the_tops_covers_the_whole_wall_at_any_tile_size() {
    let color = [1, 2, 3, 255];
    for tile in [8, 16, 24] {
        let project = hall("");
        let kit = format!(
            "extends = 'village'\ntile = {tile}\n[wallpapers.masonry]\nfrom = 'wallpapers.stripe'\n\
             top = 'grey'\n[wallpapers.masonry.tops]\nkey = {{ a = '#010203' }}\n{}",
            pixel_block("a", 2, 2)
        );
        project.write("kits/mine/kit.toml", kit);
        project.edit("forge.toml", "start", "kit = 'mine'\nstart");
        let picture = preview(&project, "");
        assert_eq!(picture.pixel(tile / 4, 5 * tile), color);
        assert_eq!(picture.pixel(5 * tile, 10 * tile + tile * 3 / 4), color);
        assert_eq!(
            picture.crop(tile, tile, 10 * tile, 9 * tile).count(color),
            0
        );
    }
}
