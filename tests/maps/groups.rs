//! A group is its entries, moved by its `at` and given its `when`.

use std::fmt::Write;

use world::{EntryId, Story};

use crate::support::layout::sound_town;
use crate::support::sandbox::Sandbox;

const SETTINGS: &str = "external = ['x']\nflags = { fair = true, late = 'game' }";

/// Every kind of entry and of shape, moved by `[x, y]`, and each with the keys `more`.
fn district([x, y]: [i32; 2], more: &str) -> String {
    let cell = |dx: i32, dy: i32| format!("{}, {}", x + dx, y + dy);
    let mut text = format!("spots.corner = [{}]\n", cell(0, 0));
    let mut list = |name: &str, entries: &[String]| {
        let tables: Vec<String> = entries
            .iter()
            .map(|keys| format!("{{ {keys}{more} }}"))
            .collect();
        writeln!(text, "{name} = [{}]", tables.join(", ")).unwrap();
    };
    list(
        "areas",
        &[
            format!("terrain = 'water', ellipse = [{}, 4, 3]", cell(0, 12)),
            format!(
                "terrain = 'sand', line = [[{}], [{}]]",
                cell(6, 12),
                cell(9, 12)
            ),
        ],
    );
    list(
        "buildings",
        &[
            format!(
                "id = 'inn', at = [{}], to = 'x', wings = [{{ bay = 1 }}]",
                cell(1, 0)
            ),
            format!("id = 'shop', door_at = [{}], to = 'x'", cell(10, 4)),
        ],
    );
    list(
        "props",
        &[
            format!(
                "id = 'keg', kind = 'barrel', at = [[{}], [{}]]",
                cell(0, 8),
                cell(2, 8)
            ),
            format!("kind = 'fence', ring = [{}, 3, 3]", cell(11, 11)),
        ],
    );
    list(
        "entities",
        &[format!(
            "id = 'cat', kind = 'pet', solid = true, at = [{}]",
            cell(5, 8)
        )],
    );
    list(
        "warps",
        &[
            format!("at = [{}], to = 'x'", cell(7, 8)),
            format!("rect = [{}, 2, 1], to = 'x'", cell(9, 8)),
        ],
    );
    list(
        "zones",
        &[format!(
            "id = 'yard', kind = 'quiet', rect = [{}, 2, 2]",
            cell(6, 9)
        )],
    );
    text
}

fn shipped_town(lists: &str) -> String {
    let town = format!("size = [22, 22]\narrival = [0, 21]\n{lists}");
    let project = Sandbox::new(&[("forge.toml", SETTINGS), ("towns/a.toml", &town)]);
    project.ok("ship");
    project.read("out/maps/a.json")
}

#[test]
fn a_group_ships_as_its_entries_would_where_it_puts_them() {
    let scatter =
        |x| format!("scatter = [{{ kind = 'flowers', rect = [{x}, 1, 9, 9], density = 0.5 }}]");
    let grouped = format!(
        "[[groups]]\nat = [3, 0]\n{}{}",
        district([0, 2], ""),
        scatter(1)
    );
    assert_eq!(
        shipped_town(&grouped),
        shipped_town(&(district([3, 2], "") + &scatter(4)))
    );
}

#[test]
fn groups_within_groups_add_their_cells_and_join_their_conditions() {
    let grouped = format!(
        "[[groups]]\nat = [5, -1]\nwhen = 'fair'\n[[groups.groups]]\nat = [-2, 3]\nwhen = 'not late'\n{}",
        district([0, 0], "")
    );
    let plain = district([3, 2], ", when = 'fair and not late'");
    assert_eq!(shipped_town(&grouped), shipped_town(&plain));
}

#[test]
fn a_group_moves_a_building_that_its_style_places() {
    let style = |at| format!("styles.hut = {{ at = {at}, to = 'x' }}\n");
    let building = "buildings = [{ id = 'hut', style = 'hut' }]";
    let grouped = format!("{}[[groups]]\nat = [4, 5]\n{building}", style("[1, 1]"));
    assert_eq!(
        shipped_town(&grouped),
        shipped_town(&(style("[5, 6]") + building))
    );
}

#[test]
fn an_interior_has_the_groups_of_its_layout_and_its_own() {
    let group = |at, id| {
        format!("[[groups]]\nat = {at}\nentities = [{{ id = '{id}', kind = 'k', at = [1, 1] }}]")
    };
    let project = Sandbox::new(&[
        ("forge.toml", ""),
        (
            "towns/a.toml",
            "size = [3, 1]\narrival = [0, 0]\nwarps = [{ at = [2, 0], to = 'child' }]",
        ),
        (
            "interiors/parent.toml",
            &format!("draft = true\nsize = [8, 7]\n{}", group("[1, 1]", "cat")),
        ),
        (
            "interiors/child.toml",
            &format!("layout = 'parent'\n{}", group("[3, 2]", "dog")),
        ),
    ]);
    project.ok("ship");
    let map: runtime::MapData = serde_json::from_str(&project.read("out/maps/child.json")).unwrap();
    let places: Vec<String> = map
        .entities
        .iter()
        .map(|entity| format!("{} {}", entity.id, entity.at))
        .collect();
    assert_eq!(places, ["cat [2, 2]", "dog [4, 3]"]);
}

#[test]
fn an_entry_of_a_group_has_its_own_path() {
    let pot = |x| format!("props = [{{ kind = 'pot', at = [{x}, 0] }}]\n");
    let text = format!(
        "size = [4, 1]\n{}[[groups]]\n{}[[groups]]\n{}[[groups.groups]]\n{}",
        pot(0),
        pot(1),
        pot(2),
        pot(3)
    );
    let town = sound_town(&text, &Story::default());
    let entries: Vec<EntryId> = town.map.objects.iter().map(|object| object.entry).collect();
    let paths: Vec<String> = entries.iter().map(EntryId::to_string).collect();
    let groups = ["", "groups[0].", "groups[1].", "groups[1].groups[0]."];
    assert_eq!(paths, groups.map(|group| format!("{group}props[0].at[0]")));
}
