//! One town and one interior, taken through the compiler as far as they go. The kit is loaded once.

use std::sync::{Arc, LazyLock};

use atlas::{Atlas, Hour, Packing, Scene};
use composer::{LayoutContext, Renderer, Styles};
use interiors::{Interior, InteriorCache, InteriorSpec};
use kit::Kit;
use reader::Field;
use runtime::{FlagStart, Size};
use source::{Diagnostics, Sources, limit};
use town::{Town, TownSpec};
use townforge::BuiltInKits;
use world::{Key, KeyOrigin, Link, Map, Maps, Story};

use crate::files::add_source;
use crate::text::{print, unspanned};

/// A map that is larger than this, and yet within the limit, would only be slow.
const LONGEST_QUICK_SIDE: i32 = 64;
const MOST_PREVIEWED_CELLS: u64 = 100;

static VILLAGE: LazyLock<Arc<Kit>> = LazyLock::new(|| {
    let name = unspanned("village");
    let mut sources = Sources::default();
    let kit = kit::load(
        &name,
        &BuiltInKits,
        &BuiltInKits,
        &mut sources,
        &mut Diagnostics::default(),
    );
    Arc::new(kit.unwrap().unwrap())
});

/// The flag `f`, and the key `k` in the interior.
static STORY: LazyLock<Arc<Story>> = LazyLock::new(|| {
    let place = unspanned("b#arrival");
    let key = Key {
        origin: KeyOrigin::Lies(Link::parse(&place)),
        is_spent: false,
        opens: Vec::new(),
        span: place.span,
    };
    let mut story = Story::default();
    story.keys.insert("k", key);
    story.flags.insert("f", FlagStart::Value(false));
    Arc::new(story)
});

/// Reads, checks and renders the town `a` and the interior `b` with the built-in kit.
pub fn compile_with_village(town: &[u8], interior: &[u8], start: &str) {
    compile_with_kit(&VILLAGE, town, interior, start);
}

/// Reads, checks and renders the town `a` and the interior `b`.
pub fn compile_with_kit(kit: &Arc<Kit>, town: &[u8], interior: &[u8], start: &str) {
    let mut sources = Sources::default();
    let mut diagnostics = Diagnostics::default();
    let town = lay_out_town(kit, town, &mut sources, &mut diagnostics);
    let interior = lay_out_interior(kit, interior, &mut sources, &mut diagnostics);

    let renderer = Renderer::new(kit);
    let mut maps = Vec::new();
    let mut scenes = Vec::new();
    if let Some(town) = &town {
        maps.push(&town.map);
        scenes.extend(town::render(&town.render_input, &renderer));
    }
    if let Some(interior) = &interior {
        maps.push(&interior.map);
        scenes.extend(interiors::render(
            &interior.render_input,
            &renderer,
            &InteriorCache::default(),
        ));
    }
    check_maps(&maps, start, &mut diagnostics);
    print(diagnostics.as_slice(), &sources);
    pack_and_preview(&scenes, kit.art.tile);
}

fn is_slow(size: &Field<Size>) -> bool {
    let slow_sides = LONGEST_QUICK_SIDE + 1..=limit::MAP_SIDE;
    size.get()
        .is_some_and(|size| slow_sides.contains(&size.x.max(size.y)))
}

fn context<'a>(kit: &'a Kit, styles: &'a Styles) -> LayoutContext<'a> {
    LayoutContext {
        catalog: &kit.catalog,
        styles,
        story: &STORY,
    }
}

fn lay_out_town(
    kit: &Kit,
    text: &[u8],
    sources: &mut Sources,
    diagnostics: &mut Diagnostics,
) -> Option<Town> {
    let file = add_source(sources, text);
    let spec = reader::read::<TownSpec>(sources, file, diagnostics)?;
    if is_slow(&spec.value.shared.size) {
        return None;
    }
    town::lay_out(
        &"a".into(),
        &spec,
        &[],
        context(kit, &Styles::default()),
        diagnostics,
    )
    .ok()
}

fn lay_out_interior(
    kit: &Kit,
    text: &[u8],
    sources: &mut Sources,
    diagnostics: &mut Diagnostics,
) -> Option<Interior> {
    let file = add_source(sources, text);
    let spec = reader::read::<InteriorSpec>(sources, file, diagnostics)?;
    if is_slow(&spec.value.shared.size) {
        return None;
    }
    interiors::lay_out(
        &"b".into(),
        &spec,
        &[],
        context(kit, &Styles::default()),
        diagnostics,
    )
    .ok()
}

/// The world has the external `x`.
fn check_maps(maps: &[&Map], start: &str, diagnostics: &mut Diagnostics) {
    let link = |text: &str| Some(Link::parse(&unspanned(text)));
    let mut rules = check::Rules {
        start: link(start),
        story: STORY.clone(),
        ..Default::default()
    };
    rules.externals.insert("x", ());
    // Either verdict is fine. Only a panic is a finding.
    check::check(Maps::from_ref(maps), &rules, diagnostics).ok();
}

fn pack_and_preview(scenes: &[Scene], tile: i32) {
    Atlas::pack(
        scenes,
        tile,
        Packing {
            columns: 16,
            extrude: 0,
        },
    )
    .unwrap();
    for scene in scenes {
        if scene.ground.bounds().area() < MOST_PREVIEWED_CELLS {
            scene.preview(Hour::Night, 1).unwrap();
        }
    }
}
