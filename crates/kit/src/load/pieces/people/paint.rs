//! The `paint` of a part or of a walking sheet.

use reader::Field;

use crate::catalog::look::{Dye, Dyes};
use crate::load::checks::pixels::warn_of_unused_paint;
use crate::load::resolver::KitResolver;
use crate::pixels::sprite::Sprite;
use crate::spec::people::PaintSpec;

/// `sprites` are all that it is the paint of.
pub(super) fn resolve_paint(
    resolver: &mut KitResolver,
    paint: &Field<PaintSpec>,
    sprites: &[&Sprite],
) -> Dyes {
    let mut dyes = Dyes::default();
    let Some(paint) = paint.get() else {
        return dyes;
    };
    let reporter = &mut resolver.reporter;
    for dye in Dye::ALL {
        let key = match dye {
            Dye::Skin => &paint.skin,
            Dye::Hair => &paint.hair_color,
            Dye::Coat => &paint.coat,
            Dye::Trim => &paint.trim,
            Dye::Legs => &paint.legs,
            Dye::Hat => &paint.hat_color,
        };
        let Some((ramp, span)) = resolver.colors.optional_ramp(key, reporter).zip(key.span())
        else {
            continue;
        };
        if let Some(other) = Dye::ALL.into_iter().find(|dye| dyes[*dye] == Some(ramp)) {
            let (key, other) = (dye.key(), other.key());
            let message = format!("`{key}` and `{other}` must be drawn in different ramps");
            reporter.bad_spec(span, message);
        }
        warn_of_unused_paint(sprites.iter().copied(), key, ramp, reporter);
        dyes[dye] = Some(ramp);
    }
    dyes
}
