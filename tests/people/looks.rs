//! Naming a look, and putting one together.

use std::collections::BTreeSet;

use super::projects::{assert_refused, front, project_of, shipped_sheets, town_of};
use crate::support::json::text;
use crate::support::kits::{extended_kit, with_kit};
use crate::support::layout::VILLAGE;
use crate::support::sandbox::Sandbox;

#[test]
fn every_villager_is_different() {
    let names = VILLAGE.catalog.people.looks.names();
    let names: Vec<String> = names.map(|name| format!("'{name}'")).collect();
    let project = project_of("", &names.iter().map(String::as_str).collect::<Vec<_>>());
    let sheets = shipped_sheets(&project);
    let images: BTreeSet<&str> = sheets.iter().map(|sheet| text(&sheet["image"])).collect();
    assert!(names.len() >= 12);
    assert_eq!(images.len(), names.len());
}

#[test]
fn each_key_changes_the_picture() {
    let keys = [
        "",
        ", body = 'child'",
        ", face = 'stern'",
        ", face = false",
        ", hair = 'long'",
        ", hair = false",
        ", beard = 'beard'",
        ", hat = 'cap'",
        ", hat = false",
        ", outfit = 'tunic'",
        ", item = 'cane'",
        ", skin = 'umber'",
        ", hair_color = 'raven'",
        ", coat = 'green'",
        ", trim = 'green'",
        ", legs = 'green'",
        ", hat_color = 'green'",
    ];
    let looks = keys.map(|key| format!("{{ like = 'farmer'{key} }}"));
    let project = project_of("", &looks.each_ref().map(String::as_str));
    let sheets = shipped_sheets(&project);
    let fronts: BTreeSet<_> = sheets
        .iter()
        .map(|sheet| front(&project, sheet).pixels)
        .collect();
    assert_eq!(fronts.len(), keys.len());
}

#[test]
fn a_look_is_the_same_however_it_is_asked_for() {
    let kit = "looks.a = { like = 'b', hat = 'helmet' }\nlooks.b = { like = 'guard', hat = false }";
    let looks = [
        "'guard'",
        "' GUARD '",
        "{ like = 'guard' }",
        "{ like = 'b', hat = 'Helmet' }",
        "'a'",
    ];
    let project = project_of(kit, &looks);
    let sheets = shipped_sheets(&project);
    assert!(sheets.iter().all(|sheet| *sheet == sheets[0]));
    assert_eq!(project.files("out/people").len(), 2);
    assert_eq!(
        project.json("out/maps/a.json")["entities"][1]["look"],
        "guard"
    );
}

#[test]
fn a_beard_takes_the_ramp_of_the_hair() {
    let kit = "ramps.moss = ['#010100', '#020200', '#030300', '#040400', '#050500']\n\
               hair.mossy = { from = 'hair.crop', y = 7, swap.brown = 'moss', paint.hair_color = 'moss' }";
    let looks = [
        "{ hair = 'mossy', beard = 'beard' }",
        "{ hair = 'crop', beard = 'beard', hair_color = 'moss' }",
    ];
    let sheets = shipped_sheets(&project_of(kit, &looks));
    assert_eq!(sheets[0], sheets[1]);
}

#[test]
fn a_wrong_look_is_refused_with_a_suggestion() {
    for (look, words) in [
        ("'gaurd'", ["no look named `gaurd`", "`guard`"]),
        ("{ like = 'gaurd' }", ["no look named `gaurd`", "`guard`"]),
        ("{ hat = 'helmit' }", ["no hat named `helmit`", "`helmet`"]),
        ("{ coat = 'gren' }", ["no ramp named `gren`", "`green`"]),
        ("{ outfti = 'robe' }", ["unknown key `outfti`", "`outfit`"]),
        ("{ hat = true }", ["`hat` cannot be `true`", "`false`"]),
        ("3", ["`look` should be", "a table"]),
    ] {
        assert_refused(&project_of("", &[look]), &words);
    }
}

#[test]
fn a_wrong_look_of_a_kit_is_refused_though_no_map_uses_it() {
    let chain: String = (0..40)
        .map(|n| format!("looks.l{n}.like = 'l{}'\n", n + 1))
        .collect();
    for (kit, words) in [
        (
            "looks.a.like = 'b'\nlooks.b.like = 'a'",
            "goes round in a circle",
        ),
        ("looks.a.like = 'nobody'", "no look named `nobody`"),
        ("looks.a.hair = 'none'", "no hair named `none`"),
        (&format!("{chain}looks.l40 = {{}}"), "32 looks may follow"),
    ] {
        assert_refused(&project_of(kit, &[]), &[words]);
    }
}

#[test]
fn a_ramp_for_what_a_look_lacks_gets_a_warning() {
    let warnings = project_of("", &["{ hat_color = 'red' }"]).warnings();
    assert_eq!(warnings.len(), 1);
    assert!(
        warnings[0].contains("`hat_color` has no effect"),
        "{warnings:?}"
    );
    project_of("", &["{ like = 'farmer', hat = false }"]).ok("check --deny-warnings");
}

#[test]
fn a_kit_with_no_body_says_so() {
    let kit = "terrain.grass = { letter = '.', key.a = '#00ff00', pixels = 'a' }";
    with_kit(kit, &town_of(&["{}"])).refuses(&["needs a body"]);
}

#[test]
fn the_look_of_the_walker_is_checked_and_does_not_ship() {
    let project = Sandbox::town(&town_of(&[]));
    project.write("forge.toml", "walker = 'sailr'");
    assert_refused(&project, &["forge.toml:1", "`sailor`"]);
    project.write("forge.toml", "walker = { like = 'sailor', coat = 'red' }");
    project.ok("ship --deny-warnings");
    assert!(!project.path("out/people").exists());
}

#[test]
fn a_project_with_no_look_makes_no_part() {
    let kit = extended_kit("");
    let people = format!("{:?}", kit.catalog.people);
    assert!(people.contains("uninit") && !people.contains("Dyes"));
}
