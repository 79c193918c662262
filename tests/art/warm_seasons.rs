//! The built-in seasons `autumn`, `spring` and `desert`.

use std::sync::Arc;

use kit::{Animation, Kit, PropArt};
use rayon::prelude::*;
use source::{Diagnostics, Sources, Span, Spanned};
use townforge::{BuiltInKits, MemoryFiles};

use crate::support::kits::KIT_LAWN;
use crate::support::picture::Color;
use crate::support::sandbox::Sandbox;

const SEASONS: [&str; 3] = ["autumn", "spring", "desert"];

/// The kit that extends the built-in one with `keys`, and that kit in each of the seasons.
fn kit_in_seasons(keys: &str) -> (Arc<Kit>, Vec<Kit>) {
    let mut project = MemoryFiles::default();
    project.insert("kits/mine/kit.toml", format!("extends = 'village'\n{keys}"));
    let names = SEASONS.map(|name| Spanned::new(name.to_owned(), Span::default()));
    let (mut sources, mut found) = (Sources::default(), Diagnostics::default());
    let name = Spanned::new("mine".to_owned(), Span::default());
    let kit = kit::load(&name, &project, &BuiltInKits, &mut sources, &mut found);
    let kit = Arc::new(kit.unwrap().unwrap());
    let seasons = kit::load_seasons(
        &kit,
        &names,
        &project,
        &BuiltInKits,
        &mut sources,
        &mut found,
    );
    assert!(found.iter().next().is_none(), "{keys}\n{found:?}");
    (kit, seasons.unwrap().into_iter().flatten().collect())
}

fn prop<'a>(kit: &'a Kit, name: &str) -> &'a PropArt {
    &kit.art.props[kit.catalog.props.position(name).unwrap()]
}

fn mean_color(kit: &Kit, picture: &Animation) -> [i32; 3] {
    let pixels = picture.first_frame().values().iter();
    let colors: Vec<Color> = pixels
        .filter(|pixel| pixel.is_opaque())
        .map(|pixel| kit.art.palette.color(pixel.ink).day)
        .collect();
    let mean = |channel: usize| {
        let sum: i32 = colors.iter().map(|color| i32::from(color[channel])).sum();
        sum / colors.len() as i32
    };
    [0, 1, 2].map(mean)
}

fn distance(a: [i32; 3], b: [i32; 3]) -> i32 {
    a.iter().zip(b).map(|(a, b)| (a - b).abs()).sum()
}

fn ground_color(kit: &Kit, name: &str) -> [i32; 3] {
    let terrain = kit.catalog.terrain.position(name).unwrap();
    mean_color(kit, &kit.art.terrain[terrain].texture[0])
}

#[test]
fn each_passes_the_lints_of_a_kit() {
    SEASONS.par_iter().for_each(|season| {
        let run = Sandbox::town(KIT_LAWN).ok(&format!("kit --season {season}"));
        assert!(!run.stderr.contains("/seasons/"), "{}", run.stderr);
    });
}

#[test]
fn every_piece_is_sound_at_other_tile_sizes_and_with_an_artists_ramps() {
    let own_ramps =
        "[ramps]\nleaf = ['#205020']\ngold = ['#808000']\nmesa = ['#400000', '#800000']";
    ["tile = 8", "tile = 11", "tile = 24", own_ramps]
        .par_iter()
        .for_each(|keys| {
            for season in kit_in_seasons(keys).1 {
                kit::eject(&season).unwrap();
            }
        });
}

/// A cell chooses by a remainder, so counts that divide each other keep the joint tiles of the seasons few.
#[test]
fn variants_fall_on_the_cells_of_summers_and_pieces_join_as_in_summer() {
    let (summer, seasons) = kit_in_seasons("");
    let divide = |a: usize, b: usize| a.max(b).is_multiple_of(a.min(b));
    for (season, name) in seasons.iter().zip(SEASONS) {
        for id in summer.catalog.props.ids() {
            let (own, changed) = (&summer.art.props[id], &season.art.props[id]);
            let piece = format!("{} in {name}", summer.catalog.props.name(id));
            assert!(
                divide(own.variants.len(), changed.variants.len()),
                "{piece}"
            );
            assert_eq!(own.grove.len(), changed.grove.len(), "{piece}");
            assert_eq!(own.layout, changed.layout, "{piece}");
            if own.paint.is_some() {
                let paint = changed.paint.expect(&piece);
                let has_paint = |variant: &Animation| variant.first_frame().has_ramp(paint);
                assert!(changed.variants.iter().any(has_paint), "{piece}");
            }
        }
        for id in summer.catalog.terrain.ids() {
            let (own, changed) = (&summer.art.terrain[id], &season.art.terrain[id]);
            let piece = format!("{} in {name}", summer.catalog.terrain.name(id));
            assert!(
                divide(own.variant_count(), changed.variant_count()),
                "{piece}"
            );
            assert_eq!(own.period, changed.period, "{piece}");
            let has_edge = [own, changed].map(|art| art.ruled_border().is_some());
            assert_eq!(has_edge[0], has_edge[1], "{piece}");
        }
    }
}

#[test]
fn the_ground_tells_the_season_and_its_kinds_stay_apart() {
    let (summer, seasons) = kit_in_seasons("");
    for (season, name) in seasons.iter().zip(SEASONS) {
        let grass = ground_color(season, "grass");
        assert!(
            distance(grass, ground_color(&summer, "grass")) > 60,
            "{name}"
        );
        for other in ["path", "sand", "tall-grass", "water"] {
            let apart = distance(grass, ground_color(season, other));
            assert!(apart > 45, "{other} in {name}: {apart}");
        }
    }
}

#[test]
fn broad_leaves_turn_and_nothing_else_is_taken_for_a_tree() {
    let (summer, seasons) = kit_in_seasons("");
    let autumn = &seasons[0];
    for name in ["tree", "oak", "sapling"] {
        for variant in &prop(autumn, name).variants {
            let [red, green, _] = mean_color(autumn, variant);
            assert!(red > green + 20, "{name}");
        }
    }
    let crimson = *autumn.catalog.ramps.get("village-crimson").unwrap();
    let mut turned = Vec::new();
    for id in summer.catalog.props.ids() {
        let variants = &autumn.art.props[id].variants;
        if variants.len() == 6 && variants[2].first_frame().has_ramp(crimson) {
            turned.push(summer.catalog.props.name(id).to_string());
        }
    }
    assert_eq!(turned, ["tree"]);
}
