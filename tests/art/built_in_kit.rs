//! The built-in kit, whose pieces are made only when they are needed, and the kits that extend it.

use std::collections::BTreeSet;
use std::fs;
use std::sync::Arc;

use kit::Kit;
use rayon::prelude::*;
use source::{Diagnostics, Sources, Span, Spanned};
use townforge::{BuiltInKits, MemoryFiles};

use crate::support::files::checkout;
use crate::support::kits::{KIT_LAWN, extended_kit, load_kit, pixel_block, with_kit};
use crate::support::layout::VILLAGE;
use crate::support::picture::Picture;

/// Looks at every piece that may have been put off. One that is unsound panics.
fn make_every_piece(kit: &Kit) {
    kit::eject(kit).unwrap();
}

/// The names in one table of the built-in kit.
fn names_in(table: &str) -> BTreeSet<String> {
    let mut names = BTreeSet::new();
    for file in fs::read_dir(checkout("kits/village")).unwrap() {
        let path = file.unwrap().path();
        if path.is_dir() {
            continue;
        }
        let text = fs::read_to_string(path).unwrap();
        let spec: toml::Table = text.parse().unwrap();
        if let Some(pieces) = spec.get(table) {
            names.extend(pieces.as_table().unwrap().keys().cloned());
        }
    }
    names
}

#[test]
fn pieces_made_one_by_one_are_those_of_the_whole_files() {
    let (lazy, _) = load_kit("village", &MemoryFiles::default());
    assert!(kit::eject(&lazy.unwrap()).unwrap() == kit::eject(&VILLAGE).unwrap());
}

#[test]
fn a_piece_waits_until_it_is_looked_at() {
    // Built-in pieces borrow from `tree`, so those have to be made at once.
    let kit = extended_kit("[props.mine]\nfrom = 'props.ship'\n[props.tree]\nfrom = 'props.pine'");
    let ship = &kit.art.props[kit.catalog.props.position("ship").unwrap()];
    assert!(format!("{ship:?}").contains("uninit"));
    assert!(!ship.variants.is_empty());
    assert!(!format!("{ship:?}").contains("uninit"));
}

#[test]
fn every_piece_is_sound_at_other_tile_sizes() {
    // The odd sizes are those at which a sheet may stop dividing into its pictures.
    [8, 9, 10, 11, 13, 14, 15, 24, 33]
        .par_iter()
        .for_each(|tile| make_every_piece(&extended_kit(&format!("tile = {tile}"))));
}

#[test]
fn a_kit_may_replace_every_ramp_with_a_shorter_or_a_longer_one() {
    for stops in ["'#102030'", "'#102030', '#405060', '#708090'"] {
        let mut keys = "[ramps]\n".to_owned();
        for ramp in names_in("ramps") {
            keys += &format!("{ramp} = [{stops}]\n");
        }
        make_every_piece(&extended_kit(&keys));
    }
}

#[test]
fn a_kit_may_replace_any_prop() {
    names_in("props").par_iter().for_each(|name| {
        let picture = pixel_block("a", 5, 7);
        extended_kit(&format!(
            "[props.{name}]\nkey = {{ a = 'red.1' }}\n{picture}"
        ));
    });
}

/// The kit that extends the built-in one with `keys`, and then that kit in each of `seasons`. It has a picture
/// file, `a.png`, and must get no error.
fn kit_and_seasons(keys: &str, seasons: &[&str]) -> Vec<Arc<Kit>> {
    let mut project = MemoryFiles::default();
    project.insert("kits/mine/kit.toml", format!("extends = 'village'\n{keys}"));
    let picture = Picture::filled(16, 16, [1, 2, 3, 255]);
    project.insert("kits/mine/a.png", picture.to_png());
    let name = |name: &&str| Spanned::new((*name).to_owned(), Span::default());
    let (sources, found) = (&mut Sources::default(), &mut Diagnostics::default());
    let kit = kit::load(&name(&"mine"), &project, &BuiltInKits, sources, found).unwrap();
    let kit = Arc::new(kit.unwrap_or_else(|_| panic!("{keys}\n{found:?}")));
    let names: Vec<_> = seasons.iter().map(name).collect();
    let seasons = kit::load_seasons(&kit, &names, &project, &BuiltInKits, sources, found).unwrap();
    let mut kits = vec![kit];
    for season in seasons {
        kits.push(Arc::new(
            season.unwrap_or_else(|_| panic!("{keys}\n{found:?}")),
        ));
    }
    kits
}

#[test]
fn a_kit_may_replace_any_terrain_with_a_picture_file_in_every_season() {
    names_in("terrain").par_iter().for_each(|name| {
        let keys = format!("[terrain.{name}]\nimage = 'a.png'\nletter = 'Q'");
        for kit in kit_and_seasons(&keys, &["winter", "spring", "autumn", "desert", "burnt"]) {
            for art in &kit.art.terrain {
                assert!(!art.texture.is_empty(), "{name}");
            }
        }
    });
}

#[test]
fn a_built_in_piece_that_a_kit_spoils_is_reported_though_no_map_uses_it() {
    let kit = "extends = 'village'\n[props.tree]\nfrom = 'props.blossom'";
    with_kit(kit, KIT_LAWN).refuses(&["goes round in a circle"]);
}

#[test]
fn a_misspelt_from_is_pointed_to_a_piece_that_nothing_has_looked_at() {
    let kit = "extends = 'village'\n[props.mine]\nfrom = 'props.scarecrov'";
    let errors = with_kit(kit, KIT_LAWN).run("check").stderr;
    assert!(errors.contains("`props.scarecrow`"), "{errors}");
}

#[test]
fn a_rooms_rug_follows_the_prop_only_while_that_is_a_sheet() {
    let width = |keys: &str| {
        let kit = extended_kit(&format!(
            "[props.rug]\nstand = 'flat'\nkey = {{ a = 'red.1' }}\n{keys}"
        ));
        let rug = &kit.art.fittings[kit.catalog.fittings.position("rug").unwrap()];
        rug.variants[0].first_frame().width()
    };
    assert_eq!(width(&pixel_block("a", 16, 16)), 128);
    assert_eq!(
        width(&format!("layout = 'blob47'\n{}", pixel_block("a", 64, 48))),
        64
    );
}
