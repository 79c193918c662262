//! Small projects with people, and reading what they ship.

use serde_json::Value;

use crate::support::json::{list, text};
use crate::support::kits::with_kit;
use crate::support::people::frame_of;
use crate::support::picture::Picture;
use crate::support::sandbox::Sandbox;

/// A town with a person for each of some values of `look`.
pub(super) fn town_of(looks: &[&str]) -> String {
    let mut spec = "size = [32, 32]\narrival = [0, 0]\nentities = [\n".to_owned();
    for (index, look) in looks.iter().enumerate() {
        let (x, y) = (index % 32, 3 + index / 32);
        spec += &format!("{{ id = 'p{index}', kind = 'npc', at = [{x}, {y}], look = {look} }},\n");
    }
    spec + "]\n"
}

/// That town, with a kit that adds `keys` to the built-in one.
pub(super) fn project_of(keys: &str, looks: &[&str]) -> Sandbox {
    with_kit(&format!("extends = 'village'\n{keys}"), &town_of(looks))
}

/// The sheet of each person of a map that has been shipped.
pub(super) fn sheets_of(project: &Sandbox, name: &str) -> Vec<Value> {
    let map = project.json(&format!("out/maps/{name}.json"));
    let entities = list(&map["entities"]).iter();
    entities
        .map(|entity| map["looks"][text(&entity["look"])].clone())
        .collect()
}

/// Ships a project with no warning, and gives the sheet of each person of the town `a`.
pub(super) fn shipped_sheets(project: &Sandbox) -> Vec<Value> {
    project.ok("ship --deny-warnings");
    sheets_of(project, "a")
}

/// The first frame that faces south, by day.
pub(super) fn front(project: &Sandbox, sheet: &Value) -> Picture {
    frame_of(project, sheet, "image", "south", 0)
}

/// Asserts that a project fails, with each of `words` in a message or its help.
#[track_caller]
pub(super) fn assert_refused(project: &Sandbox, words: &[&str]) {
    let run = project.run("check");
    assert_eq!(run.status, 1, "{}", run.stderr);
    for word in words {
        assert!(run.stderr.contains(word), "{word}: {}", run.stderr);
    }
}

/// Asserts that the sheets of the town `a` are the same from an ejected copy of its kit.
pub(super) fn assert_ejects_alike(project: &Sandbox) {
    let before = shipped_sheets(project);
    project.ok("kit --eject copy");
    project.write("forge.toml", "kit = 'copy'");
    project.ok("ship");
    assert_eq!(sheets_of(project, "a"), before);
}
