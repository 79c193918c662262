//! Resolving a terrain's `structure`: the parts of a pier or an arched bridge.

use num_integer::lcm;
use runtime::Size;
use source::{Reported, Spanned, limit};

use crate::art::bridge::BridgeArt;
use crate::catalog::terrain::BridgeForm;
use crate::load::checks::pixels::{warn_of_glow, warn_of_texture_pixels};
use crate::load::pictures;
use crate::load::pictures::request::Scale;
use crate::load::pieces::surfaces::resolve_still;
use crate::load::resolver::KitResolver;
use crate::load::resolver::reporter::Reporter;
use crate::spec::terrain::StructureSpec;

/// After how many cells the posts of a pier repeat.
const POST_PERIOD: Size = Size::new(2, 2);

pub(super) fn resolve_structure<'a>(
    resolver: &mut KitResolver<'a>,
    entry: Spanned<&'a StructureSpec>,
) -> Result<BridgeArt, Reported> {
    let spec = entry.value;
    let form = resolver.reporter.required(&spec.form, "form", entry.span)?;
    let form = form.value;
    let floor = resolve_still(resolver, entry.with(&spec.art))?;
    let parts = [&spec.slope, &spec.face, &spec.rail, &spec.post, &spec.pile]
        .map(|part| pictures::part_sprite(resolver, part, &spec.art, Scale::Kit));

    let reporter = &mut resolver.reporter;
    check_keys(spec, form, reporter);
    warn_of_texture_pixels(parts.iter().flatten(), entry.span, reporter);
    let sprites = parts.iter().flatten().chain([&floor]);
    warn_of_glow(sprites, entry.span, "a `structure` does not glow", reporter);

    let [slope, face, rail, post, pile] = parts;
    let tile = resolver.chain.tile();
    let mut period = floor.period(tile);
    let mut include = |other: Size| {
        let common = |a: i32, b| lcm(a, b).min(limit::MAP_SIDE);
        period = Size::new(common(period.x, other.x), common(period.y, other.y));
    };
    if let Some(slope) = &slope {
        include(slope.period(tile));
    }
    // A strip runs along a pier's south edge, and along an arched bridge as the floor's rows do.
    for strip in [&face, &rail].into_iter().flatten() {
        let length = strip.period(tile).x;
        include(match form {
            BridgeForm::Piles => Size::new(length, 1),
            BridgeForm::Trestles | BridgeForm::Arches => Size::new(1, length),
        });
    }
    if form == BridgeForm::Piles {
        include(POST_PERIOD);
    }
    Ok(BridgeArt {
        form,
        floor,
        slope,
        face,
        rail,
        post,
        pile,
        rim: resolver.colors.optional_ramp(&spec.rim, reporter),
        period,
    })
}

fn check_keys(spec: &StructureSpec, form: BridgeForm, reporter: &mut Reporter) {
    if form == BridgeForm::Piles {
        let keys = [
            ("slope", spec.slope.span()),
            ("rail", spec.rail.span()),
            ("rim", spec.rim.span()),
        ];
        reporter.no_effect_all(&keys, "a structure on `piles` is flat, and has no rail");
    }
}
