//! The examples of the manual work.

use std::collections::BTreeMap;
use std::fs;

use serde_json::Value;

use crate::support::files::checkout;
use crate::support::json::list;
use crate::support::manual::{CodeBlock, code_blocks, code_blocks_in, page, pages};
use crate::support::picture::{Picture, gradient};
use crate::support::sandbox::Sandbox;

/// Does what a block of TOML or a diff says. Its first line ends in the path of the file.
fn apply_block(project: &Sandbox, block: &CodeBlock) {
    let (heading, body) = block.text.split_once('\n').unwrap();
    let path = heading.rsplit(' ').next().unwrap();
    if block.language == "diff" {
        project.edit(path, &marked_lines(body, '-'), &marked_lines(body, '+'));
    } else if heading.contains("the end of") {
        project.write(path, project.read(path) + body);
    } else {
        project.write(path, body);
    }
}

/// The lines of a diff that start with a mark, without it.
fn marked_lines(diff: &str, mark: char) -> String {
    diff.split_inclusive('\n')
        .filter_map(|line| line.strip_prefix(mark))
        .collect()
}

/// Runs a block of commands. They must succeed with no warning, or else fail with the error that the
/// page shows as `text`. What it shows as `console` is part of their output.
fn run_commands(project: &Sandbox, commands: &str, shown: Option<&CodeBlock>) {
    for line in commands.lines() {
        let args = line.strip_prefix("forge ").unwrap();
        if args == "play" {
            // It would never end.
            continue;
        }
        let run = project.run(args);
        let fails = shown.is_some_and(|shown| shown.language == "text");
        assert_eq!(run.status, if fails { 1 } else { 0 }, "{}", run.stderr);
        assert!(fails || run.stderr.is_empty(), "{}", run.stderr);
        let printed = if fails { &run.stderr } else { &run.stdout };
        for line in shown.iter().flat_map(|shown| shown.text.lines()) {
            assert!(printed.contains(line), "{printed}");
        }
    }
}

/// Does all that a page's blocks say, in an empty folder.
fn follow(page: &str) -> Sandbox {
    let project = Sandbox::empty();
    let blocks = code_blocks(page);
    let mut blocks = blocks.iter().peekable();
    while let Some(block) = blocks.next() {
        if block.language == "toml" || block.language == "diff" {
            apply_block(&project, block);
        } else {
            let shown = blocks.next_if(|next| ["text", "console"].contains(&&*next.language));
            run_commands(&project, &block.text, shown);
        }
    }
    project
}

#[test]
fn the_people_page_ships_four_looks() {
    assert_eq!(follow("people.md").files("out/people").len(), 2 * 4);
}

#[test]
fn the_story_page_leads_from_one_guard_to_a_proved_dungeon() {
    let keep = follow("story.md").json("out/maps/keep.json");
    assert_eq!(list(&keep["things"]).len(), 6);
}

#[test]
fn the_tutorial_leads_to_a_village_with_a_bakery() {
    let project = follow("tutorial.md");
    let village = project.json("out/maps/village.json");
    assert!(
        list(&village["warps"])
            .iter()
            .any(|warp| warp["map"] == "bakery")
    );

    let shown = checkout("docs/pictures/tutorial.png");
    if std::env::var_os("UPDATE_PICTURES").is_some() {
        fs::copy(project.path("preview/village.png"), &shown).unwrap();
    }
    assert!(
        Picture::open(&shown) == project.picture("preview/village.png"),
        "run docs/pictures/update"
    );
}

#[test]
fn the_manual_leads_from_one_png_to_a_house() {
    let [prop_piece, prop, house_pieces, house] = &code_blocks_in("own-art.md", "toml")[..] else {
        panic!("the page has four specs");
    };
    let project = Sandbox::empty();
    project.ok("init");
    project.edit("forge.toml", "kit = \"village\"", "kit = 'mine'");
    project.write("kits/mine/kit.toml", format!("{prop_piece}{house_pieces}"));
    project.write_picture("kits/mine/well.png", &gradient(32, 32));
    project.write_picture("kits/mine/roof.png", &gradient(48, 32));
    project.write_picture("kits/mine/wall.png", &gradient(48, 32));
    let town = "towns/village.toml";
    project.edit(town, "props = [", &format!("props = [{prop}"));
    project.write(town, project.read(town) + house);

    let map = project.shipped("village");
    let objects = list(&map["objects"]);
    assert!(objects.iter().any(|object| object["kind"] == "well"));
    assert!(objects.iter().any(|object| object["id"] == "cabin"));
}

#[test]
fn the_short_examples_work() {
    let project = Sandbox::new(&[
        ("forge.toml", "kit = 'k'"),
        ("interiors/room.toml", "size = [8, 7]\ninstances = ['me']"),
    ]);
    project.write("kits/k/kit.toml", &code_blocks_in("kits.md", "toml")[0]);
    let lawn = "size = [12, 9]\narrival = [0, 8]\nprops = [{ kind = 'bollard', at = [0, 0] }]\n";
    project.write(
        "towns/a.toml",
        lawn.to_owned() + &code_blocks_in("../README.md", "toml")[0],
    );
    assert_eq!(list(&project.shipped("a")["objects"]).len(), 2);

    project.write("tiles.toml", &code_blocks_in("lint.md", "toml")[0]);
    project.write(
        "valley.gpl",
        "GIMP Palette\n0 0 9 water-m\n0 0 9 water-d\n0 0 9 water-l",
    );
    project.write_picture("tiles.png", &Picture::filled(64, 80, [0, 0, 9, 255]));
    assert!(
        project
            .ok(code_blocks_in("lint.md", "sh")[0]
                .strip_prefix("forge ")
                .unwrap())
            .stdout
            .contains("68 shore edges")
    );

    let default_features = |manifest: &str| {
        let manifest: Value = toml::from_str(manifest).unwrap();
        manifest["build-dependencies"]["townforge"]["default-features"]
            .as_bool()
            .unwrap()
    };
    let shown = default_features(&code_blocks_in("builds.md", "toml")[0]);
    let real = default_features(&page("../examples/build-script/Cargo.toml"));
    assert_eq!(shown, real);
}

#[test]
fn the_shore_of_the_reference_has_no_message() {
    let project = Sandbox::town(&code_blocks_in("specs.md", "toml")[0]);
    assert_eq!(project.warnings(), [""; 0]);
    assert_eq!(project.shipped("a")["objects"][0]["kind"], "rail");
}

#[test]
fn the_caves_of_the_reference_are_open() {
    let project = Sandbox::town(&code_blocks_in("specs.md", "toml")[1]);
    project.write("interiors/room.toml", "size = [6, 6]");
    assert_eq!(project.warnings(), [""; 0]);
    assert_eq!(project.shipped("a")["letters"][4], "%%%E%%%EE%%%");
}

#[test]
fn the_grotto_of_the_underground_page_has_no_message() {
    let project =
        Sandbox::town("size = [3, 1]\narrival = [0, 0]\nwarps = [{ at = [2, 0], to = 'grotto' }]");
    let blocks = code_blocks("underground.md");
    let grotto = blocks
        .iter()
        .find(|block| block.text.contains("/grotto.toml"));
    apply_block(&project, grotto.unwrap());
    assert_eq!(project.warnings(), [""; 0]);
    assert_eq!(
        project.shipped("grotto")["letters"][4],
        "#kkkkkk%%%^^%%%%%#"
    );
}

#[test]
fn the_vault_of_the_underground_page_takes_every_one_of_its_things() {
    let project = Sandbox::empty();
    let blocks = code_blocks("underground.md");
    for block in blocks.iter().filter(|block| block.text.contains("vault")) {
        apply_block(&project, block);
    }
    assert_eq!(project.warnings(), [""; 0]);
    let route = project.ok("route").stdout;
    for id in ["plate", "urn", "door", "lever", "chest"] {
        assert!(route.contains(&format!("`{id}`")), "{route}");
    }
}

#[test]
fn the_roof_and_the_room_of_the_reference_are_furnished() {
    let blocks = code_blocks_in("specs.md", "toml");
    for (key, row, expected) in [("stair =", 1, ".oRooR"), ("cutaway =", 3, "..XoFF")] {
        let block = blocks.iter().find(|block| block.contains(key)).unwrap();
        let project = Sandbox::town(&format!("size = [12, 9]\narrival = [0, 8]\n{block}"));
        assert_eq!(project.warnings(), [""; 0]);
        let map = project.shipped("a");
        assert_eq!(&map["letters"][row].as_str().unwrap()[..6], expected);
    }
}

#[test]
fn every_season_of_the_seasons_page_changes_a_town() {
    let project =
        Sandbox::town("size = [9, 9]\narrival = [0, 8]\nprops = [{ kind = 'tree', at = [3, 4] }]");
    for block in code_blocks("seasons.md") {
        if block.language == "toml" {
            apply_block(&project, &block);
        }
    }
    project.ok("ship a --deny-warnings");
    let plain = Picture::open(&project.path("preview/a.png"));
    for file in project.files("kits").keys() {
        let season = file.rsplit(['/', '.']).nth(1).unwrap();
        project.ok(&format!("town --season {season}"));
        assert!(Picture::open(&project.path(&format!("preview/a.{season}.png"))) != plain);
    }
}

#[test]
fn no_page_has_a_spec_that_no_test_runs() {
    // That of tiled.md is run in `import::warps`, and the others here.
    let tested = BTreeMap::from([
        ("../README.md", 1),
        ("builds.md", 1),
        ("kits.md", 1),
        ("lint.md", 1),
        ("own-art.md", 4),
        ("people.md", 3),
        ("seasons.md", 2),
        ("specs.md", 6),
        ("story.md", 4),
        ("tiled.md", 1),
        ("tutorial.md", 2),
        ("underground.md", 4),
    ]);
    let pages = pages();
    let mut shown = BTreeMap::new();
    for name in &pages {
        let count = code_blocks_in(name, "toml").len();
        if count > 0 {
            shown.insert(name.as_str(), count);
        }
    }
    assert_eq!(shown, tested);
}
