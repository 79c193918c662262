//! Resolving roofs and their colours.

use source::{Named, Reported, Spanned};

use crate::art::roof::{Covering, RoofArt};
use crate::catalog::building::Roof;
use crate::load::chain::merged::Entries;
use crate::load::checks::building_keys::check_roof_keys;
use crate::load::checks::pixels::{warn_of_glow, warn_of_unused_paint};
use crate::load::checks::size::check_size;
use crate::load::pictures;
use crate::load::pictures::request::Scale;
use crate::load::pieces::building::resolve_slice;
use crate::load::pieces::surfaces::resolve_still;
use crate::load::resolver::KitResolver;
use crate::load::resolver::colors::Colors;
use crate::load::resolver::reporter::Reporter;
use crate::patterns::courses::Courses;
use crate::patterns::thatch::Thatch;
use crate::pixels::ink::Ramp;
use crate::spec::building::RoofSpec;
use crate::spec::kit::RampSpec;

/// The name of the one colour of a roof that has no `paint`.
const ONLY_COLOR: &str = "plain";

/// The least and the greatest `stagger`, which is how many pixels every other row of shingles is shifted.
const STAGGERS: [i32; 2] = [0, 7];

pub(super) fn resolve_roof<'a>(
    resolver: &mut KitResolver<'a>,
    entry: Spanned<&'a RoofSpec>,
    ramps: &Entries<RampSpec>,
) -> Result<(Roof, RoofArt), Reported> {
    let spec = entry.value;
    let takes_color = spec.slice.is_unset() || !spec.paint.is_unset() || spec.lists_colors();
    let paint = if takes_color {
        let reporter = &mut resolver.reporter;
        resolver
            .colors
            .required_ramp(&spec.paint, "paint", entry.span, reporter)?
    } else {
        Ramp::default()
    };
    let covering = match spec.slice.spanned() {
        Some(slice) => resolve_sliced(resolver, entry, slice, paint)?,
        None if spec.ridge.is_unset() => Covering::Laid(resolve_courses(resolver, entry, paint)?),
        None => Covering::Thatched(resolve_thatch(resolver, entry, paint)?),
    };
    let colors = if takes_color {
        resolve_colors(entry, ramps, &resolver.colors, &mut resolver.reporter)?
    } else {
        [(ONLY_COLOR, paint)].into_iter().collect()
    };
    check_roof_keys(spec, &mut resolver.reporter);
    let flat = pictures::part_sprite(resolver, &spec.flat, &spec.art, Scale::Kit);
    let art = RoofArt {
        covering,
        flat,
        paint,
        snow: None,
    };
    Ok((Roof { colors }, art))
}

fn resolve_sliced<'a>(
    resolver: &mut KitResolver<'a>,
    entry: Spanned<&'a RoofSpec>,
    slice: &Spanned<[i32; 4]>,
    paint: Ramp,
) -> Result<Covering, Reported> {
    let spec = entry.value;
    let gabled = resolve_still(resolver, entry.with(&spec.art))?;
    let hipped = pictures::part_sprite(resolver, &spec.hipped, &spec.art, Scale::Kit)
        .unwrap_or_else(|| gabled.clone());
    let reporter = &mut resolver.reporter;
    warn_of_unused_paint([&gabled, &hipped], &spec.paint, paint, reporter);
    Ok(Covering::Sliced {
        slice: resolve_slice(slice, &[&gabled, &hipped], reporter)?,
        gabled,
        hipped,
    })
}

fn resolve_courses<'a>(
    resolver: &mut KitResolver<'a>,
    entry: Spanned<&'a RoofSpec>,
    paint: Ramp,
) -> Result<Courses, Reported> {
    let spec = entry.value;
    let keys = entry.with(&spec.art);
    let units = pictures::sprite(resolver, keys, Scale::Unscaled)?;
    let sides = pictures::part_sprite(resolver, &spec.sides, &spec.art, Scale::Unscaled)
        .unwrap_or_else(|| units.clone());

    let reporter = &mut resolver.reporter;
    for sprite in [&units, &sides] {
        let what = "a roof without a `slice`";
        check_size(sprite, Courses::UNITS_SIZE, what, keys, reporter)?;
    }
    let why = "a roof without a `slice` does not glow";
    warn_of_glow([&units, &sides], entry.span, why, reporter);
    reporter.required(&spec.lip, "lip", entry.span)?;
    let stagger = reporter.within(&spec.stagger, "stagger", STAGGERS, 0)?;
    let fascia = resolver.colors.optional_ramp(&spec.fascia, reporter);
    let lip = pictures::part_sprite(resolver, &spec.lip, &spec.art, Scale::Unscaled);
    Ok(Courses {
        units,
        sides,
        lip: lip.ok_or(Reported)?,
        stagger,
        paint,
        fascia: fascia.unwrap_or(paint),
    })
}

fn resolve_thatch<'a>(
    resolver: &mut KitResolver<'a>,
    entry: Spanned<&'a RoofSpec>,
    paint: Ramp,
) -> Result<Thatch, Reported> {
    let spec = entry.value;
    let straw = pictures::sprite(resolver, entry.with(&spec.art), Scale::Unscaled)?;
    let [ridge, lip] = [&spec.ridge, &spec.lip]
        .map(|part| pictures::part_sprite(resolver, part, &spec.art, Scale::Unscaled));
    let reporter = &mut resolver.reporter;
    reporter.required(&spec.lip, "lip", entry.span)?;
    let (ridge, lip) = ridge.zip(lip).ok_or(Reported)?;
    warn_of_unused_paint([&straw, &ridge, &lip], &spec.paint, paint, reporter);
    Ok(Thatch { straw, ridge, lip })
}

/// The colours that a roof comes in: its `colors`, or else its `paint`. Every ramp that is defined
/// by a kit which extends the roof's own kit is added to those.
fn resolve_colors(
    entry: Spanned<&RoofSpec>,
    ramps: &Entries<RampSpec>,
    kit_colors: &Colors,
    reporter: &mut Reporter,
) -> Result<Named<Ramp>, Reported> {
    let spec = entry.value;
    let mut colors = Named::default();
    for name in spec.colors.entries() {
        colors.insert(&name.value, kit_colors.ramp(name, reporter)?);
    }
    if colors.is_empty()
        && let Some(name) = spec.paint.spanned()
    {
        colors.insert(&name.value, kit_colors.ramp(name, reporter)?);
    }
    let chain = reporter.chain;
    let depth = chain.depth(entry.span.file);
    for ((name, ramp), defined) in kit_colors.ramps.iter().zip(ramps.values()) {
        if chain.depth(defined.span.file) > depth {
            colors.insert(name, *ramp);
        }
    }
    Ok(colors)
}
