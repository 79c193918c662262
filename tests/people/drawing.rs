//! People on their maps.

use crate::support::files::checkout;
use crate::support::people::people_of;
use crate::support::redraw::redraw_with;
use crate::support::sandbox::Sandbox;
use crate::support::soundness::assert_output_is_sound;

fn crowd() -> Sandbox {
    let project = Sandbox::empty();
    project.copy_folder(&checkout("tests/crowd"), ".");
    project
}

/// The share of a person's opaque pixels that the preview shows, in percent.
fn share_shown(project: &Sandbox, options: &str, id: &str) -> usize {
    project.ok(&format!("town --scale 1 {options}"));
    let preview = project.picture("preview/a.png");
    let mut map = project.json("out/maps/a.json");
    map["entities"]
        .as_array_mut()
        .unwrap()
        .retain(|entity| entity["id"] == id);
    let person = people_of(project, &map, "image").remove(0);
    let (left, top) = person.corner;
    let frame = &person.frame;
    let opaque: Vec<_> = frame
        .coordinates()
        .filter(|&(x, y)| frame.pixel(x, y)[3] == 255)
        .collect();
    let is_shown = |&&(x, y): &&(u32, u32)| {
        preview.pixel(left as u32 + x, top as u32 + y) == frame.pixel(x, y)
    };
    opaque.iter().filter(is_shown).count() * 100 / opaque.len()
}

#[test]
fn the_shipped_files_redraw_a_crowd() {
    let project = crowd();
    assert_output_is_sound(&project);
    let map = project.json("out/maps/a.json");
    let empty = redraw_with(&map, &project.picture("out/maps/a.png"), &[]);
    assert!(empty != project.picture("preview/a.png"));
}

#[test]
fn people_are_sorted_with_what_is_round_them() {
    let project = crowd();
    project.ok("ship");
    for id in ["on-roof", "on-deck", "before-tree", "in-front", "by-day"] {
        assert_eq!(share_shown(&project, "", id), 100, "{id}");
    }
    for id in ["behind-tree", "behind-parapet", "behind-another"] {
        assert!((1..100).contains(&share_shown(&project, "", id)), "{id}");
    }
    assert!(share_shown(&project, "", "indoors") < 10);
    assert_eq!(share_shown(&project, "--inside", "indoors"), 100);
}

#[test]
fn people_come_and_go() {
    let project = crowd();
    project.ok("ship");
    assert!(share_shown(&project, "", "at-the-fair") < 10);
    assert_eq!(share_shown(&project, "--set fair", "at-the-fair"), 100);
    assert!(share_shown(&project, "--set fair", "by-day") < 10);
}
