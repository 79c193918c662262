//! A prop's `open` and `on` pictures.

use serde_json::{Value, json};

use crate::support::json::list;
use crate::support::sandbox::Sandbox;

/// `p` blinks between two colours, and is still when open. When on it takes other colours.
const KIT: &str = "extends = 'village'\n[props.p]\nkey = { a = 'red.1', b = 'red.3', c = 'blue.2' }\n\
                   pixels = 'ab'\nframes = 2\nopen = { pixels = 'c', frames = 1 }\n\
                   on = { swap = { red = 'violet' } }";

fn project(kit: &str, keys: &str) -> Sandbox {
    let town =
        format!("size = [4, 4]\narrival = [0, 3]\nprops = [{{ id = 't', at = [1, 1], {keys} }}]");
    Sandbox::new(&[
        (
            "forge.toml",
            "kit = 'mine'\n[flags]\nf = false\n[keys]\nk = 'game'",
        ),
        ("kits/mine/kit.toml", kit),
        ("towns/a.toml", &town),
    ])
}

#[test]
fn a_thing_ships_once_for_each_picture() {
    let used = json!({ "used": "t" });
    let flag = json!({ "flag": "f" });
    let not = |condition: &Value| json!({ "not": condition });
    for (keys, wanted) in [
        ("kind = 'chest'", vec![Value::Null]),
        ("kind = 'barrel', gives = 'k'", vec![Value::Null]),
        ("kind = 'barrel', lock = 'k'", vec![not(&used)]),
        (
            "kind = 'chest', gives = 'k'",
            vec![not(&used), used.clone()],
        ),
        ("kind = 'gate', lock = 'k'", vec![not(&used), used.clone()]),
        ("kind = 'lever', sets = 'f'", vec![not(&flag), flag.clone()]),
        ("kind = 'lever', clears = 'f'", vec![Value::Null]),
    ] {
        let map = project(KIT, keys).shipped("a");
        let objects = list(&map["objects"]).iter();
        let whens: Vec<Value> = objects.map(|object| object["when"].clone()).collect();
        assert_eq!(whens, wanted, "{keys}");
    }
}

#[test]
fn further_pictures_fall_back_on_the_props_keys_and_survive_ejecting() {
    let project = project(KIT, "kind = 'p', toggles = 'f'");
    assert_eq!(project.warnings(), [""; 0]);
    for (options, color) in [
        ("", [0x92, 0x33, 0x40, 255]),
        ("--used t", [0x46, 0x6d, 0xb4, 255]),
        ("--used t --set f", [0x52, 0x3c, 0x78, 255]),
    ] {
        project.ok(&format!("town --scale 1 {options}"));
        assert_eq!(
            project.picture("preview/a.png").count(color),
            1,
            "{options}"
        );
    }
    project.ok("ship");
    let before = project.out();
    project.ok("kit --eject copy");
    project.edit("forge.toml", "mine", "copy");
    project.ok("ship --deny-warnings");
    assert!(project.out() == before);
}

#[test]
fn faults_in_further_pictures_are_reported() {
    for (table, says) in [
        (
            "[props.p]\nfrom = 'props.crate'\nopen = { ms = 9 }",
            "no-effect: `ms`",
        ),
        (
            "[props.p]\nfrom = 'props.bush'\ngrove = ['tree']\non = { shade = 1 }",
            "no-effect: `on`",
        ),
        (
            "[fittings.mat]\nfrom = 'props.crate'\nopen = { shade = 1 }",
            "no-effect: `open`",
        ),
        (
            "[props.p]\nfrom = 'props.crate'\non = { pixels = '.' }",
            "invisible",
        ),
        (
            "[props.p]\nfrom = 'props.crate'\non = { pixls = 'a' }",
            "unknown key `pixls`",
        ),
        (
            "[props.p]\nfrom = 'props.crate'\non = 'watr'",
            "no terrain named `watr`",
        ),
        (
            "[props.p]\nfrom = 'props.hedge'\nlayout = 'quarters'\nopen.from = 'props.crate'",
            "must divide",
        ),
    ] {
        let project = project(&format!("extends = 'village'\n{table}"), "kind = 'crate'");
        let messages = project.run("check --message-format json").messages();
        assert!(
            messages.len() == 1 && messages[0].contains(says),
            "{table}: {messages:?}"
        );
    }
}
