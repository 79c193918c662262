//! `--set` and `--used`, and the cache.

use townforge::{PreviewOptions, Project};

use crate::support::picture::Picture;
use crate::support::sandbox::Sandbox;

fn project() -> Sandbox {
    Sandbox::new(&[
        (
            "forge.toml",
            "[lints]\nnever-happens = 'allow'\n[flags]\nfair = true\nwinter = 'game'\nlit = false\n\
             [keys]\ngem = {}\nmap = 'game'",
        ),
        (
            "towns/a.toml",
            "size = [12, 4]\narrival = [0, 3]\nprops = [\n\
             { kind = 'barrel', at = [0, 1], when = 'fair' },\n\
             { kind = 'barrel', at = [2, 1], when = 'winter' },\n\
             { kind = 'barrel', at = [4, 1], when = 'gem >= 2' },\n\
             { kind = 'barrel', at = [6, 1], when = 'map' },\n\
             { kind = 'chest', at = [8, 1], id = 'Chest', gives = 'gem' },\n\
             { kind = 'lever', at = [10, 1], id = 'lever', toggles = ['lit', 'fair'] },\n]\n\
             entities = [{ id = 'ann', kind = 'npc', at = [5, 2], when = 'lit' }]",
        ),
    ])
}

fn preview(project: &Sandbox, options: &str) -> Picture {
    project.ok(&format!("town --scale 1 {options}"));
    project.picture("preview/a.png")
}

#[test]
fn each_option_changes_what_it_names_in_a_new_game() {
    let project = project();
    let new_game = preview(&project, "");
    for (options, columns) in [
        (
            "--set fair --set winter=false --set gem --set map=1",
            &[][..],
        ),
        ("--set FAIR=False", &[0]),
        ("--set winter", &[2]),
        ("--set gem=5 --set gem=2", &[4]),
        ("--set map=0", &[6]),
        ("--used chest", &[8]),
        ("--used lever", &[]),
        ("--set lit=true --set winter", &[2, 10]),
    ] {
        let changed = preview(&project, options).differences(&new_game);
        // A shadow falls on the next column too.
        let has_changed = |column: &u32| changed.iter().any(|(x, _)| x / 32 * 2 == *column);
        assert_eq!(
            (0..12).filter(has_changed).collect::<Vec<_>>(),
            columns,
            "{options}"
        );
    }
}

#[test]
fn the_grid_names_only_who_is_there() {
    let project = project();
    let entity_color = [96, 240, 255, 255];
    assert_eq!(preview(&project, "--grid").count(entity_color), 0);
    assert!(preview(&project, "--grid --set lit").count(entity_color) > 0);
}

#[test]
fn a_bad_stage_is_refused_before_anything_is_written() {
    let project = project();
    for (args, says) in [
        ("town --set wintr", "did you mean `winter`?"),
        ("interiors --set fair=2", "`true` or `false`"),
        ("ship a --set gem=-1", "a count from 0 to 1000000"),
        ("ship a --set gem=1000001", "a count from 0 to 1000000"),
        ("town --ship a --set chest", "`--used chest`"),
        ("town --used chets", "did you mean `Chest`?"),
        ("ship --set winter", "only the maps that are named"),
        ("ship --check --set winter", "cannot be used with"),
    ] {
        let run = project.run(args);
        assert!(
            run.status == 2 && run.stderr.contains(says),
            "{args}: {}",
            run.stderr
        );
    }
    assert!(!project.path("out").exists() && !project.path("preview").exists());
}

#[test]
fn a_stage_never_changes_what_ships() {
    let staged = project();
    staged.ok("ship a --set winter --used chest");
    let plain = project();
    plain.ok("ship");
    assert!(staged.out() == plain.out());
}

#[test]
fn the_library_previews_a_stage() {
    let project = project();
    let wanted = preview(&project, "--set winter --used chest");
    project.remove("preview");
    let options = PreviewOptions {
        set: vec![" winter = true ".to_owned()],
        used: vec!["chest".to_owned()],
        ..PreviewOptions::default()
    };
    let mut build = Project::find(project.root()).unwrap().check().unwrap();
    build.preview(None, &["a".to_owned()], options).unwrap();
    assert!(project.picture("preview/a.png") == wanted);
}

#[test]
fn the_cache_sees_every_edit_to_the_story() {
    let project = project();
    project.edit(
        "forge.toml",
        "[lints]",
        "exports = ['tiled', 'godot']\n[lints]",
    );
    let area = "areas = [{ terrain = 'meadow', rect = [1, 0, 3, 3], when = 'winter' }]\nprops";
    project.edit("towns/a.toml", "props", area);
    project.ok("ship");
    for (path, from, to) in [
        ("towns/a.toml", "3], when = 'winter'", "3], when = 'lit'"),
        ("towns/a.toml", "meadow", "woodland"),
        ("towns/a.toml", "gem >= 2", "gem >= 3"),
        ("towns/a.toml", "['lit', 'fair']", "['fair', 'lit']"),
        ("forge.toml", "lit = false", "lit = true"),
    ] {
        let before = project.out();
        project.edit(path, from, to);
        project.ok("ship");
        let fresh = project.fresh_copy();
        fresh.ok("ship");
        assert!(
            project.out() != before && project.out() == fresh.out(),
            "{to}"
        );
    }
}
