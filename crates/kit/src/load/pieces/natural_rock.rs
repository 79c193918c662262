//! Resolving the rock of a wallpaper that has `plates`.

use reader::{Field, List};
use source::{Code, Reported};

use crate::load::checks::pixels::{warn_of_glow, warn_of_texture_pixels};
use crate::load::pictures;
use crate::load::pictures::request::Scale;
use crate::load::resolver::KitResolver;
use crate::load::resolver::reporter::Reporter;
use crate::patterns::cavern::rock::NaturalRock;
use crate::patterns::tile::PATTERN_TILE;
use crate::pixels::ink::Ramp;
use crate::pixels::sprite::Sprite;
use crate::spec::interior::WallpaperSpec;

/// `None` for a wallpaper that is built. `face` is its own picture, and `top` its ramp of that name.
pub(super) fn resolve_natural_rock<'a>(
    resolver: &mut KitResolver<'a>,
    spec: &'a WallpaperSpec,
    face: &Sprite,
    top: Ramp,
) -> Result<Option<NaturalRock>, Reported> {
    let Some(span) = spec.plates.span() else {
        let keys = [
            ("flutes", spec.flutes.span()),
            ("daylight", spec.daylight.span()),
        ];
        let why = "it is for natural walls, which have `plates`";
        resolver.reporter.no_effect_all(&keys, why);
        return Ok(None);
    };
    let plates = pictures::part_sprite(resolver, &spec.plates, &spec.art, Scale::Kit);
    let reporter = &mut resolver.reporter;
    let flutes = resolve_flutes(&spec.flutes, reporter)?;
    let plates = plates.ok_or(Reported)?;
    warn_of_texture_pixels([&plates], span, reporter);
    warn_of_glow([&plates], span, "a wallpaper does not glow", reporter);
    Ok(Some(NaturalRock::new(face.clone(), flutes, plates, top)))
}

fn resolve_flutes(key: &List<i32>, reporter: &mut Reporter) -> Result<Vec<i32>, Reported> {
    let Some(list) = key.spanned() else {
        return Ok(Vec::new());
    };
    if key.has_gaps() {
        return Err(Reported);
    }
    let mut widths = Vec::new();
    for width in key.entries() {
        let width = Field::new(*width);
        widths.push(reporter.within(&width, "flutes", [1, PATTERN_TILE], 1)?);
    }
    let sum: i32 = widths.iter().sum();
    if sum % PATTERN_TILE != 0 {
        let message = format!(
            "`flutes` must add up to whole tiles of {PATTERN_TILE}, and these add up to {sum}"
        );
        return Err(reporter.error(Code::BadSpec, list.span, message));
    }
    Ok(widths)
}
