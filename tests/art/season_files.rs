//! A season as data in a kit: what its files change, and what they may not.

use crate::support::kits::{KIT_LAWN, pixel_block, with_kit};
use crate::support::picture::{Color, Picture};
use crate::support::sandbox::Sandbox;

const TEAL: Color = [0, 200, 200, 255];
const GOLD: Color = [250, 200, 0, 255];
const PLUM: Color = [120, 0, 120, 255];
const SEASON: &str = "kits/mine/seasons/dusk.toml";

/// A town with one teal `post` of 4 by 4 pixels, in a kit that has the season `dusk`.
fn project(season: &str) -> Sandbox {
    let kit = format!(
        "extends = 'village'\nramps = {{ teal = ['#00c8c8'], gold = ['#fac800'] }}\n\
         [props.post]\nfootprint = [1, 1]\nshadow = 'none'\nkey = {{ a = 'teal' }}\n{}",
        pixel_block("a", 4, 4)
    );
    let town = format!("{KIT_LAWN}props = [{{ kind = 'post', at = [3, 3] }}]");
    Sandbox::new(&[
        ("forge.toml", "kit = 'mine'"),
        ("kits/mine/kit.toml", &kit),
        (SEASON, season),
        ("towns/a.toml", &town),
    ])
}

fn preview(project: &Sandbox, season: &str) -> Picture {
    project.ok(&format!("town --season {season} --scale 1 --deny-warnings"));
    Picture::open(&project.path(&format!("preview/a.{season}.png")))
}

fn redrawn(name: &str, ramp: &str, side: usize) -> String {
    let pixels = pixel_block("a", side, side);
    format!("[props.{name}]\nkey = {{ a = '{ramp}' }}\n{pixels}")
}

#[test]
fn a_season_recolours_a_ramp_by_day_and_by_night() {
    let project = project("ramps.teal = ['#780078']\nnight.teal = ['#fac800']");
    let day = preview(&project, "dusk");
    assert_eq!((day.count(PLUM), day.count(TEAL)), (16, 0));
    let night = Picture::open(&project.path("preview/a.dusk.night.png"));
    assert_eq!(night.count(GOLD), 16);
    assert_eq!(preview(&project, "summer").count(TEAL), 16);
}

#[test]
fn an_image_changes_with_the_ramp_that_its_colours_are_on() {
    let project = project("ramps.teal = ['#780078']");
    project.write("kits/mine/post.png", Picture::filled(5, 5, TEAL).to_png());
    project.write("kits/mine/more.toml", "props.pole.image = 'post.png'");
    project.edit("towns/a.toml", "'post'", "'pole'");
    assert_eq!(preview(&project, "dusk").count(PLUM), 25);
}

#[test]
fn a_season_redraws_a_piece_or_changes_some_of_its_keys() {
    let swapped = project("props.post.swap = { teal = 'gold' }");
    assert_eq!(preview(&swapped, "dusk").count(GOLD), 16);
    // It is wider than its cell, and its `shadow` holds.
    let picture = preview(&project(&redrawn("post", "gold", 20)), "dusk");
    assert_eq!(picture.count(GOLD), 400);
    assert_eq!(
        picture.differences(&preview(&swapped, "dusk")).len(),
        400 - 16
    );
}

#[test]
fn a_season_may_extend_another_and_lie_in_a_folder() {
    let project = project(&redrawn("post", "teal", 6));
    project.write("kits/mine/Seasons/Late/a.TOML", "extends = ' Dusk'");
    project.write("kits/mine/Seasons/Late/b.toml", "ramps.teal = ['#780078']");
    assert_eq!(preview(&project, "late").count(PLUM), 36);
    project.write(SEASON, "extends = 'late'");
    let errors = project.run("check").stderr;
    assert!(errors.contains("ends up extending itself"), "{errors}");
}

#[test]
fn a_later_kits_piece_and_ramp_stand_in_an_inherited_season() {
    let season = format!("ramps.late = ['#fac800']\n{}", redrawn("post", "gold", 6));
    let project = project(&season);
    project.write("forge.toml", "kit = 'yours'");
    project.write("kits/yours/kit.toml", "extends = 'mine'");
    assert_eq!(preview(&project, "dusk").count(GOLD), 36);

    let own = format!(
        "extends = 'mine'\nramps.late = ['#780078']\n{}",
        redrawn("post", "late", 5)
    );
    project.write("kits/yours/kit.toml", own);
    assert_eq!(preview(&project, "dusk").count(PLUM), 25);
}

#[test]
fn a_folder_of_seasons_alone_adds_to_the_built_in_kit() {
    let project = Sandbox::town(&format!(
        "{KIT_LAWN}props = [{{ kind = 'barrel', at = [3, 3] }}]"
    ));
    let season = format!("ramps.mine = ['#fac800']\n{}", redrawn("barrel", "mine", 3));
    project.write("kits/village/seasons/dusk.toml", season);
    assert_eq!(preview(&project, "dusk").count(GOLD), 9);
}

#[test]
fn a_towns_own_season_holds_in_any_other_and_a_room_has_none() {
    let project = project("ramps.teal = ['#780078']");
    project.write(
        "forge.toml",
        "kit = 'mine'\nstart = 'a'\nentries = ['room']\nlints.dead-end = 'allow'",
    );
    project.write(
        "interiors/room.toml",
        "size = [7, 7]\nprops = [{ kind = 'post', at = [2, 3] }]",
    );
    project.write(
        "towns/a.toml",
        format!(
            "season = 'Dusk '\nwarps = [{{ at = [8, 8], to = 'room' }}]\n{}",
            project.read("towns/a.toml")
        ),
    );
    assert_eq!(preview(&project, "summer").count(PLUM), 16);
    project.ok("ship room --season dusk --scale 1");
    assert_eq!(
        Picture::open(&project.path("out/maps/a.png")).count(PLUM),
        16
    );
    assert_eq!(
        Picture::open(&project.path("preview/room.dusk.png")).count(TEAL),
        16
    );
}

#[test]
fn a_season_cannot_change_what_layout_knows() {
    for (table, key) in [
        ("props.post.footprint = [2, 1]", "footprint"),
        ("props.post.walk = true", "walk"),
        ("props.post.solid = ['.']", "solid"),
        ("props.post.light = 2", "light"),
        ("props.post.on = 'water'", "on"),
        ("terrain.water.walk = true", "walk"),
        ("terrain.path.like = 'grass'", "like"),
        ("terrain.pier.structure.form = 'arches'", "form"),
        ("terrain.path.structure.rim = 'red'", "structure"),
        ("doors.door-wood.bays = 2", "bays"),
        ("towers.keep.cap = 'cone'", "cap"),
    ] {
        project(table).refuses(&[&format!("a season cannot change `{key}`")]);
    }
    assert!(
        project("props.post.footprint = [1, 1]")
            .warnings()
            .is_empty()
    );
}

#[test]
fn a_stamp_keeps_its_size() {
    let stamp = |side| {
        format!(
            "[stamps.hut]\nkey = {{ a = 'teal' }}\n{}",
            pixel_block("a", side, 32)
        )
    };
    let project = project(&stamp(48));
    project.write("kits/mine/hut.toml", stamp(32));
    project.refuses(&["the stamp `hut` is 2 by 2 tiles"]);
}

#[test]
fn a_season_that_nothing_ships_still_has_its_messages() {
    project("ramps.teal = ['#000000', '#ffffff']")
        .refuses(&["as many stops in a season as in the kit: 1"]);
    project("night.tael = ['#000000']").refuses(&["no ramp named `tael`"]);
    project("tile = 32").refuses(&["a season has the `tile` of its kit"]);
    project("extends = 'dawn'").refuses(&["no season named `dawn`"]);
    for (season, words) in [
        (redrawn("psot", "gold", 4), "the kit has no `props.psot`"),
        (
            "floors.boards.shade = 1".to_owned(),
            "does not show indoors",
        ),
        ("props.post.ms = 9".to_owned(), "`ms` has no effect"),
    ] {
        let warnings = project(&season).warnings();
        assert!(
            warnings.len() == 1 && warnings[0].contains(words),
            "{warnings:?}"
        );
    }
    let lender = format!(
        "props.post.from = 'props.spare'\n{}",
        redrawn("spare", "gold", 4)
    );
    assert!(project(&lender).warnings().is_empty());
}

#[test]
fn the_names_of_seasons_are_checked_where_they_are_written() {
    let project = project("");
    for (seasons, words) in [
        ("['dsuk']", "the kit `mine` has no season named `dsuk`"),
        ("['dusk', 'Dusk']", "defined twice"),
        ("['night']", "no season may be named `night`"),
    ] {
        project.write("forge.toml", format!("kit = 'mine'\nseasons = {seasons}"));
        project.refuses(&[words]);
    }
    project.write("forge.toml", "kit = 'mine'");
    for command in ["town --ship --season dsuk", "kit --season dsuk"] {
        let run = project.run(command);
        assert!(
            run.status == 2 && run.stderr.contains("`dusk`"),
            "{}",
            run.stderr
        );
    }
    assert!(!project.path("out").exists());
    project.write("towns/a.toml", format!("season = 'dawn'\n{KIT_LAWN}"));
    project.refuses(&["no season named `dawn`"]);
}

#[test]
fn the_contact_sheet_shows_a_season() {
    let project = project("ramps.teal = ['#780078']");
    project.ok("kit --season dusk --scale 1");
    let sheet = Picture::open(&project.path("preview/kit.sheet.dusk.png"));
    assert!(sheet.count(PLUM) >= 16 && sheet.count(TEAL) == 0);
}

#[test]
fn an_ejected_kit_has_its_seasons() {
    let project = Sandbox::sample();
    project.ok("kit --eject copy");
    let seasons = ["winter", "spring", "autumn", "desert", "burnt"];
    let draw = || {
        for season in seasons {
            project.ok(&format!(
                "town harbour farm willowmere --season {season} --scale 1 --deny-warnings"
            ));
        }
        let pictures = project.files("preview").into_iter();
        pictures
            .map(|(path, png)| (path, Picture::from_png(&png)))
            .collect::<Vec<_>>()
    };
    let before = draw();
    project.edit("forge.toml", "\"village\"", "\"copy\"");
    for ((path, before), (_, after)) in before.iter().zip(draw()) {
        assert_eq!(before.differences(&after).len(), 0, "{path}");
    }
    let spring = project.read("kits/copy/seasons/spring/season.toml");
    assert!(spring.contains("[terrain.grass]") && !spring.contains("[props.barrel]"));
}

/// A project whose kit adds `keys` to the built-in one, with `town` on a lawn.
fn village_with(keys: &str, town: &str) -> Sandbox {
    with_kit(
        &format!("extends = 'village'\n{keys}"),
        &format!("{KIT_LAWN}{town}"),
    )
}

fn drawn_in(project: &Sandbox, season: &str) -> Picture {
    project.ok(&format!("town --season {season} --scale 1"));
    project.picture(&format!("preview/a.{season}.png"))
}

#[test]
fn a_kits_own_trees_stand_in_the_woods_in_every_season() {
    let tree = format!("ramps.teal = ['#00c8c8']\n{}", redrawn("pine", "teal", 20));
    let project = village_with(&tree, "props = [{ kind = 'woods', rect = [1, 1, 7, 6] }]");
    for season in ["summer", "winter", "desert"] {
        assert!(drawn_in(&project, season).count(TEAL) > 100, "{season}");
    }
}

#[test]
fn a_kits_ramp_takes_over_none_that_a_built_in_season_adds() {
    let trees = "props = [{ kind = 'blossom', at = [1, 4] }, { kind = 'pine', at = [5, 4] }]";
    let project = village_with("ramps = { gold = ['#00c8c8'], fir = ['#00c8c8'] }", trees);
    assert_eq!(drawn_in(&project, "autumn").count(TEAL), 0);
}

#[test]
fn a_ramp_that_a_season_adds_must_be_used() {
    let project = project("ramps.gras = ['#780078']");
    let messages = project.run("check").stderr;
    for words in ["no-effect", "no ramp `gras`", "`grass`"] {
        assert!(messages.contains(words), "{messages}");
    }
    project.write("kits/mine/plum.png", Picture::filled(4, 4, PLUM).to_png());
    for usage in [
        "props.post.swap = { teal = 'gras' }",
        "props.post.image = 'plum.png'",
        "foliage.all.turn = ['gras']",
        "snow.ramp = 'gras'",
    ] {
        project.write(SEASON, format!("ramps.gras = ['#780078']\n{usage}"));
        project.ok("check --deny-warnings");
    }
    project.write(
        SEASON,
        "extends = 'winter'\nramps.village-bank = ['#780078']",
    );
    project.ok("check --deny-warnings");
}

#[test]
fn a_shorter_ramp_keeps_its_brightness_in_an_inherited_season() {
    let kit = format!(
        "ramps.leaf = ['#184020', '#409040']\n{}",
        redrawn("p", "leaf.1", 4)
    );
    let props = "props = [{ kind = 'p', at = [1, 1] }, { kind = 'tree', at = [4, 5] }]";
    let spring = drawn_in(&village_with(&kit, props), "spring");
    // The middle stop of spring's `leaf`, and its lightest.
    assert!(spring.count([0x62, 0xae, 0x4c, 255]) >= 16);
    assert_eq!(spring.count([0xdc, 0xf4, 0x88, 255]), 0);
}
