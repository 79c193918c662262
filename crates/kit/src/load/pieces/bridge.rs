//! Resolving a terrain's `structure`: the parts of a pier or an arched bridge.

use runtime::Size;
use source::{Reported, Spanned};

use crate::art::bridge::BridgeArt;
use crate::catalog::terrain::BridgeForm;
use crate::load::checks::pixels::{warn_of_glow, warn_of_texture_pixels};
use crate::load::pictures;
use crate::load::pictures::request::Scale;
use crate::load::pieces::surfaces::resolve_still;
use crate::load::resolver::KitResolver;
use crate::load::resolver::reporter::Reporter;
use crate::pixels::sprite::Sprite;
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
    let strip = |picture: &Sprite| Size::new(picture.period(tile).x, 1);
    // The rows of the floor go along an arched bridge.
    let turned = |picture: &Sprite| {
        let period = picture.period(tile);
        Size::new(period.y, period.x)
    };
    let flat = [floor.period(tile), POST_PERIOD];
    let floors = slope.iter().chain([&floor]).map(turned);
    // The floor also serves as the wall of arches that have no `face`.
    let strips = rail.iter().chain(face.as_ref().or(Some(&floor))).map(strip);
    Ok(BridgeArt {
        flat_period: common_period(face.iter().map(strip).chain(flat)),
        arched_period: common_period(floors.chain(strips)),
        form,
        floor,
        slope,
        face,
        rail,
        post,
        pile,
        rim: resolver.colors.optional_ramp(&spec.rim, reporter),
    })
}

fn common_period(periods: impl Iterator<Item = Size>) -> Size {
    periods.fold(Size::new(1, 1), Sprite::common_period)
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
