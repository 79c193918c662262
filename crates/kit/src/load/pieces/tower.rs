//! Resolving the kinds of round tower.

use reader::Field;
use source::{Reported, Spanned};

use crate::art::tower::TowerArt;
use crate::catalog::tower::{Cap, TOWER_WIDTHS, Tower};
use crate::load::checks::pixels::warn_of_texture_pixels;
use crate::load::pictures;
use crate::load::pictures::request::{Scale, Usage};
use crate::load::pieces::prop::LIGHT_RADII;
use crate::load::pieces::specs::PieceSpecs;
use crate::load::pieces::surfaces::resolve_still;
use crate::load::resolver::KitResolver;
use crate::load::resolver::reporter::Reporter;
use crate::patterns::castle::lantern::LanternRamps;
use crate::patterns::castle::sails::Sails;
use crate::pixels::animation::Animation;
use crate::pixels::ink::Ramp;
use crate::spec::picture::ArtKeys;
use crate::spec::tower::{LanternSpec, SailsSpec, TowerSpec};

const DEFAULT_WIDTH: i32 = 3;
const DEFAULT_STOREYS: i32 = 2;
const DEFAULT_SAIL_MS: i32 = 110;

// The least and the most that a key may be.
const STOREYS: [i32; 2] = [1, 8];
const INSETS: [i32; 2] = [0, 4];
const TAPERS: [i32; 2] = [0, 8];
const SAIL_MS: [i32; 2] = [16, 10_000];

pub(super) fn resolve_tower<'a>(
    resolver: &mut KitResolver<'a>,
    entry: Spanned<&'a TowerSpec>,
    specs: &PieceSpecs,
) -> Result<(Tower, TowerArt), Reported> {
    let spec = entry.value;
    let finial = resolve_moving(resolver, &spec.finial);
    let hub = resolve_moving(resolver, &spec.hub);
    let floor = spec.floor.spanned();
    let floor = floor.map(|keys| resolve_still(resolver, keys.with(&keys.value)));
    let lantern = spec.lantern.spanned();
    let lantern = lantern.map(|keys| resolve_lantern(resolver, keys));
    let sails = spec.sails.spanned();
    let sails = sails.map(|keys| resolve_sails(resolver, keys));

    let KitResolver {
        reporter, colors, ..
    } = resolver;
    let cap = spec.cap.unwrap_or(Cap::Cone);
    check_keys(spec, cap, reporter);
    let mut ramp = |field| colors.optional_ramp(field, reporter);
    let contrast = spec.contrast.get();
    let contrast = contrast.and_then(|[own, other]| ramp(own).zip(ramp(other)));
    let [color, stripes, hoops] = [&spec.color, &spec.stripes, &spec.hoops].map(ramp);
    let window = spec.window.spanned().and_then(|key| {
        let name = key.with(key.value.clone()?);
        specs.windows.find(&name, "window", reporter.diagnostics)
    });
    let tower = Tower {
        wall: reporter.find(&specs.walls, &spec.wall, "wall"),
        roof: reporter.find(&specs.roofs, &spec.roof, "roof"),
        door: reporter.find(&specs.doors, &spec.door_style, "door"),
        width: reporter.within(&spec.width, "width", TOWER_WIDTHS, DEFAULT_WIDTH)?,
        storeys: reporter.within(&spec.storeys, "storeys", STOREYS, DEFAULT_STOREYS)?,
        color,
        cap,
        has_lantern: lantern.is_some(),
        has_windows: spec.window.get() != Some(&None),
    };
    let art = TowerArt {
        cap,
        inset: reporter.within(&spec.inset, "inset", INSETS, 0)?,
        taper: reporter.within(&spec.taper, "taper", TAPERS, 0)?,
        light: reporter.within(&spec.light, "light", LIGHT_RADII, 0)?,
        stripes,
        hoops,
        lantern: lantern.transpose()?,
        sails: sails.transpose()?,
        finial: finial.transpose()?,
        contrast,
        hub: hub.transpose()?,
        floor: floor.transpose()?,
        window,
    };
    Ok((tower, art))
}

fn resolve_moving<'a>(
    resolver: &mut KitResolver<'a>,
    part: &'a Field<ArtKeys>,
) -> Option<Result<Animation, Reported>> {
    let keys = part.spanned()?;
    let animation =
        pictures::animation(resolver, keys.with(&keys.value), Usage::Looping, Scale::Kit);
    if let Ok(animation) = &animation {
        warn_of_texture_pixels(&animation.frames, keys.span, &mut resolver.reporter);
    }
    Some(animation)
}

fn resolve_lantern(
    resolver: &mut KitResolver,
    entry: &Spanned<LanternSpec>,
) -> Result<LanternRamps, Reported> {
    let spec = &entry.value;
    let [frame, glass, lamp] = [
        (&spec.frame, "frame"),
        (&spec.glass, "glass"),
        (&spec.lamp, "lamp"),
    ]
    .map(|(field, key)| required_ramp(resolver, entry, field, key));
    Ok(LanternRamps {
        frame: frame?,
        glass: glass?,
        lamp: lamp?,
    })
}

fn resolve_sails(
    resolver: &mut KitResolver,
    entry: &Spanned<SailsSpec>,
) -> Result<Sails, Reported> {
    let spec = &entry.value;
    let cloth = required_ramp(resolver, entry, &spec.cloth, "cloth");
    let spar = required_ramp(resolver, entry, &spec.spar, "spar");
    let ms = resolver
        .reporter
        .within(&spec.ms, "ms", SAIL_MS, DEFAULT_SAIL_MS)?;
    Ok(Sails {
        cloth: cloth?,
        spar: spar?,
        frame_ms: ms as u32,
    })
}

fn required_ramp<T>(
    resolver: &mut KitResolver,
    table: &Spanned<T>,
    field: &Field<String>,
    key: &str,
) -> Result<Ramp, Reported> {
    let reporter = &mut resolver.reporter;
    resolver
        .colors
        .required_ramp(field, key, table.span, reporter)
}

fn check_keys(spec: &TowerSpec, cap: Cap, reporter: &mut Reporter) {
    if spec.finial.is_unset() {
        let why = "there is no `finial` to recolour";
        reporter.no_effect("contrast", spec.contrast.span(), why);
    }
    if cap != Cap::Battlement {
        if spec.lantern.is_unset() {
            let why = "only a battlement or a lantern has a floor that shows";
            reporter.no_effect("floor", spec.floor.span(), why);
        }
        return;
    }
    let keys = [("roof", spec.roof.span()), ("color", spec.color.span())];
    reporter.no_effect_all(&keys, "a tower with a battlement has no roof");
    if let Some(span) = spec.lantern.span() {
        reporter.bad_spec(span, "a `lantern` needs a roof: give another `cap`");
    }
}
