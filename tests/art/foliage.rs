//! A season's rules for crowns, on an artist's own trees.

use std::collections::BTreeSet;

use crate::support::kits::with_kit;
use crate::support::picture::{Color, Picture};
use crate::support::sandbox::Sandbox;

const SUNLIT: Color = [120, 200, 80, 255];
const SHADED: Color = [20, 70, 30, 255];
const BARK: Color = [110, 70, 40, 255];
const SEASON: &str = "kits/mine/seasons/dusk.toml";

/// How many pixels the upper and the lower half of the crown each have.
const HALF_CROWN: usize = 32 * 12;
const TRUNK: usize = 6 * 16;

/// `fire` is red and `ice` is blue, from 50 to 250 in steps of 50.
const RAMPS: &str = "[ramps]\n\
    fire = ['#320000', '#640000', '#960000', '#c80000', '#fa0000']\n\
    ice = ['#000032', '#000064', '#000096', '#0000c8', '#0000fa']\n";

fn is_fire(color: Color) -> bool {
    matches!(color, [50..=255, 0, 0, 255])
}

fn is_ice(color: Color) -> bool {
    matches!(color, [0, 0, 50..=255, 255])
}

/// A square crown over a trunk, in colours that are on no ramp.
fn tree(tile: u32) -> Picture {
    let picture = Picture::from_fn(32, 40, |x, y| match (x, y) {
        (_, ..12) => SUNLIT,
        (_, ..24) => SHADED,
        (13..19, _) => BARK,
        _ => [0; 4],
    });
    picture.enlarged(tile / 16)
}

/// A town with a `birch` at each of `cells`, in a kit whose season `dusk` has `rules`.
fn orchard(rules: &str, tile: u32, cells: &str) -> Sandbox {
    let kit = format!(
        "extends = 'village'\ntile = {tile}\n{RAMPS}\
         [props.birch]\nimage = 'birch.png'\nfootprint = [2, 1]\nshadow = 'none'"
    );
    let town =
        format!("size = [30, 6]\narrival = [0, 5]\nprops = [{{ kind = 'birch', at = {cells} }}]");
    let project = with_kit(&kit, &town);
    project.write_picture("kits/mine/birch.png", &tree(tile));
    project.write(SEASON, rules);
    project
}

fn one_tree(rules: &str) -> Sandbox {
    orchard(rules, 16, "[2, 3]")
}

fn preview(project: &Sandbox, season: &str) -> Picture {
    project.ok(&format!("town --season {season} --scale 1 --deny-warnings"));
    project.picture(&format!("preview/a.{season}.png"))
}

fn places(picture: &Picture, wanted: fn(Color) -> bool) -> Vec<(u32, u32)> {
    let all = picture.coordinates();
    all.filter(|&(x, y)| wanted(picture.pixel(x, y))).collect()
}

#[test]
fn a_green_crown_turns_and_keeps_its_shading_and_its_trunk() {
    let picture = preview(&one_tree("foliage.all.turn = ['fire']"), "dusk");
    assert_eq!(picture.count([250, 0, 0, 255]), HALF_CROWN);
    assert_eq!(picture.count([50, 0, 0, 255]), HALF_CROWN);
    assert_eq!(picture.count(BARK), TRUNK);
}

#[test]
fn each_tree_takes_one_of_the_ramps() {
    let cells: Vec<[u32; 2]> = (0..14).map(|index| [2 * index, 3]).collect();
    let rules = "foliage.all.turn = ['fire', 'ice']";
    let picture = preview(&orchard(rules, 16, &format!("{cells:?}")), "dusk");
    let mut kinds = BTreeSet::new();
    for [x, _] in cells {
        let tree = picture.crop(16 * x, 0, 32, 64);
        kinds.insert([is_fire, is_ice].map(|ramp| places(&tree, ramp).len()));
    }
    assert_eq!(kinds, [[0, 2 * HALF_CROWN], [2 * HALF_CROWN, 0]].into());
}

#[test]
fn blossom_lies_within_the_sunlit_leaves_at_any_tile_size() {
    let flowers = |tile: u32| {
        let project = orchard("foliage.all.blossom = ['ice']", tile, "[2, 3]");
        let flowers = places(&preview(&project, "dusk"), is_ice);
        let scale = tile / 16;
        for (x, y) in &flowers {
            // The crown starts at [32, 24], and a flower may hang a pixel over the shade.
            assert!((32..64).contains(&(x / scale)) && (24..37).contains(&(y / scale)));
        }
        flowers.len()
    };
    let (small, large) = (flowers(16), flowers(32));
    assert!(
        (HALF_CROWN / 10..HALF_CROWN / 3).contains(&small),
        "{small}"
    );
    assert!((3 * small..5 * small).contains(&large), "{small} {large}");
}

#[test]
fn leaves_fall_on_the_ground_round_the_trunk() {
    let fallen = |count: u32| {
        let rules = format!("foliage.all = {{ turn = ['fire'], fallen = {count} }}");
        let picture = preview(&one_tree(&rules), "dusk");
        assert_eq!(picture.count(BARK), TRUNK);
        let mut leaves = places(&picture, is_fire);
        leaves.retain(|(_, y)| *y >= 48);
        assert!(leaves.iter().all(|(_, y)| (56..64).contains(y)));
        leaves
    };
    assert!(fallen(0).is_empty());
    let leaves = fallen(8);
    assert!((2 * 8..=4 * 8).contains(&leaves.len()), "{leaves:?}");
    assert!(leaves.iter().any(|(x, _)| *x < 45) && leaves.iter().any(|(x, _)| *x > 50));
}

#[test]
fn what_is_green_but_no_tree_changes_only_if_a_rule_names_it() {
    let project = one_tree("foliage.all.turn = ['fire']");
    project.write_picture("kits/mine/birch.png", &Picture::filled(20, 20, SUNLIT));
    assert_eq!(preview(&project, "dusk").count(SUNLIT), 400);
    project.write(
        SEASON,
        "foliage.a = { props = [' Birch'], turn = ['fire'] }",
    );
    assert_eq!(places(&preview(&project, "dusk"), is_fire).len(), 400);
}

#[test]
fn the_built_in_rules_serve_an_artists_tree_unless_it_is_evergreen() {
    let project = one_tree("");
    for season in ["autumn", "spring"] {
        let picture = preview(&project, season);
        assert_eq!((picture.count(SUNLIT), picture.count(BARK)), (0, TRUNK));
        let rule = "foliage.evergreen.props = ['birch']";
        project.write(&format!("kits/mine/seasons/{season}.toml"), rule);
        assert_eq!(preview(&project, season).count(SUNLIT), HALF_CROWN);
    }
}

#[test]
fn a_built_in_tree_turns_in_an_artists_season_unless_it_has_a_color() {
    let project = one_tree("foliage.all.turn = ['fire']");
    project.edit("towns/a.toml", "'birch'", "'oak'");
    let turned = places(&preview(&project, "dusk"), is_fire);
    assert!(turned.len() > 1000);
    project.edit(SEASON, "'fire'", "'fire', 'amber'");
    project.edit("towns/a.toml", "'oak'", "'oak', color = 'ice'");
    assert_eq!(places(&preview(&project, "dusk"), is_ice), turned);
}

#[test]
fn a_wrong_rule_is_refused() {
    let many = format!("turn = {:?}", ["fire"; 17]);
    for (keys, words) in [
        ("turn = ['fier']", ["`fier`", "`fire`"]),
        ("leaves = ['lef']", ["`lef`", "`leaf`"]),
        ("props = ['brich']", ["`brich`", "`birch`"]),
        ("blossom = ['ice']\nfallen = 65", ["`fallen`", "64"]),
        (&many, ["`turn`", "at most 16"]),
    ] {
        let run = one_tree(&format!("[foliage.a]\n{keys}")).run("check");
        assert_eq!(run.status, 1, "{keys}");
        let has_words = words.iter().all(|word| run.stderr.contains(word));
        assert!(has_words, "{}", run.stderr);
    }
}

#[test]
fn a_rule_with_no_effect_gets_a_warning() {
    for (file, rule, words) in [
        (SEASON, "fallen = 3", "no `turn` and no `blossom`"),
        (SEASON, "props = []", "`props` is empty"),
        (
            SEASON,
            "props = ['lamp'], turn = ['fire']",
            "nothing of it is green",
        ),
        (
            SEASON,
            "props = ['birch'], leaves = ['ice'], turn = ['fire']",
            "no colour of the ramps",
        ),
        ("kits/mine/more.toml", "turn = ['fire']", "under `seasons/`"),
    ] {
        let project = one_tree("");
        project.write(file, format!("foliage.a = {{ {rule} }}"));
        let warnings = project.warnings();
        let is_warned = matches!(&warnings[..], [only] if only.contains(words));
        assert!(is_warned, "{rule}: {warnings:?}");
    }
}
