//! The pictures that `forge town` and `forge kit` draw.

use crate::support::picture::{Color, coordinates};
use crate::support::sandbox::Sandbox;

#[test]
fn previews_are_scaled_and_only_of_what_was_asked() {
    let project = Sandbox::sample();
    project.ok("town --ship Plaza --scale 3");
    let paths: Vec<String> = project.files("preview").into_keys().collect();
    assert_eq!(paths, ["preview/plaza.night.png", "preview/plaza.png"]);
    let large = project.picture("preview/plaza.png");
    assert_eq!(large.size(), (40 * 48, 30 * 48));
    project.ok("town plaza --scale 1");
    assert!(large == project.picture("preview/plaza.png").enlarged(3));
}

#[test]
fn a_map_too_large_to_preview_is_scaled_down_or_skipped() {
    let project = Sandbox::town("size = [600, 1]\narrival = [0, 0]");
    project.ok("town");
    assert_eq!(project.picture("preview/a.png").size(), (9600, 16));
    let project = Sandbox::town("size = [1025, 1]\narrival = [0, 0]");
    assert!(project.ok("town").stderr.contains("warning[limit]"));
    assert!(!project.path("preview/a.png").exists());
}

#[test]
fn a_faulty_town_is_drawn_with_its_faults_marked() {
    const MARK: Color = [255, 32, 64, 255];
    let project = Sandbox::town(
        "size = [12, 10]\narrival = [1, 8]\nbuildings = [{ id = 'b', at = [3, 1], to = 'x' }]\n\
         props = [{ kind = 'barrel', at = [5, 6] }]",
    );
    assert_eq!(project.run("town --scale 1").status, 1);
    let picture = project.picture("preview/a.png");
    let marked: Vec<_> = coordinates(12, 10)
        .filter(|&(x, y)| picture.pixel(x * 16, y * 16) == MARK)
        .collect();
    assert_eq!(marked, [(5, 5), (5, 6)]);
}

#[test]
fn a_draft_is_previewed_and_not_shipped() {
    let project = Sandbox::town("size = [4, 4]\narrival = [0, 0]");
    project.write(
        "towns/b.toml",
        "draft = true\nsize = [4, 4]\nground = 'treacle'",
    );
    project.write("towns/c.toml", "draft = true\nsize = [4, ");
    assert!(project.ok("ship").stderr.is_empty());
    assert!(!project.path("out/maps/b.json").exists());
    let said = project.ok("town b").stderr;
    assert!(said.contains("warning[unknown-name]"));
    assert!(project.path("preview/b.png").exists());
}

#[test]
fn kit_draws_a_sheet_and_a_street() {
    let project = Sandbox::new(&[("forge.toml", "")]);
    project.ok("kit --scale 1");
    let day = project.picture("preview/kit.street.png");
    let night = project.picture("preview/kit.street.night.png");
    assert!(day.size() == night.size());
    assert!(day != night);
    assert!(project.picture("preview/kit.sheet.png").height > 600);
}

#[test]
fn grid_labels_a_preview_without_moving_it() {
    let project = Sandbox::town(
        "size = [12, 12]\narrival = [3, 3]\nentities = [{ id = 'cat', kind = 'npc', at = [6, 6] }]",
    );
    project.ok("town --scale 1");
    let plain = project.picture("preview/a.png");
    project.ok("town --scale 1 --grid");
    let labelled = project.picture("preview/a.png");
    assert_eq!(labelled.pixel(49, 48), [255, 227, 64, 255]);
    assert_eq!(labelled.pixel(97, 96), [96, 240, 255, 255]);
    assert!(plain.size() == labelled.size());
    assert!(plain.pixel(133, 37) == labelled.pixel(133, 37));
}
